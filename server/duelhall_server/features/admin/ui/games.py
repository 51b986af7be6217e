"""All tables and tournaments, private ones too."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from duelhall_server.features.admin.host import host_at
from duelhall_server.features.admin.ui.parts import TABLES, TOURNAMENTS, following, typed
from duelhall_server.games.registry import variant_title
from duelhall_server.hall.calls import table_address
from duelhall_server.store import moderation
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import A_PAGE, ListItem, State, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session

_STATES: dict[str, State] = {"waiting": "waiting", "seeking": "waiting", "active": "playing", "over": "over"}
_first_tables = partial(moderation.list_tables, most=A_PAGE + 1)


def _table_item(key: str, row: Any) -> ListItem:
    facts = (variant_title(row.game), "private" * (not row.public), "idle" * (row.stage == "idle"))
    return ListItem(
        (
            Action(
                f"watch {row.code}",
                key,
                row.names,
                typed(f"watch {row.code}"),
                ", ".join(filter(None, facts)),
            ),
            Action(f"close {row.code}", f"x{key}", "Close", typed(f"close {row.code}")),
        ),
        _STATES.get(row.stage, ""),
    )


@page(TABLES)
async def all_tables(session: Session, skip: Count = 0) -> Screen:
    def draw(rows: Sequence[Any]) -> Screen:
        seen = "Choose one to watch it. Its players see that the host does."
        items = [_table_item(str(number), row) for number, row in enumerate(rows, 1)]
        return list_screen("Tables", TABLES, items, skip, "No table is open.", subtitle=seen * bool(rows))

    if skip:
        return draw(await host_at(session).read(moderation.list_tables, A_PAGE + 1, skip))
    return await following(session, _first_tables, draw)


@page(TOURNAMENTS)
async def all_tournaments(session: Session, skip: Count = 0) -> Screen:
    host, items = host_at(session), []
    most, sources = skip + A_PAGE + 1, host.hooks.organised
    found = await host.read(lambda connection: [one for read in sources for one in read(connection, most)])
    for n, row in enumerate(found[skip:most], 1):
        look = Action(row.code, str(n), row.title, Go(table_address(row.code)), row.about)
        take = Action(f"take {row.code}", f"t{n}", "Take over", typed(f"take-over {row.code}"))
        items.append(ListItem((look, *[take] * (row.organiser != host.player))))
    new = Action("new", "o", "Open one, or see your own", Go("/tournaments"))
    return list_screen(
        "Tournaments", TOURNAMENTS, items, skip, "None is open or under way.", [new] * bool(sources)
    )

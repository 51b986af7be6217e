"""A player's open tables: on Home, and all of them."""

from collections.abc import Sequence
from typing import Any

from duelhall_server.store import seats
from duelhall_server.ui.home_sections import HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go, Run, Slash
from duelhall_server.ui.listing import Action, Item, State, add_action, add_rows
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.other_tables import STATUS_WORDS, is_calling, read_tables, title_of
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Rows, Text
from duelhall_shared.text import counted

TABLES_A_PAGE = 9
_STATES: dict[str, State] = {
    "waiting": "waiting",
    "paused": "waiting",
    "ready": "waiting",
    "called": "waiting",
    "over": "over",
    "invited": "over",
}
_NEXT = Action("next", "x", "Next game where it is my turn", Slash("next"))


def _at_home(session: Session, seen: Seen) -> Listed:
    session.awaited = tuple(row.code for row in seen.own if is_calling(row))
    items = sorted(_items(seen.own), key=lambda item: not item.urgent)
    whole = Action("tables", "t", f"All {counted(len(items), 'table')}", Go("/tables"))
    return Listed(
        "Your tables", items, whole, entries=(_NEXT,) * (len(session.awaited) > 1), is_personal=True
    )


add_home_section(HomeSection(10, _at_home, own=seats.open_tables))


@page("/tables")
async def all_tables(session: Session, skip: Count = 0) -> Screen:
    menu, items = Menu(), _items(await read_tables(session))
    rows = add_rows(menu, items[skip : skip + TABLES_A_PAGE])
    paging = add_paging(
        menu, "/tables", skip, TABLES_A_PAGE, len(items) > skip + TABLES_A_PAGE, ("More", "Previous")
    )
    onward = [add_action(menu, _NEXT)] if len(session.awaited) > 1 else []
    buttons = Buttons((*onward, *paging, menu.back(Go())))
    parts = (Rows(rows) if rows else Text(("You have no open table.",)), buttons)
    return Screen("Your tables", "Which one?", menu, parts, default="back", live=True)


def _items(tables: Sequence[Any]) -> list[Item]:
    def item(number: int, table: Any) -> Item:
        detail = STATUS_WORDS[table.status].capitalize() + "."
        resume = Action(table.code, f"t{number}", title_of(table), Run(_resume, (table.code,)), detail)
        return Item((resume,), _STATES.get(table.status, "playing"), is_calling(table))

    return [item(*numbered) for numbered in enumerate(tables, 1)]


async def _resume(session: Session, code: str) -> None:
    await session.hall.seating.resume(session.player, code, whole_chat=True)

"""Public tables: free seats to take, and games to watch."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import game_title
from duelhall_server.store import people, public_tables
from duelhall_server.ui.command_table import Command, add_commands
from duelhall_server.ui.home_sections import MOST_ITEMS, HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.listing import Action, Item, State, add_rows, on_one_line
from duelhall_server.ui.live_pages import follow
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.pages import AnySection, Buttons, Input, Rows, Text
from duelhall_shared.text import counted

WATCH = "/watch"
SEATS_A_PAGE, GAMES_A_PAGE = 4, 9  # in a terminal, a free seat takes two lines
_LOOKS: dict[str, tuple[State, str, str]] = {  # by stage: the state, a list's title, and a row's word
    "waiting": ("waiting", "Free seats", "waiting"),
    "active": ("playing", "Being played", "playing"),
    "over": ("over", "Just finished", "finished"),
}

add_commands(Command("games", "games to watch", "records", Go(WATCH), NOT_PLAYING))


class _Public(Struct, frozen=True):
    counts: dict[str, int]
    rows: dict[str, Sequence[Any]]

    def open_to(self, me: int, avoided: frozenset[int], stage: str) -> list[Any]:
        unwanted = avoided | {me}
        return [row for row in self.rows.get(stage, ()) if unwanted.isdisjoint((row.player0, row.player1))]


def _read_page(connection: Connection, number: int = 0) -> _Public:
    """A page has a few free seats, and then games: the finished ones after all others."""
    counts, skip = public_tables.counts(connection), number * GAMES_A_PAGE
    active = counts.get("active", 0)
    spans = {
        "waiting": (number * SEATS_A_PAGE, SEATS_A_PAGE),
        "active": (skip, GAMES_A_PAGE),
        "over": (max(0, skip - active), min(GAMES_A_PAGE, skip + GAMES_A_PAGE - active)),
    }
    wanted = {stage: span for stage, span in spans.items() if stage in counts and span[1] > 0}
    return _Public(
        counts, {stage: public_tables.newest(connection, stage, *span) for stage, span in wanted.items()}
    )


def _watch(invitation: str) -> Intent:
    return next_step(Wish("watch", code=invitation))


def _watch_action(session: Session, row: Any, key: str) -> Action:
    """A client that draws pages marks the stage itself."""
    detail = f"{game_title(row.game)}, {row.code}" + f", {_LOOKS[row.stage][2]}" * (not session.draws_pages)
    return Action(row.code, key, row.names, _watch(row.code), detail)


def _sit_action(row: Any, key: str, label: str, detail: str = "") -> Action:
    return Action(f"sit {row.code}", key, label, next_step(Wish("join", code=row.code)), detail, "primary")


def _profiles(row: Any, key: str) -> list[Action]:
    seated = [(seat, player) for seat, player in enumerate((row.player0, row.player1)) if player]
    names = row.names.split(" v ")  # unless a nickname holds that too
    labels = names if len(seated) == len(names) == 2 else ["Profile", "Profile"]
    return [
        Action(f"{row.code} seat {seat}", f"{key}p{seat + 1}", labels[seat], Go(profile_address(player)))
        for seat, player in seated
    ]


@page(WATCH)
async def games_to_watch(session: Session, skip: Count = 0) -> Screen:
    """`skip` counts pages."""
    me = session.player.person.id
    avoided = await session.hall.database.read(people.avoided_by, me)

    def draw(public: _Public) -> Screen:
        menu, number = Menu(), 0
        parts: list[AnySection] = []
        for stage, (state, title, _) in _LOOKS.items():
            items = []
            for row in public.open_to(me, avoided, stage):
                number += 1
                actions = [_watch_action(session, row, str(number))]
                actions += [_sit_action(row, f"f{number}", "Take the seat")] * (stage == "waiting")
                actions += _profiles(row, str(number)) if session.draws_pages else []
                item = Item(tuple(actions), state)
                items.append(item if session.draws_pages else on_one_line(item))
            parts += [Rows(add_rows(menu, items), title)] if items else []
        seats, games = public.counts.get("waiting", 0), sum(public.counts.values())
        has_more = seats > (skip + 1) * SEATS_A_PAGE or games - seats > (skip + 1) * GAMES_A_PAGE
        buttons = (
            *add_paging(menu, WATCH, skip, 1, has_more, ("More", "Previous")),
            menu.add("again", "Look again", Go(WATCH), key="r"),
            menu.back(Go()),
        )
        parts = parts or [Text(("No public game is being played just now.",))]
        parts += [Input(TEXT_ID, "An invitation", submit="Watch"), Buttons(buttons)]
        prompt = "Which one? Or paste an invitation"
        return Screen("Games to watch", prompt, menu, tuple(parts), default="back", on_text=_watch)

    if skip:
        return draw(await session.hall.database.read(_read_page, skip))
    return await follow(session, [_read_page], draw, seconds=0)


def _seats_at_home(session: Session, seen: Seen) -> Listed:
    items = []
    for number, row in enumerate(seen.shared.open_to(session.player.person.id, seen.avoided, "waiting"), 1):
        key, title = f"f{number}", game_title(row.game)
        if session.draws_pages:
            host = Action(
                f"host {row.code}",
                f"{key}p",
                row.names,
                Go(profile_address(row.player0 or row.player1)),
                title,
            )
            items.append(Item((host, _sit_action(row, key, "Take the seat")), "waiting"))
        else:
            items.append(Item((_sit_action(row, key, f"Play {row.names}", f"{title}, waiting"),), "waiting"))
    total = seen.shared.counts.get("waiting", 0)
    whole = Action("free seats", "f", f"All {counted(total, 'free seat')}", Go(WATCH))
    return Listed("Free seats", items, whole, total if total > SEATS_A_PAGE else 0)


def _games_at_home(session: Session, seen: Seen) -> Listed:
    public, me = seen.shared, session.player.person.id
    rows = public.open_to(me, seen.avoided, "active") + public.open_to(me, seen.avoided, "over")
    items = [
        Item((_watch_action(session, row, f"w{n}"),), _LOOKS[row.stage][0])
        for n, row in enumerate(rows[:MOST_ITEMS], 1)
    ]
    total = public.counts.get("active", 0) + public.counts.get("over", 0)
    total = total if total > GAMES_A_PAGE else len(rows)
    return Listed(
        "Games to watch", items, Action("games", "w", f"All {counted(total, 'game')}", Go(WATCH)), total
    )


add_home_section(HomeSection(40, _seats_at_home, shared=_read_page))
add_home_section(HomeSection(60, _games_at_home, shared=_read_page))

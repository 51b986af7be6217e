"""Public tables: free seats to take, and games to watch."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from duelhall_server.games.registry import variant_title
from duelhall_server.store.results import somebody_hides
from duelhall_server.store.schema import seats, tables
from duelhall_server.ui.commands import command
from duelhall_server.ui.following import follow
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.invitations import join, watch
from duelhall_server.ui.lists import A_FEW, ListItem, LobbyList, ShortList, State, add_paging, add_rows
from duelhall_server.ui.menu import TEXT_ID, Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import profile_address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Input, Text
from duelhall_shared.text import counted

WATCH = "/watch"
SEATS_A_PAGE, GAMES_A_PAGE = 4, 9  # in a terminal, a free seat takes two lines
_LOOKS: dict[str, tuple[State, str, str]] = {  # by stage: the state, a list's title, and a row's word
    "waiting": ("waiting", "Free seats", "waiting"),
    "active": ("playing", "Being played", "playing"),
    "over": ("over", "Just finished", "finished"),
}


def _player(seat: int) -> Any:
    query = select(seats.c.player).where(seats.c.code == tables.c.code, seats.c.seat == seat)
    return query.label(f"player{seat}")


# A finished game is left out where one of its players hides.
_NEWEST = (
    select(tables.c.code, tables.c.game, tables.c.names, tables.c.stage, _player(0), _player(1))
    .where(tables.c.stage.in_(bindparam("stages")), tables.c.public == True)  # noqa: E712  for the index
    .where((tables.c.stage != "over") | ~somebody_hides(tables.c.code))
    .order_by(tables.c.stage, tables.c.opened_at.desc())
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)


class _Public(Struct, frozen=True):
    rows: Sequence[Any]
    has_more: bool

    def open_to(self, session: Session, avoided: frozenset[int]) -> list[Any]:
        unwanted = avoided | {session.player.person.id}
        return [row for row in self.rows if unwanted.isdisjoint((row.player0, row.player1))]


def _read_page(connection: Connection, number: int = 0) -> _Public:
    """A page has a few free seats, and then games: the finished ones after all others."""

    def newest(size: int, *stages: str) -> Sequence[Any]:
        return connection.execute(_NEWEST, {"stages": stages, "skip": number * size, "most": size + 1}).all()

    free, games = newest(SEATS_A_PAGE, "waiting"), newest(GAMES_A_PAGE, "active", "over")
    has_more = len(free) > SEATS_A_PAGE or len(games) > GAMES_A_PAGE
    return _Public([*free[:SEATS_A_PAGE], *games[:GAMES_A_PAGE]], has_more)


def _watch(invitation: str) -> Intent:
    return Run(watch, (invitation,))


@command("watch", "", "records", NOT_PLAYING)
async def watch_command(session: Session, invitation: str) -> Intent:
    return _watch(invitation) if invitation else Go(WATCH)


def _item(row: Any, key: str) -> ListItem:
    state, _, word = _LOOKS[row.stage]
    look = Action(
        row.code, key, row.names, _watch(row.code), f"{variant_title(row.game)}, {row.code}, {word}"
    )
    sit = Action(f"sit {row.code}", f"{key}s", "Take the seat", Run(join, (row.code,)), role="primary")
    return ListItem((look, *[sit] * (row.stage == "waiting"), *_profiles(row, key)), state)


def _profiles(row: Any, key: str) -> Iterator[Action]:
    names = row.names.split(" v ")  # unless a nickname holds that too
    labels = names if row.player0 and row.player1 and len(names) == 2 else ["Profile", "Profile"]
    for seat, player in enumerate((row.player0, row.player1)):
        if player:
            profile = Go(profile_address(player))
            yield Action(f"{row.code} seat {seat}", f"{key}p{seat + 1}", labels[seat], profile, minor=True)


@page(WATCH)
async def games_to_watch(session: Session, skip: Count = 0) -> Screen:
    """`skip` counts pages."""
    avoided = await session.avoided()

    def draw(public: _Public) -> Screen:
        menu, rows, parts = Menu(), public.open_to(session, avoided), list[AnySection]()
        for stage, (_, title, _) in _LOOKS.items():
            items = (_item(row, str(number)) for number, row in enumerate(rows, 1) if row.stage == stage)
            parts += add_rows(menu, items, title)
        buttons = (
            *add_paging(menu, WATCH, skip, 1, public.has_more),
            menu.add("again", "Look again", Go(WATCH), key="r"),
            menu.back(),
        )
        parts = parts or [Text(("No public game is being played just now.",))]
        parts += [Input(TEXT_ID, "An invitation", submit="Watch"), Buttons(buttons)]
        prompt = "Which one? Or paste an invitation"
        return Screen("Games to watch", prompt, menu, tuple(parts), default="back", on_text=_watch)

    if skip:
        return draw(await session.hall.database.read(_read_page, skip))
    return await follow(session, [_read_page], draw, seconds=0)


def _in_lobby(session: Session, public: _Public, avoided: frozenset[int]) -> ShortList:
    rows = public.open_to(session, avoided)
    items = [_item(row, f"w{number}") for number, row in enumerate(rows[:A_FEW], 1)]
    free = sum(row.stage == "waiting" for row in rows)
    whole = Action("games", "g", "All public tables", Go(WATCH))
    return ShortList("Public tables", items, whole, len(rows), counted(free, "free seat") * bool(free))


IN_LOBBY = LobbyList(_read_page, _in_lobby)

"""Tournaments to enter or follow: one's own on Home, and all on a page."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.report import title_of
from duelhall_server.features.tournaments.rules.terms import SYSTEM_NAMES
from duelhall_server.features.tournaments.ui.form import NEW_TOURNAMENT
from duelhall_server.hall.calls import table_address
from duelhall_server.hall.hooks import Organised
from duelhall_server.hall.names import shown_name
from duelhall_server.ui.following import follow
from duelhall_server.ui.intents import Go
from duelhall_server.ui.lists import A_FEW, A_PAGE, ListItem, LobbyList, ShortList, State, list_screen
from duelhall_server.ui.menu import Action, Screen
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.session import Session
from duelhall_shared.text import counted

TOURNAMENTS = "/tournaments"
DOOR = Action("tournaments", "6", "Tournaments", Go(TOURNAMENTS), "Enter one, or run your own.")
MOST_OWN = 60
_STATES: dict[str, tuple[State, str]] = {
    "open": ("waiting", "open"),
    "running": ("playing", "under way"),
    "over": ("over", "over"),
}


def _rows(own: Sequence[Any], public: Sequence[Any], avoided: Container[int]) -> list[Any]:
    """The player's own come first, but for those that are over."""
    latest = {row.code: row for row in public}
    mine = {row.code: latest.get(row.code, row) for row in own}
    others = [row for row in public if row.code not in mine and row.organiser not in avoided]
    return sorted([*mine.values(), *others], key=lambda row: row.stage == "over")


def _items(rows: Sequence[Any], first: int = 1) -> list[ListItem]:
    items = []
    for number, row in enumerate(rows, first):
        state, words = _STATES[row.stage]
        title = title_of(row.name and shown_name(row.organiser, row.name), row.game)
        detail = f"{SYSTEM_NAMES[row.system]}, {counted(row.entered, 'entrant')}, {words}."
        visit = Action(f"tournament {row.code}", f"o{number}", title, Go(table_address(row.code)), detail)
        items.append(ListItem((visit,), state))
    return items


def own_at_home(connection: Connection, player: int) -> ShortList:
    whole = Action("own tournaments", "o", "All your tournaments", Go(TOURNAMENTS))
    return ShortList("Your tournaments", _items(store.own_unfinished(connection, player)), whole)


def _in_lobby(session: Session, public: Sequence[Any], avoided: frozenset[int]) -> ShortList:
    rows, whole = _rows((), public, avoided), Action("tournaments", "t", "All tournaments", Go(TOURNAMENTS))
    return ShortList(
        "Tournaments", _items(rows[:A_FEW]), whole, len(rows), counted(len(rows), "tournament") * bool(rows)
    )


IN_LOBBY = LobbyList(store.public, _in_lobby)


@page(TOURNAMENTS)
async def all_tournaments(session: Session, skip: Count = 0) -> Screen:
    most = min(MOST_OWN, skip + A_PAGE + 1)
    own = await session.hall.database.read(store.own, session.player.person.id, most)
    avoided = await session.avoided()
    new = Action("new", "o", "Open a tournament", Go(NEW_TOURNAMENT), role="primary")

    def draw(public: Sequence[Any]) -> Screen:
        items = _items(_rows(own, public, avoided)[skip : skip + A_PAGE + 1], skip + 1)
        none = "There is no tournament just now. Anyone can open one."
        return list_screen("Tournaments", TOURNAMENTS, items, skip, none, [new], live=True)

    return await follow(session, [store.public], draw, seconds=0)


def for_hosts(connection: Connection, most: int) -> Iterator[Organised]:
    for row in store.unfinished(connection, most):
        about = f"{counted(row.entered, 'entrant')}, {'open' if row.stage == 'open' else 'under way'}"
        yield Organised(row.code, title_of(row.name, row.game), about, row.organiser)

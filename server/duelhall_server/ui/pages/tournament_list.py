"""Tournaments to enter or follow: on Home, and on a page of their own."""

from collections.abc import Container, Sequence
from typing import Any

from duelhall_server.hall.names import shown_name
from duelhall_server.hall.tournaments.report import title_of
from duelhall_server.hall.tournaments.terms import SYSTEM_NAMES
from duelhall_server.store import people, tournaments
from duelhall_server.ui.home_sections import MOST_ITEMS, HomeSection, Listed, Seen, add_home_section
from duelhall_server.ui.intents import Go
from duelhall_server.ui.listing import Action, Item, State, add_action, add_rows
from duelhall_server.ui.live_pages import follow
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.pages.tournament_form import NEW_TOURNAMENT
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.place import table_address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Rows, Text
from duelhall_shared.text import counted

TOURNAMENTS = "/tournaments"
A_PAGE, MOST_OWN = 12, 60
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


def _items(rows: Sequence[Any], first: int = 1) -> list[Item]:
    def item(number: int, row: Any) -> Item:
        state, words = _STATES[row.stage]
        title = title_of(row.name and shown_name(row.organiser, row.name), row.game)
        detail = f"{SYSTEM_NAMES[row.system]}, {counted(row.entered, 'entrant')}, {words}."
        return Item(
            (Action(f"tournament {row.code}", f"o{number}", title, Go(table_address(row.code)), detail),),
            state,
        )

    return [item(*numbered) for numbered in enumerate(rows, first)]


def _at_home(session: Session, seen: Seen) -> Listed:
    rows = _rows(seen.own, seen.shared, seen.avoided)
    entry = Action("tournaments", "o", "Tournaments", Go(TOURNAMENTS), "Enter one, or run your own.")
    return Listed("Tournaments", _items(rows[:MOST_ITEMS]), entries=(entry,), is_personal=bool(seen.own))


add_home_section(HomeSection(50, _at_home, shared=tournaments.public, own=tournaments.own_unfinished))


@page(TOURNAMENTS)
async def all_tournaments(session: Session, skip: Count = 0) -> Screen:
    read, player = session.hall.database.read, session.player.person.id
    own, avoided = await read(tournaments.own, player, MOST_OWN), await read(people.avoided_by, player)

    def draw(public: Sequence[Any]) -> Screen:
        menu, rows = Menu(), _rows(own, public, avoided)
        new = add_action(menu, Action("new", "o", "Open a tournament", Go(NEW_TOURNAMENT), role="primary"))
        listed = add_rows(menu, _items(rows[skip : skip + A_PAGE], skip + 1))
        paging = add_paging(menu, TOURNAMENTS, skip, A_PAGE, len(rows) > skip + A_PAGE, ("More", "Previous"))
        parts = (
            Rows(listed) if listed else Text(("There is no tournament just now. Anyone can open one.",)),
            Buttons((new, *paging, menu.back(Go()))),
        )
        return Screen("Tournaments", "Which one?", menu, parts, default="back", live=True)

    return await follow(session, [tournaments.public], draw, seconds=0)

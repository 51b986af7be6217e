"""The first page, and the list of a player's open tables."""

from collections.abc import Sequence
from typing import Any, Literal

from duelhall_server.games.registry import find_game
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import PLAYING
from duelhall_server.ui.other_tables import STATUS_WORDS, is_calling, read_tables, title_of
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.pages.join import join_if_invitation
from duelhall_server.ui.paging import add_paging
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step, read_settings
from duelhall_shared.pages import AnySection, Buttons, Row, Rows, Text
from duelhall_shared.scene import Control
from duelhall_shared.text import counted

TABLES_AT_HOME = 4
TABLES_A_PAGE = 9
_STATES: dict[str, Literal["waiting", "playing", "over"]] = {
    "waiting": "waiting",
    "ready": "waiting",
    "called": "waiting",
    "over": "over",
    "invited": "over",
}


@command("home", "step away; keeps your seat", "leaving")
async def step_away(session: Session, _: str) -> Intent:
    if session.screen is not None and session.screen.resumes:
        await session.hall.seating.stay_away(session.player, session.screen.resumes, on_purpose=True)
    await session.hall.seating.step_away(session.player)
    return Go(HOME)


add_control(Control("/home", "Step away"), PLAYING)


@page(HOME)
async def home(session: Session, game: str = "", set: tuple[str, ...] = ()) -> Screen:
    """`game` and `set` are answers that the command line has already given."""
    chosen, options = find_game(game).name if game else None, read_settings(set)
    menu = Menu()
    ways = (
        menu.add(
            "solo",
            "Solo",
            next_step(Wish("solo", chosen, options=options)),
            "Climb a ladder of five bots.",
            role="typed",
        ),
        menu.add(
            "duo",
            "Duo",
            next_step(Wish("duo", chosen, options=options)),
            "Play a friend, or a stranger.",
            aliases=("pair",),
            role="typed",
        ),
        menu.add("watch", "Watch", Go("/watch"), "Look in on a game."),
        menu.add("progress", "Progress", Slash("stats"), "Your results, and the next rung."),
        menu.add("history", "History", Go("/history"), "Go through your past games."),
        menu.add("join", "Join a friend", Go("/join"), "Paste their invitation.", key="j"),
        menu.add("me", "You", Go("/me"), "Your nickname and settings.", key="m", role="typed"),
        menu.add("quit", "Quit", Slash("quit"), key="q", role="typed"),
    )
    tables = list(enumerate(await read_tables(session), 1))
    shown = sorted(
        sorted(tables, key=lambda numbered: not is_calling(numbered[1]))[:TABLES_AT_HOME],
        key=lambda numbered: numbered[0],
    )
    rows = _rows(menu, shown)
    if len(tables) > len(shown):
        rows += (Row((menu.add("tables", f"All {counted(len(tables), 'table')}", Go("/tables"), key="t"),)),)
    parts: list[AnySection] = [Rows(rows, "Your tables")] if rows else []
    if session.draws_pages:
        parts.append(
            game_tiles(
                session,
                lambda n, game: menu.add(
                    game.name, game.title, Go(f"/play/{game.name}"), game.blurb, key=f"g{n}"
                ),
                "Play",
            )
        )
    return Screen(
        title=f"Welcome, {session.player.person.name}.",
        prompt="Solo, Duo, or one of your tables?" if rows else "Solo or Duo?",
        menu=menu,
        parts=(*parts, Buttons(ways)),
        default="solo",
        on_text=join_if_invitation,
        game=chosen,
        live=True,
        home=True,
    )


@page("/tables")
async def all_tables(session: Session, skip: Count = 0) -> Screen:
    menu, tables = Menu(), list(enumerate(await read_tables(session), 1))
    rows = _rows(menu, tables[skip : skip + TABLES_A_PAGE])
    paging = add_paging(
        menu, "/tables", skip, TABLES_A_PAGE, len(tables) > skip + TABLES_A_PAGE, ("More", "Previous")
    )
    parts = (Rows(rows) if rows else Text(("You have no open table.",)), Buttons((*paging, menu.back(Go()))))
    return Screen("Your tables", "Which one?", menu, parts, default="back", live=True)


def _rows(menu: Menu, tables: Sequence[tuple[int, Any]]) -> tuple[Row, ...]:
    def row(number: int, table: Any) -> Row:
        detail = STATUS_WORDS[table.status].capitalize() + "."
        button = menu.add(table.code, title_of(table), Run(_resume, (table.code,)), detail, key=f"t{number}")
        state = _STATES.get(table.status, "playing")
        return Row((button,), is_calling(table), state)

    return tuple(row(*numbered) for numbered in tables)


async def _resume(session: Session, code: str) -> None:
    await session.hall.seating.resume(session.player, code, whole_chat=True)

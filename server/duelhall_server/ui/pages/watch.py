"""Games to watch."""

from duelhall_server.games.registry import load_game
from duelhall_server.ui.command_table import Command, add_commands
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.page_table import page
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.pages import Buttons, Input, Row, Rows, Text

LISTED = 9

add_commands(Command("games", "games to watch", "records", Go("/watch"), NOT_PLAYING))


@page("/watch")
async def games_to_watch(session: Session) -> Screen:
    menu = Menu()
    rows = tuple(
        Row((menu.add(row.code, row.names, _watch(row.code), f"{load_game(row.game).title}, {row.code}"),))
        for row in await session.hall.archive.public_tables(LISTED)
    )
    parts = (
        Rows(rows) if rows else Text(("No public game is being played just now.",)),
        Input(TEXT_ID, "An invitation", submit="Watch"),
        Buttons((menu.add("again", "Look again", Go("/watch"), key="r"), menu.back(Go()))),
    )
    return Screen(
        "Games to watch", "Which one? Or paste an invitation", menu, parts, default="back", on_text=_watch
    )


def _watch(invitation: str) -> Intent:
    return next_step(Wish("watch", code=invitation))

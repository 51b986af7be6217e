"""The ways into lessons and puzzles, on a game's pages and on Home."""

from typing import Any

from sqlalchemy import Connection

from duelhall_server.hall.exercises import next_lesson
from duelhall_server.kit.game import Game
from duelhall_server.kit.lessons import lessons_of
from duelhall_server.kit.puzzle_files import has_puzzles
from duelhall_server.store import exercises
from duelhall_server.ui.home_sections import HomeSection, Listed, add_home_section
from duelhall_server.ui.intents import Go, Slash
from duelhall_server.ui.listing import Action
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons
from duelhall_shared.text import counted

_Parts = tuple[Buttons, ...]
_ON_HOME = (
    Action("learn", "l", "Learn", Go("/learn"), "Any game, in two minutes."),
    Action("puzzles", "z", "Puzzles", Go("/puzzles"), "Find the win."),
)


async def add_practice(session: Session, menu: Menu, game: Game[Any]) -> tuple[_Parts, _Parts]:
    """The parts for above the ladder, which only a newcomer to the game gets, and those for below it."""
    lessons, above, below = lessons_of(game), [], []
    is_new = await session.hall.database.read(_is_new_to, session.player.person.id, game)
    if is_new:
        detail = f"{counted(len(lessons), 'position')}, about two minutes."
        above.append(
            menu.add("learn", "Learn to play", Slash("learn", game.name), detail, key="l", role="primary")
        )
    elif lessons:
        below.append(menu.add("learn", "Lessons", Go(f"/learn/{game.name}"), key="l"))
    if has_puzzles(game):
        below.append(menu.add("puzzles", "Puzzles", Go(f"/puzzles/{game.name}"), "Find the win.", key="z"))
    return (Buttons(tuple(above), "New to it?"),) * bool(above), (Buttons(tuple(below), "Practise"),) * bool(
        below
    )


def _is_new_to(connection: Connection, player: int, game: Game[Any]) -> bool:
    if exercises.has_played(connection, player, game.name):
        return False
    return next_lesson(game, exercises.of_player(connection, player, game.name)) is not None


add_home_section(HomeSection(90, lambda session, seen: Listed("", entries=_ON_HOME)))

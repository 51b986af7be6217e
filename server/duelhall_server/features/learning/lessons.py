"""Lessons: the games that have some, one game's list, and /learn."""

from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.learning import store
from duelhall_server.features.learning.choosing import next_lesson
from duelhall_server.features.learning.table import open_lesson, tries_of
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.game import Game
from duelhall_server.kit.lessons import lessons_of
from duelhall_server.kit.puzzles import has_puzzles
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Row, Rows
from duelhall_shared.text import counted


def _taught(name: str) -> Game[Any]:
    game = find_game(name)
    if not lessons_of(game):
        raise Refusal(Code.NOT_ALLOWED, f"{game.title} has no lessons. /rules {game.name} explains it.")
    return game


@command("learn", "a game's lessons: /learn GAME", "learning", aliases=("lesson", "lessons"))
async def learn(session: Session, argument: str) -> Intent | None:
    """A number after the game, or alone, chooses the lesson."""
    words = argument.split()
    number = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 9 else None
    name = " ".join(words) or session.game
    if name is None:
        return Go("/learn")
    game = _taught(name)
    lessons = lessons_of(game)
    if number is None:
        lesson = next_lesson(game, await tries_of(session, game.name)) or lessons[0]
    elif 1 <= number <= len(lessons):
        lesson = lessons[number - 1]
    else:
        raise Refusal(Code.NOT_UNDERSTOOD, f"{game.title} has {counted(len(lessons), 'lesson')}, from 1.")
    await open_lesson(session, game, lesson)
    return None


@page("/learn")
async def games_to_learn(session: Session) -> Screen:
    rows, menu, listed = await tries_of(session), Menu(), []
    passed = {(row.game, row.name) for row in rows if row.solved}
    for game in map(load_game, GAME_NAMES):
        if lessons := lessons_of(game):
            done = sum((game.name, lesson.name) in passed for lesson in lessons)
            detail = f"{done} of {counted(len(lessons), 'lesson')} done"
            listed.append(Row((menu.add(game.name, game.title, Go(f"/learn/{game.name}"), detail),)))
    puzzles = menu.add("puzzles", "Puzzles", Go("/puzzles"), "Find the win.", key="z")
    parts = (Rows(tuple(listed)), Buttons((puzzles, menu.back(Go()))))
    return Screen("Learn a game", "Which game?", menu, parts, subtitle="Each takes about two minutes.")


@page("/learn/{game}")
async def lessons_page(session: Session, game: str) -> Screen:
    rules, menu = _taught(game), Menu()
    rows = await tries_of(session, rules.name)
    passed, lessons = {row.name for row in rows if row.solved}, lessons_of(rules)
    upcoming = next_lesson(rules, rows) or lessons[0]
    buttons = tuple(
        menu.add(
            lesson.name,
            lesson.title,
            Slash("learn", f"{rules.name} {number}"),
            "Done" if lesson.name in passed else "",
            role="primary" if lesson is upcoming else "plain",
        )
        for number, lesson in enumerate(lessons, 1)
    )
    more = (menu.add("rules", "Rules", Go(f"/rules/{rules.name}"), key="r"), menu.back(Go("/learn")))
    return Screen(
        title=f"Learn {rules.title}",
        prompt="Lesson (Enter takes the next)",
        menu=menu,
        parts=(Rows(tuple(Row((button,)) for button in buttons)), Buttons(more)),
        default=upcoming.name,
        game=rules.name,
    )


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    """Lessons head the page of a game that is new to the player."""
    game, entries = choice.game, list[tuple[GameSection, Action]]()
    if await session.hall.database.read(_is_new_to, session.player.person.id, game):
        detail = f"{counted(len(lessons_of(game)), 'position')}, about two minutes."
        learn = Action("learn", "l", "Learn to play", Slash("learn", game.name), detail, "primary")
        entries.append(("first", learn))
    elif lessons_of(game):
        entries.append(("practice", Action("learn", "l", "Lessons", Go(f"/learn/{game.name}"))))
    if has_puzzles(game):
        puzzles = Action("puzzles", "z", "Puzzles", Go(f"/puzzles/{game.name}"), "Find the win.")
        entries.append(("practice", puzzles))
    return entries


def _is_new_to(connection: Connection, player: int, game: Game[Any]) -> bool:
    if store.has_played(connection, player, game.name):
        return False
    return next_lesson(game, store.of_player(connection, player, game.name)) is not None

"""Lessons: the games that have some, one game's list, and /learn."""

from sqlalchemy import Connection

from duelhall_server.features.learning import store
from duelhall_server.features.learning.choosing import lessons_in, next_lesson, puzzles_in
from duelhall_server.features.learning.table import open_lesson, tries_of
from duelhall_server.games.registry import all_variants, find_variant
from duelhall_server.kit.variants import Variant
from duelhall_server.ui.commands import command
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons, Row, Rows
from duelhall_shared.text import counted


def _taught(name: str) -> Variant:
    variant = find_variant(name)
    if not lessons_in(variant):
        raise Refusal(Code.NOT_ALLOWED, f"{variant.title} has no lessons. /rules {variant.name} explains it.")
    return variant


@command("learn", "a game's lessons: /learn GAME", "learning", aliases=("lesson", "lessons"))
async def learn(session: Session, argument: str) -> Intent | None:
    """A number after the game, or alone, chooses the lesson."""
    words = argument.split()
    number = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 9 else None
    name = " ".join(words) or session.variant
    if name is None:
        return Go("/learn")
    variant = _taught(name)
    game, lessons = variant.game, lessons_in(variant)
    if number is None:
        lesson = next_lesson(variant, await tries_of(session, game.name)) or lessons[0]
    elif 1 <= number <= len(lessons):
        lesson = lessons[number - 1]
    else:
        raise Refusal(Code.NOT_UNDERSTOOD, f"{variant.title} has {counted(len(lessons), 'lesson')}, from 1.")
    await open_lesson(session, game, lesson)
    return None


@page("/learn")
async def games_to_learn(session: Session) -> Screen:
    rows, menu, listed = await tries_of(session), Menu(), []
    passed = {(row.game, row.name) for row in rows if row.solved}
    for one in all_variants():
        if lessons := lessons_in(one):
            done = sum((one.game.name, lesson.name) in passed for lesson in lessons)
            detail = f"{done} of {counted(len(lessons), 'lesson')} done"
            listed.append(Row((menu.add(one.name, one.title, Go(f"/learn/{one.name}"), detail),)))
    puzzles = menu.add("puzzles", "Puzzles", Go("/puzzles"), "Find the win.", key="z")
    parts = (Rows(tuple(listed)), Buttons((puzzles, menu.back(Go()))))
    return Screen("Learn a game", "Which game?", menu, parts, subtitle="Each takes about two minutes.")


@page("/learn/{game}")
async def lessons_page(session: Session, game: str) -> Screen:
    variant, menu = _taught(game), Menu()
    rows = await tries_of(session, variant.game.name)
    passed, lessons = {row.name for row in rows if row.solved}, lessons_in(variant)
    upcoming = next_lesson(variant, rows) or lessons[0]
    buttons = tuple(
        menu.add(
            lesson.name,
            lesson.title,
            Slash("learn", f"{variant.name} {number}"),
            "Done" if lesson.name in passed else "",
            role="primary" if lesson is upcoming else "plain",
        )
        for number, lesson in enumerate(lessons, 1)
    )
    more = (menu.add("rules", "Rules", Go(f"/rules/{variant.name}"), key="r"), menu.back(Go("/learn")))
    return Screen(
        title=f"Learn {variant.title}",
        prompt="Lesson (Enter takes the next)",
        menu=menu,
        parts=(Rows(tuple(Row((button,)) for button in buttons)), Buttons(more)),
        default=upcoming.name,
        game=variant.game.name,
    )


async def game_entries(session: Session, choice: GameChoice) -> list[tuple[GameSection, Action]]:
    """Lessons head the page of a game that is new to the player."""
    variant, entries = choice.variant, list[tuple[GameSection, Action]]()
    if await session.hall.database.read(_is_new_to, session.player.person.id, variant):
        detail = f"{counted(len(lessons_in(variant)), 'position')}, about two minutes."
        learn = Action("learn", "l", "Learn to play", Slash("learn", variant.name), detail, "primary")
        entries.append(("first", learn))
    elif lessons_in(variant):
        entries.append(("practice", Action("learn", "l", "Lessons", Go(f"/learn/{variant.name}"))))
    if puzzles_in(variant):
        puzzles = Action("puzzles", "z", "Puzzles", Go(f"/puzzles/{variant.name}"), "Find the win.")
        entries.append(("practice", puzzles))
    return entries


def _is_new_to(connection: Connection, player: int, variant: Variant) -> bool:
    if store.has_played(connection, player, variant.game.name):
        return False
    return next_lesson(variant, store.of_player(connection, player, variant.game.name)) is not None

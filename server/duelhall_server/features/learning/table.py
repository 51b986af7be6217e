"""The table of a puzzle or a lesson: opening it, its goal, its verdict, and what can be done afterwards."""

import contextlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.features.learning import store
from duelhall_server.features.learning.choosing import PuzzleSource, Rows, lessons_in
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.kit.game import Game
from duelhall_server.kit.lessons import Lesson, find_lesson, spelled
from duelhall_server.kit.options import Options
from duelhall_server.kit.puzzles import HARDEST, Puzzle, Turn, play_turn, solver_of
from duelhall_server.kit.rulings import Ending, spell
from duelhall_server.kit.variants import Variant
from duelhall_server.table.commands import Leave
from duelhall_server.table.events import GameFinished
from duelhall_server.table.exercises import COACH, LEARNER, coached, is_solved, turns_answered, turns_of
from duelhall_server.table.given_start import spec_from_position
from duelhall_server.table.spec import Exercise
from duelhall_server.table.state import Played, Table
from duelhall_server.ui.feature import TableKind
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.option_form import as_settings
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.table_menus import REPLAY
from duelhall_shared.errors import Refusal
from duelhall_shared.replies import View

EXERCISE = "exercise"  # their kind of table
_LAST_TABLE = "exercise_table"  # among the preferences
_PUZZLES = {"shipped": "Puzzle", "daily": "Puzzle of the day", "own": "A win that you missed"}
_USELESS_CONTROLS = ("/abort", "/resign", "/pass")
_GIVEN_UP = (Ending.RESIGNATION, Ending.ABANDONMENT, Ending.AGREEMENT)


def _lesson(table: Table, exercise: Exercise) -> Lesson[Any] | None:
    return find_lesson(load_game(table.spec.game), exercise.name) if exercise.source == "lesson" else None


def _heading(table: Table, exercise: Exercise) -> str:
    if lesson := _lesson(table, exercise):
        lessons = lessons_in(table.spec.variant)
        return f"Lesson {lessons.index(lesson) + 1} of {len(lessons)}: {lesson.title}"
    return f"{_PUZZLES.get(exercise.source, 'Lesson')}, grade {exercise.grade} of {HARDEST}"


def _goal(table: Table, exercise: Exercise) -> tuple[str, ...]:
    answered, solver = turns_answered(table), solver_of(load_game(table.spec.game))
    if lesson := _lesson(table, exercise):
        return tuple(task.goal for task in lesson.tasks[answered : answered + 1])
    if solver is None or table.round.position is None:
        return ()
    return solver.goal(table.round.position.state, table.side_of(LEARNER), exercise.turns - answered)


def _in_words(turn: Iterable[Played]) -> str:
    return ", then ".join(played.notation or spell(played.move) for played in turn)


def _verdict(table: Table, exercise: Exercise) -> tuple[str, tuple[str, ...]]:
    """The status, and the lines."""
    result, lesson, tries = table.round.result, _lesson(table, exercise), turns_of(table, LEARNER)
    assert result is not None
    if is_solved(table):
        return ("Well done!", (lesson.moral,)) if lesson else ("Solved!", ())
    if result.ending is Ending.ABORTED:
        return "Called off. It does not count.", ()
    if result.ending in _GIVEN_UP or not tries:
        return "Given up.", ()
    if lesson:
        return "Not quite.", tuple(task.wrong for task in lesson.tasks[len(tries) - 1 : len(tries)])
    outcome = "That does not win."
    if len(answers := turns_of(table, COACH)) >= len(tries):
        outcome = f"{table.seats[COACH].name} stops you with {_in_words(answers[-1])}."
    return "Wrong move.", (f"You played {_in_words(tries[-1])}. {outcome}",)


def _dress(view: View, table: Table, seat: int | None) -> View:
    exercise = table.spec.exercise
    if exercise is None or table.round.position is None:
        return view
    heading = _heading(table, exercise)
    view = replace(view, exercise=True)
    if table.round.result is None:
        side = load_game(table.spec.game).sides[table.side_of(LEARNER)]
        status = f"{heading}. You play {side}." if view.you in view.to_move else view.status
        return replace(view, status=status, lines=_goal(table, exercise))
    status, lines = _verdict(table, exercise)
    last = next((played for played in reversed(table.round.moves) if played.action), None)
    if last and last.seat == COACH and not last.told:  # the verdict came after it, in the same frame
        view = replace(view, played=f"{table.seats[COACH].name} plays {last.notation or last.action}.")
    return replace(view, status=status, lines=lines)


async def _to_the_ladder(session: Session, variant: Variant) -> Intent:
    await session.hall.seating.leave(session.player)
    return Go(address(f"/play/{variant.game.name}", set=as_settings(variant.settings)))


def _end_menu(table: Table, seat: int) -> Menu:
    exercise, solved, menu = table.spec.exercise, is_solved(table), Menu()
    assert exercise is not None
    variant, lesson = table.spec.variant, _lesson(table, exercise)
    onward: Intent
    label, onward = "Next puzzle", Slash("puzzle", variant.name)
    if exercise.source == "lesson":
        lessons = lessons_in(variant)
        number = lessons.index(lesson) + 2 if lesson else 1
        label, onward = "Next lesson", Slash("learn", f"{variant.name} {number}")
        if number > len(lessons):
            label, onward = "Next: play a game", Run(_to_the_ladder, (variant,))
    menu.add("next", label, onward, aliases=("n",), role="primary" if solved else "plain")
    menu.add("retry", "Retry", REPLAY, aliases=("replay", "again"), role="plain" if solved else "primary")
    menu.add("solution", "Show the solution", Slash("solution"))
    menu.add("menu", "Main menu", Slash("menu"))
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    return menu


async def tries_of(session: Session, game: str | None = None) -> Rows:
    return await session.hall.database.read(store.of_player, session.player.person.id, game)


async def open_puzzle(session: Session, game: Game[Any], puzzle: Puzzle, source: PuzzleSource) -> None:
    state, solver = msgspec.convert(puzzle.state, game.state_type), solver_of(game)
    assert solver is not None
    exercise = Exercise(puzzle.name, source, puzzle.turns, puzzle.line, puzzle.grade)
    await _open(session, game, state, solver.options(state), exercise)


async def open_lesson(session: Session, game: Game[Any], lesson: Lesson[Any]) -> None:
    state, line = lesson.state, list[Turn]()
    for task in lesson.tasks:
        line.append(spelled(game, state, task.example))
        if task is not lesson.tasks[-1]:
            state = play_turn(game, state, line[-1])
            line.append(spelled(game, state, task.reply(state)))
            state = play_turn(game, state, line[-1])
    exercise = Exercise(lesson.name, "lesson", len(lesson.tasks), tuple(line))
    await _open(session, game, lesson.state, lesson.options, exercise)


async def _open(session: Session, game: Game[Any], state: Any, options: Options, exercise: Exercise) -> None:
    """The one before is given up for it, wherever the player left it, so that they do not pile up."""
    hall, player = session.hall, session.player
    spec = coached(spec_from_position(game, state, game.to_move(state)[0], options, kind=EXERCISE), exercise)
    if (table := player.own_table) and table.spec.exercise and table.in_game:
        player.quota.check("new tables")
        await hall.seating.give_up(player, table.code, Leave())
        hall.seating.look_away(player)
    await hall.seating.open(player, spec, "beginner" if exercise.source == "lesson" else "legend")
    await hall.database.run(store.open_one, player.person.id, spec.game, exercise.name, exercise.grade)
    assert player.live is not None
    if before := player.preferences.get(_LAST_TABLE):
        with contextlib.suppress(Refusal):  # it may be gone by now
            await hall.seating.give_up(player, before, Leave())
    await hall.players.remember(player, _LAST_TABLE, player.live.code)


def follow_ups(table: Table, _: GameFinished) -> tuple[FollowUp, ...]:
    exercise, person = table.spec.exercise, table.seats[LEARNER].person
    if exercise is None or person is None:
        return ()
    tried = person.id, table.spec.game, exercise.name, exercise.grade, is_solved(table)
    return (lambda connection: store.add_try(connection, *tried),)


KIND = TableKind(
    EXERCISE,
    _dress,
    terms=lambda table: _heading(table, table.spec.exercise) if table.spec.exercise else "",
    controls=lambda table, controls: (one for one in controls if one.command not in _USELESS_CONTROLS),
    end_menu=_end_menu,
)

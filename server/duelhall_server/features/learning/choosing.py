"""Which puzzle or lesson comes next for a player, the table for it, and what a try leaves in the store."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal
from zlib import crc32

import msgspec

from duelhall_server.features.learning import store
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.kit.game import Game
from duelhall_server.kit.lessons import Lesson, lessons_of
from duelhall_server.kit.puzzles import HARDEST, Puzzle, Turn, play_turn, shipped_puzzles, solver_of
from duelhall_server.table.events import GameFinished
from duelhall_server.table.exercises import LEARNER, coached, is_solved
from duelhall_server.table.given_start import spec_from_position
from duelhall_server.table.spec import Exercise, TableSpec
from duelhall_server.table.state import Table

EXERCISE = "exercise"  # their kind of table
LEVEL_STEP = 0.5
Rows = Sequence[Any]  # a player's, in one game, as `store.of_player` gives them
PuzzleSource = Literal["shipped", "daily", "own"]


def level_of(rows: Rows) -> int:
    """Up with each puzzle solved at the first try, unless it was an easier one, and down likewise."""
    level = 1.0
    for row in rows:
        if row.grade and row.first_try and row.grade >= int(level):
            level = min(level + LEVEL_STEP, HARDEST + LEVEL_STEP)
        elif row.grade and row.first_try is False and row.grade <= int(level):
            level = max(level - LEVEL_STEP, 1)
    return int(level)


def own_puzzles(rows: Rows) -> list[Any]:
    """The rows of those that are still unsolved: unseen ones first, and the latest of these."""
    unsolved = (row for row in rows if row.puzzle and not row.solved)
    return sorted(unsolved, key=lambda row: (row.seen, row.at if row.seen else -row.at))


def read_puzzle(row: Any) -> Puzzle:
    return msgspec.json.decode(row.puzzle, type=Puzzle)


def next_puzzle(game: Game[Any], player: int, rows: Rows, grade: int = 0) -> tuple[Puzzle, PuzzleSource]:
    """A new missed win; else an unseen one nearest their level; else the longest unsolved, or untouched."""
    own = own_puzzles(rows)
    if own and not own[0].seen and not grade:
        return read_puzzle(own[0]), "own"
    shipped, known, level = shipped_puzzles(game), {row.name: row for row in rows}, level_of(rows)

    def rank(name: str) -> tuple[float, ...]:
        off_grade = abs(shipped[name].grade - grade) if grade else 0
        if row := known.get(name):
            return off_grade, 1 + row.solved, row.at
        return off_grade, 0, abs(shipped[name].grade - level), crc32(f"{player}:{name}".encode())

    return shipped[min(shipped, key=rank)], "shipped"


def puzzle_of_the_day(game: Game[Any], day: date) -> Puzzle:
    """The same for everybody. None of the easiest, and none again until all have had their day."""
    shipped = shipped_puzzles(game)
    names = sorted(name for name in shipped if shipped[name].grade > 1) or sorted(shipped)
    return shipped[names[day.toordinal() % len(names)]]


def next_lesson(game: Game[Any], rows: Rows) -> Lesson[Any] | None:
    passed = {row.name for row in rows if row.solved}
    return next((lesson for lesson in lessons_of(game) if lesson.name not in passed), None)


def puzzle_spec(game: Game[Any], puzzle: Puzzle, source: PuzzleSource) -> TableSpec:
    state, solver = msgspec.convert(puzzle.state, game.state_type), solver_of(game)
    assert solver is not None
    exercise = Exercise(puzzle.name, source, puzzle.turns, puzzle.line, puzzle.grade)
    return _spec(game, state, solver.options(state), exercise)


def lesson_spec(game: Game[Any], lesson: Lesson[Any]) -> TableSpec:
    state = lesson.state
    line: list[Turn] = []
    for task in lesson.tasks:
        line.append(task.example)
        if task is not lesson.tasks[-1]:
            state = play_turn(game, state, task.example)
            line.append(task.reply(state))
            state = play_turn(game, state, line[-1])
    return _spec(
        game, lesson.state, lesson.options, Exercise(lesson.name, "lesson", len(lesson.tasks), tuple(line))
    )


def _spec(game: Game[Any], state: Any, options: dict[str, Any], exercise: Exercise) -> TableSpec:
    spec = spec_from_position(game, state, game.to_move(state)[0], options, kind=EXERCISE)
    return coached(spec, exercise)


def follow_ups(table: Table, _: GameFinished) -> tuple[FollowUp, ...]:
    exercise, person = table.spec.exercise, table.seats[LEARNER].person
    if exercise is None or person is None:
        return ()
    tried = person.id, table.spec.game, exercise.name, exercise.grade, is_solved(table)
    return (lambda connection: store.add_try(connection, *tried),)

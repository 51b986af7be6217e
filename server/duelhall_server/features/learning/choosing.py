"""Which puzzle or lesson comes next for a player."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any, Literal
from zlib import crc32

import msgspec

from duelhall_server.kit.lessons import Lesson, lessons_of
from duelhall_server.kit.puzzles import HARDEST, Puzzle, shipped_puzzles, solver_of
from duelhall_server.kit.variants import Variant, variant_of

LEVEL_STEP = 0.5
Rows = Sequence[Any]  # a player's, in one game, as `store.of_player` gives them
PuzzleSource = Literal["shipped", "daily", "own"]


def lessons_in(variant: Variant) -> list[Lesson[Any]]:
    return [one for one in lessons_of(variant.game) if variant_of(variant.game, one.options) == variant]


@cache
def puzzles_in(variant: Variant) -> dict[str, Puzzle]:
    """Those that are shipped, by name."""
    return {name: puzzle for name, puzzle in shipped_puzzles(variant.game).items() if _is_of(variant, puzzle)}


def _is_of(variant: Variant, puzzle: Puzzle) -> bool:
    game, solver = variant.game, solver_of(variant.game)
    assert solver is not None
    return variant_of(game, solver.options(msgspec.convert(puzzle.state, game.state_type))) == variant


def level_of(rows: Rows) -> int:
    """Up with each puzzle solved at the first try, unless it was an easier one, and down likewise."""
    level = 1.0
    for row in rows:
        if row.grade and row.first_try and row.grade >= int(level):
            level = min(level + LEVEL_STEP, HARDEST + LEVEL_STEP)
        elif row.grade and row.first_try is False and row.grade <= int(level):
            level = max(level - LEVEL_STEP, 1)
    return int(level)


def own_puzzles(variant: Variant, rows: Rows) -> list[Any]:
    """The rows of those that are still unsolved: unseen ones first, and the latest of these."""
    unsolved = (row for row in rows if row.puzzle and not row.solved and _is_of(variant, read_puzzle(row)))
    return sorted(unsolved, key=lambda row: (row.seen, row.at if row.seen else -row.at))


def read_puzzle(row: Any) -> Puzzle:
    return msgspec.json.decode(row.puzzle, type=Puzzle)


def next_puzzle(variant: Variant, player: int, rows: Rows, grade: int = 0) -> tuple[Puzzle, PuzzleSource]:
    """A new missed win; else an unseen one nearest their level; else the longest unsolved, or untouched."""
    own = own_puzzles(variant, rows)
    if own and not own[0].seen and not grade:
        return read_puzzle(own[0]), "own"
    shipped, known, level = puzzles_in(variant), {row.name: row for row in rows}, level_of(rows)

    def rank(name: str) -> tuple[float, ...]:
        off_grade = abs(shipped[name].grade - grade) if grade else 0
        if row := known.get(name):
            return off_grade, 1 + row.solved, row.at
        return off_grade, 0, abs(shipped[name].grade - level), crc32(f"{player}:{name}".encode())

    return shipped[min(shipped, key=rank)], "shipped"


def puzzle_of_the_day(variant: Variant, day: date) -> Puzzle:
    """The same for everybody. None of the easiest, and none again until all have had their day."""
    shipped = puzzles_in(variant)
    names = sorted(name for name in shipped if shipped[name].grade > 1) or sorted(shipped)
    return shipped[names[day.toordinal() % len(names)]]


def next_lesson(variant: Variant, rows: Rows) -> Lesson[Any] | None:
    passed = {row.name for row in rows if row.solved}
    return next((lesson for lesson in lessons_in(variant) if lesson.name not in passed), None)

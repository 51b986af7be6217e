"""Which puzzle or lesson comes next for a player."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal
from zlib import crc32

import msgspec

from duelhall_server.kit.game import Game
from duelhall_server.kit.lessons import Lesson, lessons_of
from duelhall_server.kit.puzzles import HARDEST, Puzzle, shipped_puzzles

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

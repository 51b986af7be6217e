"""Renju's forbidden points, by the rules of the Renju International Federation. Only X has any."""

from collections import Counter
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from duelhall_server.kit.cells import empty_cells, split_rows, with_cell
from duelhall_server.kit.lines import axes

OVERLINE, DOUBLE_FOUR, DOUBLE_THREE = "six or more in a row", "two fours", "two threes"
_REACH = 5  # a five, and the cell beyond its end
_FEWEST = 4  # X's within four steps in line of a forbidden point
_EDGE = "O"  # to X, they are the same


class _Line(NamedTuple):
    """What X's stone makes in one direction."""

    run: int
    fours: int
    straight_at: tuple[int, ...]  # the steps to the points that would make its three a straight four


@lru_cache(maxsize=256)
def forbidden_points(cells: str, size: int) -> dict[int, str]:
    """By index, what X's stone would make there. The dict is shared."""
    board, width = _padded(cells, size), size + _REACH
    in_line = Counter(chain(*(_in_line(size, index) for index, holder in enumerate(cells) if holder == "X")))
    crowded = (index for index in empty_cells(cells) if in_line.get(index, 0) >= _FEWEST)
    fouls = ((index, _foul(board, width, _place(index, size))) for index in crowded)
    return {index: foul for index, foul in fouls if foul}


def foul_at(cells: str, size: int, index: int) -> str:
    """Of one empty cell. Empty where X may play."""
    return _foul(_padded(cells, size), size + _REACH, _place(index, size))


@cache
def _in_line(size: int, index: int) -> tuple[int, ...]:
    return tuple(cell for axis in axes(size, index) for ray in axis for cell in ray[:4])


def _padded(cells: str, size: int) -> str:
    """With edge all around, so that any line is a slice."""
    border = _EDGE * (_REACH * (size + _REACH + 1))
    return border + (_EDGE * _REACH).join(split_rows(cells, size)) + border + _EDGE


def _place(index: int, size: int) -> int:
    return _REACH * (size + _REACH + 1) + index + index // size * _REACH


def _lines(board: str, width: int, at: int) -> dict[int, _Line]:
    """By the step along each."""
    return {
        step: _read(board[at - _REACH * step : at + _REACH * step + 1 : step])
        for step in (1, width - 1, width, width + 1)
    }


def _foul(board: str, width: int, at: int) -> str:
    lines = _lines(board, width, at)
    runs, fours, threes = zip(*lines.values(), strict=True)
    if 5 in runs:
        return ""
    if max(runs) > 5:
        return OVERLINE
    if sum(fours) > 1:
        return DOUBLE_FOUR
    if threes.count(()) > 2:
        return ""
    after = with_cell(board, at, "X")
    real = sum(
        any(_makes_a_four(after, width, at + steps * step) for steps in line.straight_at)
        for step, line in lines.items()
    )
    return DOUBLE_THREE if real > 1 else ""


def _makes_a_four(board: str, width: int, at: int) -> bool:
    """A three is none if the point of its straight four is forbidden, or makes a five at the same time."""
    return all(line.run != 5 for line in _lines(board, width, at).values()) and not _foul(board, width, at)


@lru_cache(maxsize=1 << 14)
def _read(line: str) -> _Line:
    line = with_cell(line, _REACH, "X")
    straight_at = tuple(end - _REACH for end in _free_ends(line) if _is_straight(with_cell(line, end, "X")))
    return _Line(len(_run(line)), 1 if _is_straight(line) else len(_five_points(line)), straight_at)


def _run(line: str) -> range:
    """The unbroken stones through the middle."""
    return range(len(line[:_REACH].rstrip("X")), len(line) - len(line[_REACH:].lstrip("X")))


def _free_ends(line: str) -> list[int]:
    run = _run(line)
    return [end for end in (run.start - 1, run.stop) if 0 <= end < len(line) and line[end] == "."]


def _five_points(line: str) -> list[int]:
    return [end for end in _free_ends(line) if len(_run(with_cell(line, end, "X"))) == 5]


def _is_straight(line: str) -> bool:
    return len(_run(line)) == 4 and len(_five_points(line)) == 2

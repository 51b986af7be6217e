"""Square boards of 3 to 5: their lines, and what growing, shrinking and bombs do to them."""

from functools import cache, lru_cache
from itertools import chain
from math import isqrt
from typing import Literal, NamedTuple

from duelhall_server.kit.game import Result
from duelhall_server.kit.lines import Cells, runs
from duelhall_shared.scene import Side

SMALLEST, LARGEST = 3, 5
_LENGTHS = {3: "three", 4: "four", 5: "five"}


class Rim(NamedTuple):
    """The outer row and column that come or go together."""

    row: Literal["top", "bottom"]
    column: Literal["left", "right"]


RIMS = (Rim("top", "left"), Rim("top", "right"), Rim("bottom", "left"), Rim("bottom", "right"))


@cache
def inside(size: int, rim: Rim) -> Cells:
    """The cells of a board that are not on `rim`, in the order of the board one size smaller."""
    top, left = rim.row == "top", rim.column == "left"
    return tuple((row + top) * size + column + left for row in range(size - 1) for column in range(size - 1))


def corner(size: int, rim: Rim) -> int:
    return (size - 1) * (size * (rim.row == "bottom") + (rim.column == "right"))


@cache
def cross(size: int, centre: int) -> tuple[Cells, ...]:
    """The row and column through a cell, grouped by their distance from it."""
    row, column = divmod(centre, size)
    rings: dict[int, list[int]] = {}
    for index in range(size * size):
        down, across = abs(index // size - row), abs(index % size - column)
        if not down or not across:
            rings.setdefault(down + across, []).append(index)
    return tuple(tuple(rings[distance]) for distance in sorted(rings))


def grown(cells: str, rim: Rim) -> str:
    size = isqrt(len(cells)) + 1
    after = ["."] * size * size
    for index, holder in zip(inside(size, rim), cells, strict=True):
        after[index] = holder
    return "".join(after)


def shrunk(cells: str, rim: Rim) -> str:
    return "".join([cells[index] for index in inside(isqrt(len(cells)), rim)])


def blasted(cells: str, centre: int) -> str:
    after = list(cells)
    for index in chain(*cross(isqrt(len(cells)), centre)):
        after[index] = "."
    return "".join(after)


def line_cells(cells: str, side: Side) -> Cells:
    """The cells of every whole line of a side."""
    size = isqrt(len(cells))
    row = side * size
    whole = [line for line, part in _lines(size) if cells[part] == row] if cells.count(side) >= size else ()
    return tuple(dict.fromkeys(index for line in whole for index in line)) if whole else ()


@cache
def _lines(size: int) -> tuple[tuple[Cells, slice], ...]:
    return tuple((line, slice(line[0], line[-1] + 1, line[1] - line[0])) for line in runs(size, size))


@lru_cache(maxsize=4096)
def verdict(cells: str) -> Result | None:
    x, o = line_cells(cells, "X"), line_cells(cells, "O")
    if x and o:
        return Result(None, "a line for each side")
    if x or o:
        return Result("X" if x else "O", f"{_LENGTHS[isqrt(len(cells))]} in a row")
    return None if "." in cells else Result(None, "a full board")

"""Cells as bits of one number, and the groups that stones make."""

from collections.abc import Iterator
from functools import cache

from duelhall_kit import Side

WIDTH = 14  # bits to a row: the largest board and one to spare, so that no step wraps around


def bit(row: int, column: int) -> int:
    return 1 << (row * WIDTH + column)


def each(cells: int) -> Iterator[int]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


@cache
def whole(size: int) -> int:
    return sum(bit(row, column) for row in range(size) for column in range(size))


@cache
def borders(size: int, side: Side) -> tuple[int, ...]:
    """The cells along the top and the bottom for X, and along the left and the right for O."""
    lines = ([(end, at) if side == "X" else (at, end) for at in range(size)] for end in (0, size - 1))
    return tuple(sum(bit(*cell) for cell in line) for line in lines)


def beside(cells: int) -> int:
    across, down = cells << 1 | cells >> 1, cells << WIDTH | cells >> WIDTH
    return across | down | cells << WIDTH - 1 | cells >> WIDTH - 1


def group(stones: int, start: int) -> int:
    while (grown := start | beside(start) & stones) != start:
        start = grown
    return start

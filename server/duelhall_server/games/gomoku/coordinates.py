"""Cells as books and programs label them: letters from the left, with i, and rows from the bottom."""

from functools import cache
from string import ascii_lowercase


@cache
def column_labels(size: int) -> tuple[str, ...]:
    return tuple(ascii_lowercase[:size])


@cache
def row_labels(size: int) -> tuple[str, ...]:
    """From the top, as a board lists its rows."""
    return tuple(map(str, range(size, 0, -1)))


def label(index: int, size: int) -> str:
    return column_labels(size)[index % size] + row_labels(size)[index // size]


def middle(size: int) -> str:
    return label(size // 2 * (size + 1), size)

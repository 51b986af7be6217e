"""Cells: every way of typing one, and its one true name, "row,column" from 1."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter

from duelhall_shared.errors import invalid_move
from duelhall_shared.text import fold, quoted

# A cell in folded text, for games whose actions hold cells among other words.
CELL = r"(?:[(\[]\s*)?(?:\d{1,3}\s*[,; ]\s*\d{1,3}|[a-z]\d{1,3})(?:\s*[)\]])?"
_CELL = re.compile(CELL, re.ASCII)
_VERB = re.compile(r"(?:[a-z]+ )*")
BETWEEN = re.compile(r" ?(?:to |->|x(?=[a-z ])|[-,;>:/])? ?")
_LONGEST_ACTION = 80  # as typed


def cell_name(row: int, column: int) -> str:
    return f"{row},{column}"


def index_name(index: int, size: int) -> str:
    """The name of a cell counted from 0 along the rows."""
    return f"{index // size + 1},{index % size + 1}"


@cache
def cell_names(size: int) -> tuple[str, ...]:
    return tuple(index_name(index, size) for index in range(size * size))


@cache
def cell_indexes(size: int) -> dict[str, int]:
    return {name: index for index, name in enumerate(cell_names(size))}


@cache
def _byte_is_among(holders: str) -> bytes:
    return bytes(chr(byte) in holders for byte in range(256))


def held_by(cells: str, holders: str) -> bytes:
    """For each cell, whether one of these holds it."""
    return cells.encode().translate(_byte_is_among(holders))


def empty_names(cells: str, size: int) -> tuple[str, ...]:
    return tuple(compress(cell_names(size), held_by(cells, ".")))


def empty_cells(cells: str) -> tuple[int, ...]:
    return tuple([index for index, holder in enumerate(cells) if holder == "."])


def read_cell(text: str) -> tuple[int, int] | None:
    """(row, column) from "2,3", "2 3", "(2;3)" or "c2", on the board or not."""
    text = fold(text)
    if not _CELL.fullmatch(text):
        return None
    first, second = re.findall(r"[a-z]|\d+", text)
    if first.isdigit():
        return int(first), int(second)
    return int(second), ord(first) - ord("a") + 1


def respell_cells(text: str) -> str:
    """Folded, with the cells at its end by their names: "b5-b4" is "5,2 4,2", and "Wall c2" "wall 2,3"."""
    text = fold(text)
    if len(text) > _LONGEST_ACTION:
        return text
    at = _end_of(_VERB, text, 0)
    words = text[:at].split()
    while (found := _CELL.match(text, at)) and (cell := read_cell(found[0])):
        words.append(cell_name(*cell))
        if found.end() == len(text):
            return " ".join(words)
        at = _end_of(BETWEEN, text, found.end())
    return text


def _end_of(optional: re.Pattern[str], text: str, start: int) -> int:
    found = optional.match(text, start)
    return found.end() if found else start


def parse_cell(text: str) -> str:
    cell = read_cell(text)
    if cell is None:
        raise invalid_move(f"{quoted(text)} is not a cell. Type the row and the column, like 2,3 or c2")
    return cell_name(*cell)


@lru_cache(maxsize=1024)
def cell_index(text: str, size: int) -> int:
    """A cell's place on a square board, counted from 0 along the rows."""
    row, column = map(int, parse_cell(text).split(","))
    if not (1 <= row <= size and 1 <= column <= size):
        raise invalid_move(f"{row},{column} is off the board: rows and columns go from 1 to {size}")
    return (row - 1) * size + column - 1


def why_taken(cells: str, size: int, cell: str) -> str:
    """Empty for an empty cell. Refuses what is no cell of the board."""
    holder = cells[cell_index(cell, size)]
    return "" if holder == "." else f"{cell} is taken by {holder}"


def split_rows(cells: str, size: int) -> tuple[str, ...]:
    return _rows_getter(len(cells), size)(cells) if len(cells) > size else (cells,)


@lru_cache(maxsize=64)
def _rows_getter(area: int, size: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*(slice(start, start + size) for start in range(0, area, size)))


def with_cell(cells: str, index: int, holder: str) -> str:
    return cells[:index] + holder + cells[index + 1 :]

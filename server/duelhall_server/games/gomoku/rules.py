"""k in a row. A board is one character a cell, along the rows."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.cells import index_name
from duelhall_shared.scene import Side

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

# Swap2 goes from "three" to "offer", and perhaps through "two" to "choice", before ordinary "play".
Stage = Literal["three", "offer", "two", "choice", "play"]


class State(Struct, frozen=True, array_like=True, gc=False):
    cells: str
    size: int = 15
    k: int = 5
    exact: bool = False
    mover: Side = "X"  # who acts, which in swap2 is not always whose stone comes next
    turn: int = 1
    last: int | None = None
    stage: Stage = "play"
    line: tuple[int, ...] = ()

    @property
    def stones(self) -> int:
        return len(self.cells) - self.cells.count(".")

    @property
    def next_stone(self) -> Side:
        if self.stage == "play":
            return self.mover
        return "O" if self.stones % 2 else "X"


@cache
def cell_names(size: int) -> tuple[str, ...]:
    return tuple(index_name(index, size) for index in range(size * size))


@cache
def cell_indexes(size: int) -> dict[str, int]:
    return {name: index for index, name in enumerate(cell_names(size))}


def empty_cells(cells: str) -> list[int]:
    return [index for index, holder in enumerate(cells) if holder == "."]


def winning_line(state: State, index: int, stone: Side) -> tuple[int, ...]:
    """The line that a stone on this empty cell would win with, or ()."""
    for down, right in DIRECTIONS:
        line = _run(state, index, stone, -down, -right) + _run(state, index, stone, down, right) + [index]
        if len(line) == state.k or (len(line) > state.k and not state.exact):
            return tuple(sorted(line))
    return ()


def has_room_to_win(state: State, stone: Side) -> bool:
    """Whether any k cells in line are free of the other side's stones."""
    filled = replace(state, cells=state.cells.replace(".", stone), exact=False)
    return any(winning_line(filled, index, stone) for index in empty_cells(state.cells))


def _run(state: State, index: int, stone: Side, down: int, right: int) -> list[int]:
    size, run = state.size, []
    row, column = index // size + down, index % size + right
    while 0 <= row < size and 0 <= column < size and state.cells[row * size + column] == stone:
        run.append(row * size + column)
        row, column = row + down, column + right
    return run

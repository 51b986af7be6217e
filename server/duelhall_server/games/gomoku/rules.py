"""k in a row. A board is one character a cell, along the rows."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.cells import empty_cells, with_cell
from duelhall_server.kit.lines import line_at
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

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


def winning_line(state: State, index: int, stone: Side) -> tuple[int, ...]:
    """The line that a stone on this empty cell would win with, or ()."""
    return line_at(state.cells, state.size, index, stone, state.k, state.exact)


def placed(state: State, index: int) -> State:
    """After the mover's stone, for searches: it neither counts the turn nor looks for a line."""
    cells = with_cell(state.cells, index, state.mover)
    return replace(state, cells=cells, mover=other(state.mover), last=index)


def has_room_to_win(state: State, stone: Side) -> bool:
    """Whether any k cells in line are free of the other side's stones."""
    filled = replace(state, cells=state.cells.replace(".", stone), exact=False)
    return any(winning_line(filled, index, stone) for index in empty_cells(state.cells))

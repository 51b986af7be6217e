"""k in a row. A board is one character a cell, along the rows."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.gomoku.renju import forbidden_points, foul_at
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
    renju: bool = False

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
    exact = state.exact or (state.renju and stone == "X")
    return line_at(state.cells, state.size, index, stone, state.k, exact)


def foul(state: State, index: int) -> str:
    """What forbids the next stone this empty cell, if anything does."""
    return foul_at(state.cells, state.size, index) if state.renju and state.next_stone == "X" else ""


def open_cells(state: State) -> tuple[int, ...]:
    """Where the next stone may go."""
    if not state.renju or state.next_stone == "O":
        return empty_cells(state.cells)
    forbidden = forbidden_points(state.cells, state.size)
    return tuple(index for index in empty_cells(state.cells) if index not in forbidden)


def is_stuck(state: State) -> bool:
    """Whether the next stone has nowhere to go."""
    return all(foul(state, index) for index, holder in enumerate(state.cells) if holder == ".")


def placed(state: State, index: int) -> State:
    """After the mover's stone, for searches: it neither counts the turn nor looks for a line."""
    cells = with_cell(state.cells, index, state.mover)
    return replace(state, cells=cells, mover=other(state.mover), last=index)


def has_room_to_win(state: State, stone: Side) -> bool:
    """Whether any k cells in line are free of the other side's stones."""
    filled = replace(state, cells=state.cells.replace(".", stone), exact=False, renju=False)
    return any(winning_line(filled, index, stone) for index in empty_cells(state.cells))

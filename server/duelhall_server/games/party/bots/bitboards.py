"""Boards as one integer for each side, with the masks that the search needs."""

from functools import lru_cache
from typing import NamedTuple

from duelhall_server.games.party import grid
from duelhall_server.games.party.state import State
from duelhall_server.kit.line_solver import bits_of, windows
from duelhall_server.kit.lines import Cells, runs
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

# Size, the mover's marks, the other side's marks, the mover's bombs, the other side's bombs.
Position = tuple[int, int, int, int, int]
CACHED = 1 << 14


class Geometry(NamedTuple):
    full: int
    lines: tuple[int, ...]
    inner_lines: tuple[int, ...]  # the lines of each board that a shrink could leave
    cells: tuple[int, ...]  # those on the most lines first, which makes for early cut-offs
    spared: dict[int, int]  # by a bomb on each cell


def _mask(cells: Cells) -> int:
    return sum(1 << index for index in cells)


def _geometry(size: int) -> Geometry:
    full = (1 << size * size) - 1
    lines = windows(size, size)
    inner = tuple(
        _mask(tuple(grid.inside(size, rim)[index] for index in line))
        for rim in (grid.RIMS if size > grid.SMALLEST else ())
        for line in runs(size - 1, size - 1)
    )
    spared = {1 << index: full - sum(map(_mask, grid.cross(size, index))) for index in range(size * size)}
    cells = sorted(spared, key=lambda cell: -sum(1 for line in lines + inner if line & cell))
    return Geometry(full, lines, inner, tuple(cells), spared)


GEOMETRY = {size: _geometry(size) for size in range(grid.SMALLEST, grid.LARGEST + 1)}


def position_of(state: State, mover: Side) -> Position:
    mine, theirs = bits_of(state.cells, mover), bits_of(state.cells, other(mover))
    return state.size, mine, theirs, state.bombs[mover], state.bombs[other(mover)]


@lru_cache(maxsize=CACHED)
def grown(size: int, marks: int) -> tuple[int, ...]:
    """One side's marks after each of the four ways to grow."""
    held = [index for index in range(size * size) if marks >> index & 1]
    return tuple(sum(1 << grid.inside(size + 1, rim)[index] for index in held) for rim in grid.RIMS)


@lru_cache(maxsize=CACHED)
def shrunk(size: int, marks: int) -> tuple[int, ...]:
    return tuple(
        sum(1 << new for new, old in enumerate(grid.inside(size, rim)) if marks >> old & 1)
        for rim in grid.RIMS
    )

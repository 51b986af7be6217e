"""Three in a row on 3×3. A board is nine characters, along the rows."""

from functools import cache

from msgspec import Struct

from duelhall_server.kit.cells import cell_names
from duelhall_shared.scene import Side

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
NAMES = cell_names(3)


class State(Struct, frozen=True, array_like=True, gc=False):
    cells: str = "." * 9
    mover: Side = "X"
    turn: int = 1
    last: int | None = None


@cache
def winning_line(cells: str) -> tuple[int, ...]:
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return a, b, c
    return ()

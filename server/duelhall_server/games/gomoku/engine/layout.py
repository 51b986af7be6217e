"""The engine's memory, as one NumPy record: compiled code passes one pointer and counts no references.

Cells are numbered along rows of 32, inside a margin of edge cells. Side 0 is X. A slot is a side's view of a
cell: side * CELLS + cell.
"""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine.shapes import BLENDS, FACETS, SHAPES, THREATS

STRIDE, MARGIN, LARGEST = 32, 5, 20
CELLS = STRIDE * STRIDE
NO_CELL = 0
MOST_PLIES = 120
MOST_CHANGES = 2 + 2 * 4 * 2 * MARGIN  # of outlooks, by one stone
MOST_LINES = 6 * LARGEST  # rows, columns and diagonals
UNITS = 16  # of the network, for each line
HIDDEN = 16  # its second layer
UNIT = 256  # a unit's activity of 1
PRIORITY_SHIFT = 14  # a unit's activity times its weight is so much finer than a priority
RELATIONS = 9  # ways in which a cell can lie to an earlier move
IN_LINE = 4  # the relations up to this one are cells in line with a move, that many steps away
TABLE_SIZE = 1 << 20
# There is a network for rules that are alike for both sides, and one for each side to move in Renju.
NETS = ("weights", "renju-x", "renju-o")

PLY = 16  # depth is counted in fractions of a move
NAT = 32  # the priority by which a move is e times likelier to be the best
PROMISE_NAT = 4  # likewise

Engine: TypeAlias = Any  # a record of ENGINE
Weights: TypeAlias = dict[str, NDArray[Any]]  # fitted by `training`, by the field of ENGINE that each fills

ENGINE = np.dtype(
    [
        # What vectors are loaded from comes first, and so starts a cache line.
        ("facet_units", "i2", (len(NETS), 2, FACETS, UNITS)),  # for the side to move, and for the other
        ("unit_priority", "i2", (len(NETS), 2, SHAPES**2, UNITS)),
        ("sums", "i2", (MOST_PLIES, 2, MOST_LINES, UNITS)),  # by who is to move
        ("outlooks", "i4", 2 * CELLS),
        ("promises", "i4", (STRIDE, STRIDE)),
        ("fours", "i8", (MOST_PLIES, 2 * CELLS // 64)),  # for each ply, a bit for each slot that makes one
        # The other fitted weights.
        ("hidden_weights", "i4", (len(NETS), UNITS, HIDDEN)),
        ("hidden_biases", "i4", (len(NETS), HIDDEN)),
        ("score_weights", "i4", (len(NETS), HIDDEN)),
        ("unit_biases", "i2", (len(NETS), UNITS)),
        ("blend_priority", "i2", (len(NETS), 2, 2, len(BLENDS))),
        ("relation_priority", "i2", (len(NETS), 2, 2, RELATIONS * THREATS)),
        # What a board size and a rule fix.
        ("line_table", "u1", 4 ** (2 * MARGIN)),
        ("outlook_table", "i4", len(NETS) * SHAPES**4),  # by the net of the side whose shapes they are
        ("standing_table", "u1", SHAPES**4),
        ("facet_table", "u2", (SHAPES**4, 4)),
        ("blend_table", "u2", SHAPES**4),
        ("keys", "i8", 2 * CELLS),
        ("relations", "u1", 2 * CELLS),
        ("lines_through", "u1", (CELLS, 4)),  # as `sums` numbers them
        ("size", "i8"),
        ("reach", "i8"),
        ("renju", "i8"),  # 0 or 1
        # The position.
        ("lines", "i8", (4, 2 * STRIDE)),
        ("taken", "u1", CELLS),
        ("mover", "u1"),
        ("ply", "u1"),
        ("empty", "i8"),
        ("key", "i8"),
        # For each ply of the line being searched.
        ("played", "u2", MOST_PLIES + 2),  # the two moves before the root come first
        ("tallies", "i8", (MOST_PLIES, 2)),
        ("box", "u1", (MOST_PLIES, 4)),
        ("change_count", "u1", MOST_PLIES),
        ("changes", "i8", (MOST_PLIES, MOST_CHANGES + 1)),  # an outlook as it was * 2 * CELLS + its slot
        ("moves", "i4", (MOST_PLIES, LARGEST * LARGEST + 1)),
        ("pooled", "i4", UNITS),
        ("scratch", "u2", LARGEST * LARGEST + 1),
        # The search.
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("sight", "i8"),  # the most fours in a row that are read out
        ("best_move", "i8"),
        ("best_score", "i8"),
        ("banned", "u1", CELLS),  # at the root
        ("history", "i2", 2 * CELLS),
        ("refutations", "u2", 2 * CELLS),
        ("age", "i8"),
        ("least_age", "i8"),  # of the entries that count
        ("table", "i2", (TABLE_SIZE, 6)),
    ],
    align=True,
)


def new_engine() -> Engine:
    """Zeroed, and at the start of a cache line."""
    memory = np.zeros(ENGINE.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: ENGINE.itemsize].view(ENGINE)[0]


def load_weights(path: Path) -> Weights:
    with np.load(path) as file:
        return dict(file)


def shipped_weights() -> list[Weights]:
    """In the order of NETS."""
    return [load_weights(Path(__file__).with_name(f"{name}.npz")) for name in NETS]


def board_cells(size: int) -> list[int]:
    """The cell for each index of a State's board."""
    return [(row + MARGIN) * STRIDE + column + MARGIN for row in range(size) for column in range(size)]


def relation_table() -> NDArray[np.uint8]:
    """By CELLS + the step between two cells: 1 to IN_LINE in line, then by distance, the last being far."""
    table = np.full(2 * CELLS, RELATIONS - 1, np.uint8)
    for down in range(-IN_LINE, IN_LINE + 1):
        for right in range(-IN_LINE, IN_LINE + 1):
            near, far = sorted((abs(down), abs(right)))
            table[CELLS + down * STRIDE + right] = far if near in (0, far) else IN_LINE + far - 1
    return table


def lines_through(size: int) -> NDArray[np.uint8]:
    """By a board's index and a direction: the line's number, which is below 6 * size - 2."""
    row, column = np.divmod(np.arange(size * size), size)
    lines = row, size + column, 3 * size - 1 + column - row, 4 * size - 1 + column + row
    return np.stack(lines, axis=1).astype(np.uint8)

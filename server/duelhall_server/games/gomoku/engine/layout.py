"""The engine's memory, as one NumPy record: compiled code passes one pointer and counts no references.

Cells are numbered along rows of 32, inside a margin of edge cells. Side 0 is X. A slot is a side's view of a
cell: side * CELLS + cell.
"""

from typing import Any, TypeAlias

import numpy as np

from duelhall_server.games.gomoku.engine.shapes import BLENDS, SHAPES, THREATS

STRIDE, MARGIN, LARGEST = 32, 5, 20
CELLS = STRIDE * STRIDE
NO_CELL = 0
MOST_PLIES = 120
MOST_CHANGES = 2 + 2 * 4 * 2 * MARGIN  # of outlooks, by one stone
UNITS = 16  # of the evaluation's hidden layer
RELATIONS = 9  # ways in which a cell can lie to an earlier move
TABLE_SIZE = 1 << 20

PLY = 16  # depth is counted in fractions of a move
NAT = 32  # the priority by which a move is e times likelier to be the best

Engine: TypeAlias = Any  # a record of ENGINE

ENGINE = np.dtype(
    [
        # What a board size and a rule fix.
        ("line_table", "u1", 4 ** (2 * MARGIN)),
        ("outlook_table", "i4", SHAPES**4),
        ("keys", "i8", 2 * CELLS),
        ("relations", "u1", 2 * CELLS),
        ("size", "i8"),
        ("reach", "i8"),
        # Fitted weights.
        ("blend_units", "i2", (len(BLENDS), 2 * UNITS)),
        ("unit_biases", "i2", UNITS),
        ("blend_priority", "i2", (2, 2, len(BLENDS))),
        ("relation_priority", "i2", (2, 2, RELATIONS * THREATS)),
        # The position.
        ("lines", "i8", (4, 2 * STRIDE)),
        ("outlooks", "u4", 2 * CELLS),
        ("taken", "u1", CELLS),
        ("mover", "u1"),
        ("ply", "u1"),
        ("empty", "i8"),
        ("key", "i8"),
        # For each ply of the line being searched.
        ("played", "u2", MOST_PLIES + 2),  # the two moves before the root come first
        ("tallies", "i8", (MOST_PLIES, 2)),
        ("fours", "i8", (MOST_PLIES, 2 * CELLS // 64)),
        ("box", "u1", (MOST_PLIES, 4)),
        ("sums", "i2", (MOST_PLIES, 2, 2 * UNITS)),
        ("change_count", "u1", MOST_PLIES),
        ("changes", "u4", (MOST_PLIES, MOST_CHANGES + 1, 3)),  # slot, outlook before, outlook after
        ("moves", "i4", (MOST_PLIES, LARGEST * LARGEST + 1)),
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
        ("table", "i2", (TABLE_SIZE, 6)),
    ],
    align=True,
)

"""The engine's records and constant tables.

The board is judged by its 140 windows of five cells. A window's contents are one number, its code, which
each stone, wall and shield adds to; so the worth of a change is a few look-ups.
"""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.tactics.grid import AREA, LINE, NEIGHBOURS, RUNS
from duelhall_server.games.tactics.numbers import HAND_SIZE

Record = Any  # one element of a structured array: numba passes it by reference, at no cost
Array = NDArray[Any]
# numba compiles a function again for each literal or narrower integer that it is given. This cast stops that.
int64: Any = np.int64

# What a cell holds. The sides are 0 (X) and 1 (O).
FREE, WALLED = 2, 3
NOBODY = -1

# Kinds of action, in the one order that a plan takes them: any useful turn can be played in it.
REMOVE, PUSH, PLACE, DOUBLE, WALL, SHIELD = range(6)
KINDS = 6
CARD_KINDS = (REMOVE, PUSH, DOUBLE, WALL)
KIND_UNIT = AREA * AREA  # an action is kind * KIND_UNIT + cell * AREA + to

WINDOW_COUNT = len(RUNS)
WINDOWS = np.array(RUNS, np.uint8)
INSIDE = np.array([[cell in window for cell in range(AREA)] for window in RUNS])


def _ragged(rows: list[list[int]]) -> tuple[Array, Array]:
    widest = max(map(len, rows))
    padded = [row + [0] * (widest - len(row)) for row in rows]
    return np.array(padded, np.uint8), np.array([len(row) for row in rows])


THROUGH, THROUGH_COUNT = _ragged([np.flatnonzero(INSIDE[:, cell]).tolist() for cell in range(AREA)])
AROUND, AROUND_COUNT = _ragged([list(near) for near in NEIGHBOURS])
# The windows that hold both a cell and its neighbour.
_shared, _shared_count = _ragged(
    [
        np.flatnonzero(INSIDE[:, cell] & INSIDE[:, near]).tolist()
        for cell in range(AREA)
        for near in AROUND[cell]
    ]
)
SHARED, SHARED_COUNT = _shared.reshape(*AROUND.shape, -1), _shared_count.reshape(AROUND.shape)

CODE_SHAPE = (3, 3, 6, 6, 6)  # O's shields, X's shields, walls, O's stones, X's stones
CODES = 3 * 3 * 6 * 6 * 6
HOLDER_CODE = np.array([1, 6, 0, 36])
SHIELD_CODE = np.array([216, 648])
_O_SHIELDS, _X_SHIELDS, WALLS, _O_STONES, _X_STONES = np.unravel_index(np.arange(CODES), CODE_SHAPE)
STONES = np.array([_X_STONES, _O_STONES], np.int8)
SHIELDS = np.array([_X_SHIELDS, _O_SHIELDS], np.int8)
# The actions that a side needs to fill a window: one a gap, and one more to clear each opposing stone.
TO_FILL = np.where((WALLS > 0) | (SHIELDS[::-1] > 0), 99, LINE - STONES + STONES[::-1]).astype(np.int8)

KEYS = np.random.default_rng(0).integers(1 << 48, size=(AREA, 5))  # by holder, and last for a shield

# Every hand, as a count of each kind. A set of hands is a bit mask, and some cards are a sum of CARD_BIT.
HANDS = np.array(
    [
        [dict(zip(CARD_KINDS, counts, strict=True)).get(kind, 0) for kind in range(KINDS)]
        for counts in product(range(HAND_SIZE + 1), repeat=len(CARD_KINDS))
        if sum(counts) <= HAND_SIZE
    ]
)
HAND_COUNT = len(HANDS)
CARD_BIT = np.array([4 ** CARD_KINDS.index(kind) if kind in CARD_KINDS else 0 for kind in range(KINDS)])
HOLDING = np.zeros(4 ** len(CARD_KINDS), np.int64)  # the hands that hold these cards
for _cards in HANDS:
    HOLDING[_cards @ CARD_BIT] = (_cards <= HANDS).all(axis=1) @ (1 << np.arange(HAND_COUNT))

MOST_DEPTH = 8
SLOTS_PER_TURN = 5  # positions on the stack: the turn's start, one an action, and the turn's end
SLOTS = SLOTS_PER_TURN * (MOST_DEPTH + 1)
MOST_OPTIONS = 16  # of one kind, in one position
ENERGIES = 16
MOST_PLANS = 4096

POSITION = np.dtype(
    [
        ("key", "i8"),
        ("score", "i4", 2),  # the windows' and spent cards' worth to a side that has just had its turn
        ("codes", "u2", WINDOW_COUNT),
        ("cells", "u1", AREA),
        ("expires", "u1", AREA),  # the turn at whose start a wall or shield goes, or 0
        ("soonest", "u1"),
        ("turn", "u1"),
        ("stones", "u1"),
        ("mover", "u1"),
        ("winner", "i1"),
        ("acted", "i1"),
        ("placed", "?"),
        ("doubled", "?"),
        ("energy", "i1", 2),
        ("cooldown", "i2", 2),
        ("known", "i1", (2, KINDS)),  # the cards that are certainly in a hand
        ("hidden", "i1", 2),  # how many more it has, each one any card of its pool
        ("pool", "i1", (2, KINDS)),
    ],
    align=True,
)
PLAN = np.dtype(
    [("value", "f8"), ("key", "i8"), ("cards", "i4"), ("length", "i4"), ("actions", "i4", 3), ("tried", "?")],
    align=True,
)
CONTEXT = np.dtype(
    [
        ("actions", "i8"),
        ("costs", "i8", KINDS),
        ("most_energy", "i8"),
        ("late_turn", "i8"),
        ("wall_turns", "i8"),
        ("shield_turns", "i8"),
        ("cooldown", "i8"),
        ("owned", "i8", (2, KINDS)),
        ("worth", "i4", (2, CODES)),
        ("energy_worth", "i4", ENERGIES),
        ("card_worth", "i4", KINDS),
        ("scale", "f8"),
        ("widths", "i8", (2, KINDS)),  # the options tried of each kind: in the first turn, and deeper
        ("beam", "i8"),  # the plans followed for each hand
        ("wary", "?"),  # whether to reckon with the opponent's cards
        ("nodes", "i8"),
        ("node_limit", "i8"),
        # Scratch space.
        ("plan_count", "i8"),
        ("path", "i4", 3),
        ("options", "i4", (SLOTS, MOST_OPTIONS)),
        ("gains", "i4", MOST_OPTIONS),
        ("landing", "i4", (2, AREA)),
        ("reply_odds", "f8", HAND_COUNT),
        ("odds", "f8", (MOST_DEPTH + 1, HAND_COUNT)),
        ("best", "f8", (MOST_DEPTH + 1, HAND_COUNT)),
        ("followed", "i8", (MOST_DEPTH + 1, HAND_COUNT)),
    ],
    align=True,
)

"""What a stone on an empty cell would make: a shape in each direction, and a threat from the four together.

All tables are derived from the one rule of what wins. The names are those of five in a row; with a shorter
line, FIVE is the winning line, FOUR is one stone short of it, and so on.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

# An open shape becomes the next open shape with one more stone. A wide one does so in more ways.
DEAD, ONE, OPEN_ONE, WIDE_ONE = 0, 1, 2, 3
TWO, LOOSE_TWO, OPEN_TWO, WIDE_TWO, WIDEST_TWO = 4, 5, 6, 7, 8
THREE, LOOSE_THREE, OPEN_THREE, WIDE_THREE = 9, 10, 11, 12
FOUR, OPEN_FOUR, FIVE = 13, 14, 15
SHAPES = 16

QUIET, MAKES_THREE, DOUBLE_THREE, MAKES_FOUR, FOUR_AND_MORE, FOUR_THREE, UNSTOPPABLE, WINS = range(8)
THREATS = 8

# A blend is a cell's four shapes, in no order.
BLENDS = np.array(list(combinations_with_replacement(range(SHAPES), 4)))
BLEND_SHIFT, THREAT_SHIFT = 16, 28

_EMPTY, _OWN, _BLOCKED = 0, 1, 2
_TO_X = np.array([_EMPTY, _OWN, _BLOCKED, _BLOCKED], np.int32)
_TO_O = np.array([_EMPTY, _BLOCKED, _OWN, _BLOCKED], np.int32)


def reach_of(k: int, exact: bool) -> int:
    """How far a stone matters along a line. An exact line also depends on the cell beyond its end."""
    return k if exact else k - 1


@cache
def line_table(k: int, exact: bool) -> NDArray[np.uint8]:
    """X's shape plus 16 times O's, by a cell's neighbours in line: 2 bits each, for empty, X, O or edge."""
    shapes = _one_sided_shapes(k, exact)
    for_x = for_o = np.zeros(1, np.int32)
    for place in range(2 * reach_of(k, exact)):
        for_x = np.add.outer(3**place * _TO_X, for_x).ravel()
        for_o = np.add.outer(3**place * _TO_O, for_o).ravel()
    return (shapes[for_x] + SHAPES * shapes[for_o]).astype(np.uint8)


@cache
def outlook_table() -> NDArray[np.int32]:
    """By four shapes of 4 bits: a cell's outlook, which is those bits, their blend and their threat."""
    packed = np.arange(SHAPES**4)
    ordered = np.sort(packed[:, None] >> np.arange(0, 16, 4) & 15, axis=1)
    digits = SHAPES ** np.arange(3, -1, -1)
    blend = np.searchsorted(BLENDS @ digits, ordered @ digits)
    best, second = ordered[:, 3], ordered[:, 2]
    threats = {
        WINS: best == FIVE,
        UNSTOPPABLE: (best == OPEN_FOUR) | (second == FOUR),
        FOUR_THREE: (best == FOUR) & (second >= OPEN_THREE),
        FOUR_AND_MORE: (best == FOUR) & (second >= THREE),
        MAKES_FOUR: best == FOUR,
        DOUBLE_THREE: second >= OPEN_THREE,
        MAKES_THREE: best >= OPEN_THREE,
    }
    threat = np.select(list(threats.values()), list(threats), QUIET)
    outlooks: NDArray[np.int32] = (packed | blend << BLEND_SHIFT | threat << THREAT_SHIFT).astype(np.int32)
    return outlooks


def _one_sided_shapes(k: int, exact: bool) -> NDArray[np.uint8]:
    """The shape through an own stone, by its neighbours as a number in base 3."""
    reach = reach_of(k, exact)
    powers = 3 ** np.arange(2 * reach)
    lines = np.arange(3 ** (2 * reach))
    cells = lines[:, None] // powers % 3
    own, empty = cells == _OWN, cells == _EMPTY
    run = 1 + own[:, reach:].cumprod(axis=1).sum(axis=1) + own[:, reach - 1 :: -1].cumprod(axis=1).sum(axis=1)
    shapes = np.where(run == k if exact else run >= k, FIVE, DEAD).astype(np.uint8)
    with_one_more = lines[:, None] + powers * empty

    def derive(lowest: int, highest: int, by_ways: dict[int, int]) -> None:
        """Names the lines still unnamed by how many cells would turn them into a shape of this range."""
        unnamed, made = shapes == DEAD, shapes[with_one_more]
        ways = (empty & (made >= lowest) & (made <= highest)).sum(axis=1)
        for least, shape in by_ways.items():
            shapes[unnamed & (ways >= least)] = shape

    derive(FIVE, FIVE, {1: FOUR, 2: OPEN_FOUR})
    derive(OPEN_FOUR, OPEN_FOUR, {1: OPEN_THREE, 2: WIDE_THREE})
    derive(FOUR, FOUR, {1: THREE, 3: LOOSE_THREE})
    derive(OPEN_THREE, WIDE_THREE, {1: OPEN_TWO, 3: WIDE_TWO, 4: WIDEST_TWO})
    derive(THREE, LOOSE_THREE, {1: TWO, 4: LOOSE_TWO})
    derive(OPEN_TWO, WIDEST_TWO, {1: OPEN_ONE, 5: WIDE_ONE})
    derive(TWO, LOOSE_TWO, {1: ONE})
    return shapes

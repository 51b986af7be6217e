"""What a stone on an empty cell would make: a shape in each direction, and a threat from the four together.

All tables are derived from the one rule of what wins. The names are those of five in a row; with a shorter
line, FIVE is the winning line, FOUR is one stone short of it, and so on.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

# An open shape becomes the next open shape with one more stone. A wide one does so in more ways.
DEAD, ONE = 0, 1
TWO, LOOSE_TWO, OPEN_TWO, WIDE_TWO, WIDEST_TWO = 2, 3, 4, 5, 6
THREE, LOOSE_THREE, OPEN_THREE, WIDE_THREE = 7, 8, 9, 10
FOUR, OPEN_FOUR, FIVE = 11, 12, 13
FOUL = 14  # X's in Renju: six or more, or two fours on the line
SHAPES = 16  # that 4 bits have room for

QUIET, MAKES_THREE, DOUBLE_THREE, MAKES_FOUR, FOUR_AND_MORE, FOUR_THREE, UNSTOPPABLE, WINS = range(8)
THREATS = 8
# A cell's standing for X in Renju. Only the board tells whether the two threes of a suspect are real.
FAIR, FIVE_FIRST, SUSPECT, FORBIDDEN = range(4)

# A blend is a cell's four shapes, in no order.
BLENDS = np.array(list(combinations_with_replacement(range(SHAPES), 4)))
# A facet is a cell as one line sees it: its shape along that line, and its two best shapes across it.
FACETS = SHAPES**3
# An outlook is a cell's four shapes, its promise as a move for this side and for the other, and its threat.
ATTACK_SHIFT, DEFENCE_SHIFT, THREAT_SHIFT, MOST_PROMISE = 16, 22, 28, 63

_EMPTY, _OWN, _BLOCKED = 0, 1, 2
_TO_X = np.array([_EMPTY, _OWN, _BLOCKED, _BLOCKED], np.int32)
_TO_O = np.array([_EMPTY, _BLOCKED, _OWN, _BLOCKED], np.int32)


def reach_of(k: int, exact: bool) -> int:
    """How far a stone matters along a line. An exact line also depends on the cell beyond its end."""
    return k if exact else k - 1


@cache
def line_table(k: int, exact: bool, renju: bool = False) -> NDArray[np.uint8]:
    """X's shape plus 16 times O's, by a cell's neighbours in line: 2 bits each, for empty, X, O or edge."""
    reach = reach_of(k, exact or renju)
    o_shapes = _one_sided_shapes(k, reach, exact, False)
    x_shapes = _one_sided_shapes(k, reach, True, True) if renju else o_shapes
    for_x = for_o = np.zeros(1, np.int32)
    for place in range(2 * reach):
        for_x = np.add.outer(3**place * _TO_X, for_x).ravel()
        for_o = np.add.outer(3**place * _TO_O, for_o).ravel()
    return (x_shapes[for_x] + SHAPES * o_shapes[for_o]).astype(np.uint8)


def _four_shapes() -> NDArray[np.int64]:
    return np.arange(SHAPES**4)[:, None] >> np.arange(0, 16, 4) & 15


@cache
def blend_table() -> NDArray[np.uint16]:
    """By four shapes of 4 bits, as are the next tables."""
    digits = SHAPES ** np.arange(3, -1, -1)
    return np.searchsorted(BLENDS @ digits, np.sort(_four_shapes(), axis=1) @ digits).astype(np.uint16)


@cache
def facet_table() -> NDArray[np.uint16]:
    """And by direction."""
    along = _four_shapes()
    _, third, second, best = np.split(np.sort(along, axis=1), 4, axis=1)
    across = np.where(along == best, second, best) * SHAPES + np.where(along >= second, third, second)
    facets: NDArray[np.uint16] = (along * SHAPES**2 + across).astype(np.uint16)
    return facets


@cache
def standing_table() -> NDArray[np.uint8]:
    each = _four_shapes()
    fours = np.isin(each, (FOUR, OPEN_FOUR)).sum(axis=1)
    standings = {
        FIVE_FIRST: (each == FIVE).any(axis=1),
        FORBIDDEN: (each == FOUL).any(axis=1) | (fours > 1),
        SUSPECT: np.isin(each, (OPEN_THREE, WIDE_THREE)).sum(axis=1) > 1,
    }
    return np.select(list(standings.values()), list(standings), FAIR).astype(np.uint8)


@cache
def threat_table(bound: bool = False) -> NDArray[np.int64]:
    """For a side that is `bound` by Renju, a cell in doubt proves nothing, but is still among the threats.

    So is a forbidden one, which one stone of O's may make fair.
    """
    second, best = np.sort(_four_shapes(), axis=1)[:, 2:].T
    if bound:
        standing, slight = standing_table(), np.where(best >= FOUR, MAKES_FOUR, MAKES_THREE)
        return np.select([standing == FAIR, standing == FIVE_FIRST], [threat_table(), WINS], slight)
    threats = {
        WINS: best == FIVE,
        UNSTOPPABLE: (best == OPEN_FOUR) | (second == FOUR),
        FOUR_THREE: (best == FOUR) & (second >= OPEN_THREE),
        FOUR_AND_MORE: (best == FOUR) & (second >= THREE),
        MAKES_FOUR: best == FOUR,
        DOUBLE_THREE: second >= OPEN_THREE,
        MAKES_THREE: best >= OPEN_THREE,
    }
    return np.select(list(threats.values()), list(threats), QUIET)


def outlook_table(attack: NDArray[np.int32], defence: NDArray[np.int32], bound: bool) -> NDArray[np.int64]:
    """From the promises by blend. A taken cell, which has no shapes, has none."""
    promises = attack << ATTACK_SHIFT | defence << DEFENCE_SHIFT
    outlooks: NDArray[np.int64] = np.arange(SHAPES**4) | threat_table(bound) << THREAT_SHIFT
    outlooks[1:] |= promises[blend_table()[1:]]
    return outlooks


def _one_sided_shapes(k: int, reach: int, exact: bool, fouls: bool) -> NDArray[np.uint8]:
    """The shape through an own stone, by its neighbours as a number in base 3."""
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
    if fouls:
        shapes[(run > k) | ((shapes == OPEN_FOUR) & (run < k - 1))] = FOUL
    derive(OPEN_FOUR, OPEN_FOUR, {1: OPEN_THREE, 2: WIDE_THREE})
    derive(FOUR, FOUR, {1: THREE, 3: LOOSE_THREE})
    derive(OPEN_THREE, WIDE_THREE, {1: OPEN_TWO, 3: WIDE_TWO, 4: WIDEST_TWO})
    derive(THREE, LOOSE_THREE, {1: TWO, 4: LOOSE_TWO})
    derive(TWO, WIDEST_TWO, {1: ONE})
    return shapes

"""What a position is worth to its mover, from -1 to 1, by counting the lines that are still open."""

from functools import lru_cache
from math import tanh
from operator import mul
from typing import NamedTuple

from duelhall_server.games.party.bots.bitboards import CACHED, GEOMETRY, Position

Weights = dict[int, tuple[float, ...]]  # by size, one for each of `features`
INNER_FEATURES = 6  # the last ones, which count only as far as a shrink is likely
FITTED_RATE = 0.35

# Printed by benchmarks/party_fit.py.
# fmt: off
WEIGHTS: Weights = {
    3: (0.037, 0.052, 0.097, 0.0, -0.082, -0.064, 0.0, -0.981, 0.255, 0.127, -0.259, -0.099,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    4: (-0.006, 0.012, 0.006, 0.011, -0.022, -0.013, 0.005, -0.469, 0.206, 0.124, -0.191, -0.076,
        0.07, 0.04, 0.017, -0.064, -0.03, -0.012),
    5: (0.013, 0.014, -0.061, 0.0, 0.096, 0.008, -0.006, -0.062, 0.155, 0.065, -0.15, -0.057,
        0.157, 0.095, 0.029, -0.158, -0.053, -0.015),
}
# fmt: on


class Profile(NamedTuple):
    """One side's lines as sets of bits, by the number of its marks that they lack."""

    whole: int
    short_1: int
    short_2: int
    short_3: int
    untouched: int
    inner_whole: int
    inner_short_1: int
    inner_short_2: int
    inner_untouched: int
    winning_cells: int  # whoever holds them


@lru_cache(maxsize=CACHED)
def profile(size: int, marks: int) -> Profile:
    geometry = GEOMETRY[size]
    outer, inner, winning_cells = [0] * (size + 1), [0] * size, 0
    for number, line in enumerate(geometry.lines):
        lacking = (line & ~marks).bit_count()
        outer[lacking] |= 1 << number
        if lacking == 1:
            winning_cells |= line & ~marks
    for number, line in enumerate(geometry.inner_lines):
        inner[(line & ~marks).bit_count()] |= 1 << number
    short_3 = outer[3] if size > 3 else 0
    return Profile(
        outer[0],
        outer[1],
        outer[2],
        short_3,
        outer[-1],
        inner[0],
        inner[1],
        inner[2],
        inner[-1],
        winning_cells,
    )


def settled_value(position: Position) -> float | None:
    """The value of a game that is over, or that the mover wins with one mark."""
    size, my_marks, their_marks, _, _ = position
    mine, theirs = profile(size, my_marks), profile(size, their_marks)
    if theirs.whole:
        return 0.0 if mine.whole else -1.0
    if mine.whole or mine.winning_cells & ~their_marks:
        return 1.0
    return 0.0 if my_marks | their_marks == GEOMETRY[size].full else None


def features(position: Position) -> tuple[int, ...]:
    size, my_marks, their_marks, my_bombs, their_bombs = position
    mine, theirs = profile(size, my_marks), profile(size, their_marks)
    open_to_me, open_to_them = theirs.untouched, mine.untouched
    threats = (theirs.winning_cells & ~my_marks).bit_count()
    return (
        1,
        (mine.short_2 & open_to_me).bit_count() > 1 and not threats,
        (mine.short_2 & open_to_me).bit_count(),
        (mine.short_3 & open_to_me).bit_count(),
        threats,
        (theirs.short_2 & open_to_them).bit_count(),
        (theirs.short_3 & open_to_them).bit_count(),
        threats > 1 and not my_bombs,
        my_bombs > 0,
        my_bombs > 1,
        their_bombs > 0,
        their_bombs > 1,
        mine.inner_whole.bit_count(),
        (mine.inner_short_1 & theirs.inner_untouched).bit_count(),
        (mine.inner_short_2 & theirs.inner_untouched).bit_count(),
        theirs.inner_whole.bit_count(),
        (theirs.inner_short_1 & mine.inner_untouched).bit_count(),
        (theirs.inner_short_2 & mine.inner_untouched).bit_count(),
    )


def weights_at(event_rate: float, fitted: Weights = WEIGHTS) -> Weights:
    scale = event_rate / FITTED_RATE
    return {
        size: (*row[:-INNER_FEATURES], *(weight * scale for weight in row[-INNER_FEATURES:]))
        for size, row in fitted.items()
    }


def evaluate(position: Position, weights: Weights) -> float:
    return tanh(sum(map(mul, weights[position[0]], features(position))))

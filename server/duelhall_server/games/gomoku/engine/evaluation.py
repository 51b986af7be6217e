"""What a position is worth to the side that is to move.

A network with one hidden layer. Its inputs are how many cells have each blend of shapes for each side, less
the same on an empty board, so a stone changes only a few dozen of them. A blend's row of weights has two
halves: one counts when its side is to move, the other when it waits.
"""

from duelhall_server.games.gomoku.engine.board import at_least, blend_of
from duelhall_server.games.gomoku.engine.layout import UNITS, Engine
from duelhall_server.games.gomoku.engine.native import add_difference, entry, inlined
from duelhall_server.games.gomoku.engine.shapes import (
    DOUBLE_THREE,
    FOUR_THREE,
    MAKES_FOUR,
    UNSTOPPABLE,
    WINS,
)
from duelhall_server.games.gomoku.thought import WIN

FINENESS = 4  # weights are this much finer than scores
MOST_ESTIMATE = 3000


@entry
def update_sums(e: Engine) -> None:
    """Brings the hidden layer up to the last stone. The threat search does without, so `place` leaves it."""
    ply = e.ply
    for unit in range(2 * UNITS):
        e.sums[ply, 0, unit], e.sums[ply, 1, unit] = e.sums[ply - 1, 0, unit], e.sums[ply - 1, 1, unit]
    for change in range(e.change_count[ply]):
        add_difference(
            e.sums[ply, e.changes[ply, change, 0] >> 10 & 1],
            e.blend_units[blend_of(e.changes[ply, change, 2])],
            e.blend_units[blend_of(e.changes[ply, change, 1])],
        )


@entry
def estimate(e: Engine) -> int:
    """The first half of the hidden units speak for the mover, and the second half against."""
    total = 0
    for unit in range(UNITS):
        inputs = e.sums[e.ply, e.mover, unit] + e.sums[e.ply, 1 - e.mover & 1, UNITS + unit]
        activity = max(0, inputs + e.unit_biases[unit])
        total += activity if unit < UNITS // 2 else -activity
    return max(-MOST_ESTIMATE, min(MOST_ESTIMATE, total // FINENESS))


@inlined
def verdict(e: Engine) -> int:
    """A win or a loss that the tallies alone prove, or 0."""
    me, win = e.mover, WIN - int(e.ply)
    if at_least(e, me, WINS):
        return win - 1
    if at_least(e, 1 - me, WINS):
        return 2 - win if at_least(e, 1 - me, WINS) > 1 else 0
    if at_least(e, me, UNSTOPPABLE):
        return win - 3
    if not at_least(e, 1 - me, MAKES_FOUR):  # so no answer to a threat can be a threat of five
        doubles = at_least(e, me, DOUBLE_THREE) & 1023
        if doubles or at_least(e, me, FOUR_THREE):
            return win - 5
    return 0


@entry
def make_root(e: Engine) -> None:
    """Makes ply 1 the new ply 0."""
    e.ply = 0
    e.played[0], e.played[1] = e.played[1], e.played[2]
    for side in range(2):
        e.tallies[0, side] = e.tallies[1, side]
        for unit in range(2 * UNITS):
            e.sums[0, side, unit] = e.sums[1, side, unit]
    for word in range(len(e.fours[0])):
        e.fours[0, word] = e.fours[1, word]
    for edge in range(4):
        e.box[0, edge] = e.box[1, edge]

"""What a position is worth to the side that is to move.

A small network. Each row, column and diagonal has its own units, which sum the weights of its cells' facets,
less the same on an empty board. So a unit can tell that two good cells lie in one line. The units'
activities, summed over all lines, go through a second layer. There is a set of sums for each side to move.
"""

from duelhall_server.games.gomoku.engine import shapes
from duelhall_server.games.gomoku.engine.board import SLOT, SLOT_BITS, at_least, net_of
from duelhall_server.games.gomoku.engine.fouls import has_real_four_three, is_bound, is_forbidden
from duelhall_server.games.gomoku.engine.lanes import add_to, larger, load, store, total, widened
from duelhall_server.games.gomoku.engine.layout import CELLS, HIDDEN, UNITS, Engine
from duelhall_server.games.gomoku.engine.moves import forced_cell
from duelhall_server.games.gomoku.engine.native import entry, inlined
from duelhall_server.games.gomoku.thought import WIN

FINENESS = 10  # the bits by which the second layer's weights are finer than its inputs
MOST_ESTIMATE = 3000
_EIGHT_LINES = 8 * UNITS


@entry
def update_sums(e: Engine, mover: int) -> None:
    """Brings one set of sums up to the last stone. It is dear, so `place` leaves it to those who need it."""
    ply, sums, weights, net = e.ply, e.sums, e.facet_units, net_of(e, mover)
    for line in range(0, 6 * e.size - 2, 8):
        store(sums, (ply, mover, line), load(sums, (ply - 1, mover, line), _EIGHT_LINES))
    for change in range(e.change_count[ply]):
        before = e.changes[ply, change & 127]
        slot, old = before & SLOT, before >> SLOT_BITS & 0xFFFF
        role, new = slot >> 10 ^ mover, e.outlooks[slot] & 0xFFFF
        for direction in range(4):
            units = (ply, mover, e.lines_through[slot & CELLS - 1, direction])
            gained = load(weights, (net, role, e.facet_table[new, direction]), UNITS)
            lost = load(weights, (net, role, e.facet_table[old, direction]), UNITS)
            add_to(sums, units, gained - lost)


@entry
def estimate(e: Engine) -> int:
    ply, me, sums, net = e.ply, e.mover, e.sums, net_of(e, e.mover)
    at_rest = larger(load(e.unit_biases, (net,), UNITS), 0) * 4
    pooled = widened(at_rest * 0)
    for first in range(0, 6 * e.size - 2, 4):  # four lines at a time still fit 16 bits
        four = at_rest * -1
        for line in range(4):
            four = four + larger(load(sums, (ply, me, first + line), UNITS), 0)
        pooled = pooled + widened(four)
    store(e.pooled, (0,), pooled)
    hidden = load(e.hidden_biases, (net,), HIDDEN)
    for unit in range(UNITS):
        hidden = hidden + load(e.hidden_weights, (net, unit), HIDDEN) * e.pooled[unit]
    score: int = total((larger(hidden, 0) >> FINENESS) * load(e.score_weights, (net,), HIDDEN)) >> FINENESS
    return max(-MOST_ESTIMATE, min(MOST_ESTIMATE, score))


@inlined
def verdict(e: Engine) -> int:
    """A win or a loss that the tallies prove, or 0."""
    me, win = e.mover, WIN - int(e.ply)
    if at_least(e, me, shapes.WINS):
        return win - 1
    if at_least(e, 1 - me, shapes.WINS):
        lost = at_least(e, 1 - me, shapes.WINS) > 1 or (is_bound(e) and is_forbidden(e, forced_cell(e)))
        return 2 - win if lost else 0
    if at_least(e, me, shapes.UNSTOPPABLE):
        return win - 3
    if not at_least(e, 1 - me, shapes.MAKES_FOUR):  # so no answer to a threat can be a threat of five
        doubles = at_least(e, me, shapes.DOUBLE_THREE) & 1023
        if doubles or (at_least(e, me, shapes.FOUR_THREE) and (not is_bound(e) or has_real_four_three(e))):
            return win - 5
    return 0


@entry
def make_root(e: Engine) -> None:
    """Makes ply 1 the new ply 0."""
    for side in range(2):
        update_sums(e, side)
    e.ply = 0
    e.played[0], e.played[1] = e.played[1], e.played[2]
    for side in range(2):
        e.tallies[0, side] = e.tallies[1, side]
        for line in range(6 * e.size - 2):
            store(e.sums, (0, side, line), load(e.sums, (1, side, line), UNITS))
    for word in range(len(e.fours[0])):
        e.fours[0, word] = e.fours[1, word]
    for edge in range(4):
        e.box[0, edge] = e.box[1, edge]

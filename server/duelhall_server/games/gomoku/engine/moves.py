"""Which moves are worth trying, and in what order. A listed move is its priority * CELLS + its cell."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from duelhall_server.games.gomoku.engine.board import (
    SLOT,
    at_least,
    line_of,
    list_fours,
    net_of,
    place_in_line,
    shapes_in_line,
    threat_at,
)
from duelhall_server.games.gomoku.engine.fouls import drop_forbidden, is_bound
from duelhall_server.games.gomoku.engine.lanes import (
    bits_above,
    greatest,
    larger,
    load,
    store,
    total,
    widened,
)
from duelhall_server.games.gomoku.engine.layout import CELLS, PLY, PRIORITY_SHIFT, STRIDE, UNITS, Engine
from duelhall_server.games.gomoku.engine.native import entry, inlined, inner
from duelhall_server.games.gomoku.engine.shapes import (
    ATTACK_SHIFT,
    DEFENCE_SHIFT,
    MAKES_FOUR,
    MOST_PROMISE,
    THREAT_SHIFT,
    THREATS,
    UNSTOPPABLE,
    WINS,
)

ANY_PROMISE = 2 * MOST_PROMISE + 1
ABOVE_ALL = (1 << 31) - 1
EXHAUSTED = -ABOVE_ALL
MOST_HISTORY, HISTORY_SHIFT = 1024, 4


@inlined
def forced_cell(e: Engine) -> int:
    """Where the opponent would complete a line."""
    list_fours(e, 1 - e.mover, WINS)
    return int(e.scratch[0])


@inlined
def _allowed(e: Engine, count: int) -> int:
    return drop_forbidden(e, count) if is_bound(e) else count


@inner
def _promise(e: Engine, cell: int) -> int:
    """Rough odds that a move is best, from nothing but what it makes and spoils."""
    slot = (e.mover * CELLS + cell) & SLOT
    mine, theirs = e.outlooks[slot], e.outlooks[slot ^ CELLS]
    promise: int = (mine >> ATTACK_SHIFT & MOST_PROMISE) + (theirs >> DEFENCE_SHIFT & MOST_PROMISE)
    return promise


@entry
def rank_moves(e: Engine, count: int) -> None:
    """Gives listed moves their priority, which also knows their lines' units and the last two moves."""
    ply, me, net = e.ply, e.mover, net_of(e, e.mover)
    defending = 1 if at_least(e, 1 - me, UNSTOPPABLE) else 0
    my_last, their_last = e.played[ply], e.played[ply + 1]
    for index in range(count):
        cell = e.moves[ply, index] & CELLS - 1
        slot = (me * CELLS + cell) & SLOT
        mine, theirs = e.outlooks[slot], e.outlooks[slot ^ CELLS]
        by_lines = widened(load(e.unit_biases, (0,), UNITS) * 0)
        for direction in range(4):
            pair = (mine >> 4 * direction & 15) << 4 | theirs >> 4 * direction & 15
            units = larger(load(e.sums, (ply, me, e.lines_through[cell, direction]), UNITS), 0)
            weights = load(e.unit_priority, (net, defending, pair), UNITS)
            by_lines = by_lines + widened(units) * widened(weights)
        to_mine = e.relations[(CELLS + cell - my_last) & SLOT] * THREATS + (mine >> THREAT_SHIFT & 7)
        to_theirs = e.relations[(CELLS + cell - their_last) & SLOT] * THREATS + (theirs >> THREAT_SHIFT & 7)
        priority = (
            (total(by_lines) >> PRIORITY_SHIFT)
            + e.blend_priority[net, defending, 0, e.blend_table[mine & 0xFFFF]]
            + e.blend_priority[net, defending, 1, e.blend_table[theirs & 0xFFFF]]
            + e.relation_priority[net, defending, 0, to_mine]
            + e.relation_priority[net, defending, 1, to_theirs]
            + (e.history[slot] >> HISTORY_SHIFT)
        )
        e.moves[ply, index] = priority * CELLS + cell


@inner
def _defuses(e: Engine, cell: int, danger: int) -> bool:
    """Whether the mover's stone on `cell` leaves the opponent's `danger` less than unstoppable."""
    if cell == danger:
        return True
    them = 1 - e.mover
    for direction in range(4):
        if line_of(cell, direction) == line_of(danger, direction):
            line = e.lines[direction, line_of(cell, direction)]
            line |= (e.mover + 1) << 2 * place_in_line(cell, direction)
            shape = shapes_in_line(e, line, place_in_line(danger, direction), e.reach) >> 4 * them & 15
            across = e.outlooks[them * CELLS + danger] & 0xFFFF & ~(15 << 4 * direction)
            outlook = e.outlook_table[net_of(e, them) << 16 | across | shape << 4 * direction]
            return bool(outlook >> THREAT_SHIFT < UNSTOPPABLE)
    return False


@inner
def _list_defences(e: Engine) -> int:
    """Against an open three: the cells that stop it, which are among the opponent's fours, and own fours."""
    me, count = e.mover, 0
    theirs = list_fours(e, 1 - me, MAKES_FOUR)
    for index in range(theirs):
        cell = e.scratch[index]
        stops_all = threat_at(e, me, cell) < MAKES_FOUR
        for other in range(theirs):
            if stops_all and threat_at(e, 1 - me, e.scratch[other]) == UNSTOPPABLE:
                stops_all = _defuses(e, cell, e.scratch[other])
        if stops_all:
            e.moves[e.ply, count] = _promise(e, cell) * CELLS + cell
            count += 1
    for index in range(list_fours(e, me, MAKES_FOUR)):
        e.moves[e.ply, count] = _promise(e, e.scratch[index]) * CELLS + e.scratch[index]
        count += 1
    return count


@entry
def list_moves(e: Engine, least_threat: int, below: int) -> int:
    """Fills this ply's `moves`, by promise, and counts them. Under threat it lists all the defences."""
    if at_least(e, 1 - e.mover, UNSTOPPABLE):
        return _allowed(e, _list_defences(e))
    ply, count = e.ply, 0
    for row in range(e.box[ply, 0], e.box[ply, 1] + 1):
        for cell in range(row * STRIDE + e.box[ply, 2], row * STRIDE + e.box[ply, 3] + 1):
            if threat_at(e, e.mover, cell) >= least_threat and not e.taken[cell & CELLS - 1]:
                promise = _promise(e, cell)
                e.moves[ply, count] = promise * CELLS + cell
                count += promise < below
    return _allowed(e, count)


@entry
def best_promise(e: Engine) -> int:
    """Also leaves each cell's in `promises`, for `list_promising`."""
    mine, theirs = e.mover * CELLS, (1 - e.mover) * CELLS
    best = load(e.promises, (0,), STRIDE) * 0
    for row in range(e.box[e.ply, 0], e.box[e.ply, 1] + 1):
        attack = load(e.outlooks, (mine + row * STRIDE,), STRIDE) >> ATTACK_SHIFT & MOST_PROMISE
        both = attack + (load(e.outlooks, (theirs + row * STRIDE,), STRIDE) >> DEFENCE_SHIFT & MOST_PROMISE)
        store(e.promises, (row,), both)
        best = larger(best, both)
    return int(greatest(best))


@entry
def list_promising(e: Engine, least: int) -> int:
    """The moves that `list_moves` leaves out when given `least` as its limit. It must be 1 or more."""
    ply, count = e.ply, 0
    columns = (2 << e.box[ply, 3]) - (1 << e.box[ply, 2])
    for row in range(e.box[ply, 0], e.box[ply, 1] + 1):
        bits = bits_above(load(e.promises, (row,), STRIDE), least - 1) & columns
        while bits:
            e.moves[ply, count & 511] = row * STRIDE + trailing_zeros(bits)
            bits &= bits - 1
            count += 1
    return _allowed(e, count)


@inner
def next_move(e: Engine, count: int, previous: int) -> int:
    """The best listed move below `previous`. Most nodes try so few that sorting would not pay."""
    best = np.int32(EXHAUSTED)
    for index in range(count):
        move = e.moves[e.ply, index]
        best = max(best, move if move < np.int32(previous) else np.int32(EXHAUSTED))
    return int(best)


@inlined
def promote(e: Engine, count: int, cell: int, bonus: int) -> None:
    for index in range(count):
        e.moves[e.ply, index] += bonus * CELLS if e.moves[e.ply, index] & CELLS - 1 == cell else 0


@inlined
def refutation(e: Engine) -> int:
    """The cell that last refuted the opponent's move, elsewhere in the tree."""
    return int(e.refutations[e.mover * CELLS + e.played[e.ply + 1]])


@inner
def learn_from_cutoff(e: Engine, count: int, refuting: int, depth: int) -> None:
    """Raises the history of a listed move that refuted the last, and lowers that of those tried before it."""
    e.refutations[e.mover * CELLS + e.played[e.ply + 1]] = refuting % CELLS
    amount, move = min(MOST_HISTORY // 2, 2 * max(depth, PLY)), ABOVE_ALL
    while move > refuting:
        move = next_move(e, count, move)
        slot = e.mover * CELLS + move % CELLS
        change = amount if move == refuting else -amount
        e.history[slot] += change - e.history[slot] * amount // MOST_HISTORY

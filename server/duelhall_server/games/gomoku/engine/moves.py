"""Which moves are worth trying, and in what order. A listed move is its priority * CELLS + its cell."""

import numpy as np

from duelhall_server.games.gomoku.engine.board import (
    at_least,
    blend_of,
    line_of,
    list_fours,
    place_in_line,
    shapes_in_line,
    threat_at,
)
from duelhall_server.games.gomoku.engine.layout import CELLS, PLY, STRIDE, Engine
from duelhall_server.games.gomoku.engine.native import entry, inlined, inner
from duelhall_server.games.gomoku.engine.shapes import (
    MAKES_FOUR,
    THREAT_SHIFT,
    THREATS,
    UNSTOPPABLE,
    WINS,
)

ABOVE_ALL = (1 << 31) - 1
EXHAUSTED = -ABOVE_ALL
MOST_HISTORY, HISTORY_SHIFT = 1024, 4


@inlined
def forced_cell(e: Engine) -> int:
    """Where the opponent would complete a line."""
    list_fours(e, 1 - e.mover, WINS)
    return int(e.scratch[0])


@inlined
def _listed(e: Engine, cell: int, defending: int) -> int:
    """The fitted odds that a move is best: from what it makes and spoils, and how it lies to the last two."""
    slot = (e.mover * CELLS + cell) & 2 * CELLS - 1
    mine, theirs = e.outlooks[slot], e.outlooks[slot ^ CELLS]
    to_mine = e.relations[(CELLS + cell - e.played[e.ply]) & 2 * CELLS - 1]
    to_theirs = e.relations[(CELLS + cell - e.played[e.ply + 1]) & 2 * CELLS - 1]
    priority: int = (
        e.blend_priority[defending, 0, blend_of(mine)]
        + e.blend_priority[defending, 1, blend_of(theirs)]
        + e.relation_priority[defending, 0, to_mine * THREATS + (mine >> THREAT_SHIFT & 7)]
        + e.relation_priority[defending, 1, to_theirs * THREATS + (theirs >> THREAT_SHIFT & 7)]
        + (e.history[slot] >> HISTORY_SHIFT)
    )
    return priority * CELLS + cell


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
            shape = shapes_in_line(e, line, place_in_line(danger, direction)) >> 4 * them & 15
            shapes = (
                e.outlooks[them * CELLS + danger] & 0xFFFF & ~(15 << 4 * direction) | shape << 4 * direction
            )
            return bool(e.outlook_table[shapes] >> THREAT_SHIFT < UNSTOPPABLE)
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
            e.moves[e.ply, count] = _listed(e, cell, 1)
            count += 1
    for index in range(list_fours(e, me, MAKES_FOUR)):
        e.moves[e.ply, count] = _listed(e, e.scratch[index], 1)
        count += 1
    return count


@entry
def list_moves(e: Engine, least_threat: int) -> int:
    """Fills this ply's `moves` and counts them. Under threat, it lists the defences whatever they make."""
    if at_least(e, 1 - e.mover, UNSTOPPABLE):
        return _list_defences(e)
    ply, count = e.ply, 0
    for row in range(e.box[ply, 0], e.box[ply, 1] + 1):
        for cell in range(row * STRIDE + e.box[ply, 2], row * STRIDE + e.box[ply, 3] + 1):
            e.moves[ply, count & 511] = _listed(e, cell, 0)
            count += (e.taken[cell & CELLS - 1] == 0) & (threat_at(e, e.mover, cell) >= least_threat)
    return count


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
        e.history[slot] += (amount if move == refuting else -amount) - e.history[
            slot
        ] * amount // MOST_HISTORY

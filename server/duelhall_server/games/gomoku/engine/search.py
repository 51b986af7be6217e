"""Principal variation search. Likely moves are read deeply, and unlikely ones only if they surprise."""

import math

from duelhall_server.games.gomoku.engine.board import at_least, lift, place
from duelhall_server.games.gomoku.engine.evaluation import estimate, update_sums, verdict
from duelhall_server.games.gomoku.engine.layout import CELLS, MOST_PLIES, NAT, NO_CELL, PLY, Engine
from duelhall_server.games.gomoku.engine.memory import (
    AGE_AND_BOUND,
    AT_LEAST,
    AT_MOST,
    DEPTH,
    MOVE,
    NOT_FOUND,
    find,
    recalled_score,
    remember,
)
from duelhall_server.games.gomoku.engine.moves import (
    ABOVE_ALL,
    EXHAUSTED,
    forced_cell,
    list_moves,
    next_move,
    promote,
)
from duelhall_server.games.gomoku.engine.native import entry, inlined
from duelhall_server.games.gomoku.engine.shapes import QUIET, UNSTOPPABLE, WINS
from duelhall_server.games.gomoku.engine.threats import win_by_fours
from duelhall_server.games.gomoku.thought import PROVEN, WIN

MOST_HISTORY = 1024
FIRST = 1000 * NAT


@inlined
def _credit(e: Engine, cell: int, amount: int) -> None:
    """Moves a cell's history, the less the nearer it is to its bound."""
    slot = e.mover * CELLS + cell
    e.history[slot] += amount - e.history[slot] * abs(amount) // MOST_HISTORY


@entry
def search(e: Engine, alpha: int, beta: int, depth: int) -> int:
    """The mover's score. Meaningless once `node_limit` is reached; the root keeps its best move so far."""
    me, ply, principal = e.mover, e.ply, beta - alpha > 1
    if ply > 0:
        proven = verdict(e)
        if proven or e.empty == 0:
            return proven
        if alpha >= WIN - ply - 3:  # a quicker win is known
            return alpha
        update_sums(e)
        if ply >= MOST_PLIES - 4:
            return estimate(e)
        if at_least(e, 1 - me, WINS):
            place(e, forced_cell(e))
            score = -search(e, -beta, -alpha, depth + e.tune[0])
            lift(e)
            return score

    defending = at_least(e, 1 - me, UNSTOPPABLE) != 0
    standing = estimate(e)
    if depth <= (-e.tune[1] if defending else 0):
        if standing >= beta:
            return standing
        proven = win_by_fours(e, e.sight, NO_CELL)
        return proven if proven else standing

    row, known = find(e), NO_CELL
    if row != NOT_FOUND:
        known, score, bound = e.table[row, MOVE], recalled_score(e, row), e.table[row, AGE_AND_BOUND]
        usable = (bound & AT_LEAST and score >= beta) or (bound & AT_MOST and score <= alpha)
        if usable and ply > 0 and (abs(score) >= PROVEN or (e.table[row, DEPTH] >= depth and not principal)):
            return score
    if not principal and not defending and abs(beta) < PROVEN:
        if standing - e.tune[2] - e.tune[3] * depth // PLY >= beta:
            return standing
        if standing + e.tune[4] + e.tune[5] * depth // PLY <= alpha:
            proven = win_by_fours(e, e.sight, NO_CELL)
            return proven if proven else standing
    if ply > 0 and row == NOT_FOUND:
        proven = win_by_fours(e, e.sight, NO_CELL)
        if proven:
            return proven
        if depth >= 4 * PLY:
            depth -= e.tune[6]

    count = list_moves(e, QUIET)
    if count == 0:
        return ply + 4 - WIN if defending else 0
    last = (me * CELLS + e.played[ply + 1]) & 2 * CELLS - 1
    promote(e, count, e.refutations[last], e.tune[7])
    likeliest = next_move(e, count, ABOVE_ALL) >> 10
    if known != NO_CELL:
        promote(e, count, known, FIRST)
    next_depth = depth - (e.tune[8] if defending else PLY)
    best, best_cell, bound, tried, move = -WIN, NO_CELL, AT_MOST, 0, ABOVE_ALL
    while best < beta:
        move = next_move(e, count, move)
        if move == EXHAUSTED:
            break
        cell, doubt = move & CELLS - 1, max(0, likeliest - (move >> 10))
        if ply == 0 and e.banned[cell]:
            continue
        # Nothing is left out while all moves so far lose, so that a proven score is a proof.
        if (
            ply > 0
            and best > -PROVEN
            and (
                tried >= e.tune[9] + e.tune[10] * depth // PLY
                or doubt > e.tune[11] + e.tune[12] * depth // PLY
            )
        ):
            break
        tried += 1
        place(e, cell)
        score = alpha + 1
        if tried > 1:
            reduction = (
                int(math.log(tried) * math.log(1 + max(depth, 0) / PLY) * e.tune[13])
                + doubt * e.tune[14] // NAT
            )
            reduction = max(0, reduction - (e.tune[15] if principal else 0))
            score = -search(e, -alpha - 1, -alpha, next_depth - reduction)
            if score > alpha and reduction > 0 and score < PROVEN:
                score = -search(e, -alpha - 1, -alpha, next_depth)
        if tried == 1 or alpha < score < beta:
            score = -search(e, -beta, -alpha, next_depth)
        lift(e)
        if e.nodes >= e.node_limit:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_cell, bound = score, cell, AT_LEAST if score >= beta else AT_LEAST | AT_MOST
            if ply == 0:
                e.best_move, e.best_score = cell, score

    if best >= beta:
        amount = min(MOST_HISTORY // 2, e.tune[16] * max(depth, PLY) // PLY)
        e.refutations[last] = best_cell
        _credit(e, best_cell, amount)
        failed = next_move(e, count, ABOVE_ALL)
        while failed > move:
            _credit(e, failed & CELLS - 1, -amount)
            failed = next_move(e, count, failed)
    remember(e, best, bound, best_cell if best_cell else known, depth)
    return best

"""Principal variation search. Likely moves are read deeply, and unlikely ones only if they surprise."""

from duelhall_server.games.gomoku.engine import pruning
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
    learn_from_cutoff,
    list_moves,
    next_move,
    promote,
    refutation,
)
from duelhall_server.games.gomoku.engine.native import entry, inner
from duelhall_server.games.gomoku.engine.shapes import QUIET, UNSTOPPABLE, WINS
from duelhall_server.games.gomoku.engine.threats import win_by_fours
from duelhall_server.games.gomoku.thought import PROVEN, WIN

FIRST = 1000 * NAT


@inner
def _leaf(e: Engine, standing: int) -> int:
    proven = win_by_fours(e, e.sight, NO_CELL)
    return proven if proven else standing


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
        if at_least(e, 1 - me, WINS):  # blocking a four costs no depth
            place(e, forced_cell(e))
            score = -search(e, -beta, -alpha, depth)
            lift(e)
            return score

    defending = at_least(e, 1 - me, UNSTOPPABLE) != 0
    standing = estimate(e)
    if depth <= (-PLY if defending else 0):
        return standing if standing >= beta else _leaf(e, standing)

    row, known = find(e), NO_CELL
    if row != NOT_FOUND:
        known, score, bound = e.table[row, MOVE], recalled_score(e, row), e.table[row, AGE_AND_BOUND]
        usable = (bound & AT_LEAST and score >= beta) or (bound & AT_MOST and score <= alpha)
        if usable and ply > 0 and (abs(score) >= PROVEN or (e.table[row, DEPTH] >= depth and not principal)):
            return score
    if not principal and not defending and abs(beta) < PROVEN:
        if standing - pruning.most_loss(depth) >= beta:
            return standing
        if standing + pruning.most_gain(depth) <= alpha:
            return _leaf(e, standing)
    if ply > 0 and row == NOT_FOUND:
        proven = win_by_fours(e, e.sight, NO_CELL)
        if proven:
            return proven
        if depth >= 4 * PLY:  # no earlier pass cared for this position, and its moves are not ordered
            depth -= PLY

    count = list_moves(e, QUIET)
    if count == 0:
        return ply + 4 - WIN if defending else 0
    promote(e, count, refutation(e), NAT)
    likeliest = next_move(e, count, ABOVE_ALL) // CELLS
    if known != NO_CELL:
        promote(e, count, known, FIRST)
    next_depth = depth - (PLY // 2 if defending else PLY)
    best, best_cell, bound, tried, move = -WIN, NO_CELL, AT_MOST, 0, ABOVE_ALL
    while best < beta:
        move = next_move(e, count, move)
        cell, doubt = move % CELLS, max(0, likeliest - move // CELLS)
        # Nothing is left out while all moves so far lose, so that a proven score is a proof.
        if move == EXHAUSTED or (ply > 0 and best > -PROVEN and pruning.is_too_late(depth, tried, doubt)):
            break
        if ply == 0 and e.banned[cell]:
            continue
        tried += 1
        place(e, cell)
        score = alpha + 1
        if tried > 1:
            reduction = pruning.reduction(depth, tried, doubt, principal)
            score = -search(e, -alpha - 1, -alpha, next_depth - reduction)
            if reduction > 0 and alpha < score < PROVEN:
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
        learn_from_cutoff(e, count, move, depth)
    remember(e, best, bound, best_cell if best_cell else known, depth)
    return best

"""Principal variation search. Likely moves are read deeply, and unlikely ones only if they surprise."""

from duelhall_server.games.gomoku.engine import memory, moves, pruning
from duelhall_server.games.gomoku.engine.board import at_least, lift, place
from duelhall_server.games.gomoku.engine.evaluation import estimate, update_sums, verdict
from duelhall_server.games.gomoku.engine.layout import CELLS, MOST_PLIES, NAT, NO_CELL, PLY, Engine
from duelhall_server.games.gomoku.engine.native import entry, inner
from duelhall_server.games.gomoku.engine.shapes import QUIET, UNSTOPPABLE, WINS
from duelhall_server.games.gomoku.engine.threats import win_by_fours
from duelhall_server.games.gomoku.thought import PROVEN, WIN

FIRST = 1000 * NAT


@inner
def _leaf(e: Engine, standing: int) -> int:
    proven = win_by_fours(e, e.sight, NO_CELL)
    return proven if proven else standing


@inner
def _list_ranked(e: Engine, least: int, known: int) -> int:
    """The moves that promise at least so much, and the one that the table knows. With 0, all."""
    count = moves.list_promising(e, least) if least else moves.list_moves(e, QUIET, moves.ANY_PROMISE)
    if least and known != NO_CELL and 0 < e.promises[known >> 5, known & 31] < least:
        e.moves[e.ply, count] = known
        count += 1
    moves.rank_moves(e, count)
    moves.promote(e, count, moves.refutation(e), pruning.REFUTATION_BONUS)
    return count


@inner
def _settles(e: Engine, row: int, alpha: int, beta: int, depth: int) -> bool:
    """Whether the table's score makes a search needless."""
    score, bound = memory.recalled_score(e, row), e.table[row, memory.AGE_AND_BOUND]
    usable = (bound & memory.AT_LEAST and score >= beta) or (bound & memory.AT_MOST and score <= alpha)
    is_deep_enough = e.table[row, memory.DEPTH] >= depth and beta - alpha == 1
    return bool(usable and (abs(score) >= PROVEN or is_deep_enough))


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
        if at_least(e, 1 - me, WINS) and ply < MOST_PLIES - 4:  # blocking a four costs no depth
            block = moves.forced_cell(e)
            if depth > -PLY:
                memory.expect(e, block)
            for side in range(2):
                update_sums(e, side)
            place(e, block)
            score = -search(e, -beta, -alpha, depth)
            lift(e)
            return score

    defending = at_least(e, 1 - me, UNSTOPPABLE) != 0
    is_leaf = depth <= (-PLY if defending else 0) or ply >= MOST_PLIES - 4
    row = memory.NOT_FOUND if is_leaf else memory.find(e)
    if ply > 0:
        if row != memory.NOT_FOUND and _settles(e, row, alpha, beta, depth):
            return memory.recalled_score(e, row)
        update_sums(e, me)
    standing = estimate(e)
    if is_leaf:
        return standing if standing >= beta else _leaf(e, standing)
    if not principal and not defending and abs(beta) < PROVEN:
        if standing - pruning.most_loss(depth) >= beta:
            return standing
        if standing + pruning.most_gain(depth) <= alpha:
            return _leaf(e, standing)
    if ply > 0 and row == memory.NOT_FOUND:
        proven = win_by_fours(e, e.sight, NO_CELL)
        if proven:
            return proven
        if depth >= 4 * PLY:  # no earlier pass cared for this position, and its moves are not ordered
            depth -= PLY

    # Ranking a move is dear, so those with little promise wait until all the others have lost.
    least = 0 if defending or ply == 0 else max(0, moves.best_promise(e) - pruning.promise_margin(depth))
    known = NO_CELL if row == memory.NOT_FOUND else e.table[row, memory.MOVE]
    count = _list_ranked(e, least, known)
    if count == 0 and not least:
        return ply + 4 - WIN if defending else 0
    if ply > 0:
        update_sums(e, 1 - me)
    likeliest = moves.next_move(e, count, moves.ABOVE_ALL) // CELLS
    if known != NO_CELL:
        moves.promote(e, count, known, FIRST)
    next_depth = depth - (PLY // 2 if defending else PLY)
    best, best_cell, bound, tried, move = -WIN, NO_CELL, memory.AT_MOST, 0, moves.ABOVE_ALL
    while best < beta:
        move = moves.next_move(e, count, move)
        if move == moves.EXHAUSTED and least and best <= -PROVEN:
            count, least = moves.list_moves(e, QUIET, least), 0
            moves.rank_moves(e, count)
            move = moves.next_move(e, count, moves.ABOVE_ALL)
        cell, doubt = move % CELLS, max(0, likeliest - move // CELLS)
        may_prune = ply > 0 and best > -PROVEN  # not while all moves lose, so that a proven score is a proof
        if move == moves.EXHAUSTED or (may_prune and pruning.is_too_late(depth, tried, doubt)):
            break
        if ply == 0 and e.banned[cell]:
            continue
        tried += 1
        reduction, ceiling = 0, beta
        if tried > 1:
            reduction, ceiling = pruning.reduction(depth, tried, doubt, principal), alpha + 1
        if next_depth - reduction > -PLY:  # or it is a leaf, which the table does not hold
            memory.expect(e, cell)
        place(e, cell)
        while True:  # one call for all three tries, since numba types the whole function again for each
            score = -search(e, -ceiling, -alpha, next_depth - reduction)
            if reduction > 0 and alpha < score < PROVEN:
                reduction = 0
            elif ceiling < beta and alpha < score < beta:
                reduction, ceiling = 0, beta
            else:
                break
        lift(e)
        if e.nodes >= e.node_limit:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_cell, bound = score, cell, memory.AT_LEAST if score >= beta else memory.EXACT
            if ply == 0:
                e.best_move, e.best_score = cell, score

    if tried == 0:  # the few cells that are left are forbidden, or all are banned
        return 0 if ply > 0 else best
    if best >= beta:
        moves.learn_from_cutoff(e, count, move, depth)
    memory.remember(e, best, bound, best_cell if best_cell else known, depth)
    return best

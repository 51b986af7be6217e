"""Proofs of a win by unbroken threats: by fours alone, and by fours and threes."""

from duelhall_server.games.gomoku.engine import memory, moves, shapes
from duelhall_server.games.gomoku.engine.board import at_least, lift, list_fours, place, threat_at
from duelhall_server.games.gomoku.engine.evaluation import verdict
from duelhall_server.games.gomoku.engine.fouls import find_trap
from duelhall_server.games.gomoku.engine.layout import CELLS, IN_LINE, MOST_PLIES, NO_CELL, Engine
from duelhall_server.games.gomoku.engine.native import entry, inner


@inner
def _list_traps(e: Engine) -> int:
    """O's fours in line with a forbidden point, on which X may have to block."""
    trap, count = find_trap(e), 0
    for index in range(0 if trap == NO_CELL else list_fours(e, 1, shapes.MAKES_FOUR)):
        e.moves[e.ply, count] = e.scratch[index]
        count += 0 < e.relations[CELLS + e.scratch[index] - trap] <= IN_LINE
    return count


@entry
def win_by_fours(e: Engine, fours: int, follows: int) -> int:
    """The score of a win by at most so many fours, or 0.

    Quick enough for every leaf, because each four must prepare another, in line with the one it `follows`.
    """
    me, ply = e.mover, e.ply
    if fours == 0 or ply >= MOST_PLIES - 3 or e.nodes >= e.node_limit:
        return 0
    count = 0
    if at_least(e, 1 - me, shapes.WINS):
        e.moves[ply, 0] = moves.forced_cell(e)
        count = 1 if threat_at(e, me, e.moves[ply, 0]) >= shapes.MAKES_FOUR else 0
    elif at_least(e, me, shapes.MAKES_FOUR if e.renju & me else shapes.FOUR_AND_MORE):
        count = _list_traps(e) if e.renju & me else 0
        for index in range(list_fours(e, me, shapes.FOUR_AND_MORE)):
            cell = e.scratch[index]
            if follows == NO_CELL or e.relations[CELLS + cell - follows] <= IN_LINE:
                e.moves[ply, count] = cell
                count += 1
    for index in range(count):
        cell = e.moves[ply, index] & CELLS - 1  # widens it too: numba caches recursion on one signature only
        place(e, cell)
        score = -verdict(e)
        if score == 0:
            place(e, moves.forced_cell(e))
            score = verdict(e)
            if score == 0:
                score = win_by_fours(e, fours - 1, cell)
            lift(e)
        lift(e)
        if score > 0:
            return score
    return 0


@entry
def wins_by_threats(e: Engine, attacker: int, threats: int) -> bool:
    """Whether so many fours and open threes win against every defence, counter-fours included.

    At the root, a proof leaves its first move in `best_move`.
    """
    attacking, ply = e.mover == attacker, e.ply
    if ply > 0 and verdict(e):
        return bool((verdict(e) > 0) == attacking)
    if ply >= MOST_PLIES - 3 or e.nodes >= e.node_limit:
        return False
    if at_least(e, 1 - e.mover, shapes.WINS):
        e.moves[ply, 0], count, cost = moves.forced_cell(e), 1, 0
    elif attacking and threats <= 0:
        return win_by_fours(e, e.sight, NO_CELL) > 0
    elif attacking or at_least(e, attacker, shapes.UNSTOPPABLE):
        row = memory.find(e) if ply > 0 else memory.NOT_FOUND
        if row != memory.NOT_FOUND and (e.table[row, memory.SCORE] or e.table[row, memory.DEPTH] >= threats):
            return bool(e.table[row, memory.SCORE])
        count, cost = moves.list_moves(e, shapes.MAKES_THREE, moves.ANY_PROMISE), 1 if attacking else 0
    else:
        return False
    move, won = moves.next_move(e, count, moves.ABOVE_ALL), not attacking
    while move != moves.EXHAUSTED and won != attacking:
        memory.expect(e, move & CELLS - 1)
        place(e, move & CELLS - 1)
        won = wins_by_threats(e, attacker, threats - cost)
        lift(e)
        if ply == 0 and won:
            e.best_move = move & CELLS - 1
        move = moves.next_move(e, count, move)
    memory.remember(e, 1 if won else 0, memory.AT_MOST, NO_CELL, threats)
    return bool(won)

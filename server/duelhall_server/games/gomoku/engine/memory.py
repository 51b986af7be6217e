"""The transposition table. Raising `least_age` empties it at no cost."""

from duelhall_server.games.gomoku.engine.lanes import prefetch
from duelhall_server.games.gomoku.engine.layout import CELLS, NO_CELL, PLY, TABLE_SIZE, Engine
from duelhall_server.games.gomoku.engine.native import entry, inlined
from duelhall_server.games.gomoku.thought import PROVEN

AGE_AND_BOUND, CHECK_LOW, CHECK_HIGH, SCORE, MOVE, DEPTH = range(6)
AT_LEAST, AT_MOST, EXACT = 1, 2, 3  # as bits: an exact score is both
NOT_FOUND = -1


@inlined
def find(e: Engine) -> int:
    """The position's row of the table, or NOT_FOUND."""
    row: int = e.key & TABLE_SIZE - 1
    if e.table[row, AGE_AND_BOUND] >> 2 < e.least_age:
        return NOT_FOUND
    same = e.table[row, CHECK_LOW] == e.key >> 32 & 0x7FFF and e.table[row, CHECK_HIGH] == e.key >> 48
    return row if same else NOT_FOUND


@entry
def known_move(e: Engine) -> int:
    row = find(e)
    return NO_CELL if row == NOT_FOUND else int(e.table[row, MOVE])


@inlined
def expect(e: Engine, cell: int) -> None:
    """Fetches the row of the position after a move, while the move is being made."""
    prefetch(e.table, ((e.key ^ e.keys[e.mover * CELLS + cell]) & TABLE_SIZE - 1,))


@inlined
def recalled_score(e: Engine, row: int) -> int:
    score: int = e.table[row, SCORE]
    if abs(score) >= PROVEN:
        score -= e.ply * (1 if score > 0 else -1)
    return score


@inlined
def remember(e: Engine, score: int, bound: int, move: int, depth: int) -> None:
    row = e.key & TABLE_SIZE - 1
    if e.table[row, DEPTH] > depth + 4 * PLY and (
        e.table[row, AGE_AND_BOUND] >> 2 == e.age or find(e) == row
    ):
        return
    if abs(score) >= PROVEN:  # counted from this position, which may come up again at another ply
        score += e.ply * (1 if score > 0 else -1)
    e.table[row, AGE_AND_BOUND] = e.age << 2 | bound
    e.table[row, CHECK_LOW] = e.key >> 32 & 0x7FFF
    e.table[row, CHECK_HIGH] = e.key >> 48
    e.table[row, SCORE] = score
    e.table[row, MOVE] = move
    e.table[row, DEPTH] = depth

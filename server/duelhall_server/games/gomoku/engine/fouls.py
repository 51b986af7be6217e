"""Renju's forbidden points. A cell's shapes settle most; only two threes need a look at the board."""

from duelhall_server.games.gomoku.engine.board import (
    STEPS,
    line_of,
    list_fours,
    place_in_line,
    shapes_in_line,
)
from duelhall_server.games.gomoku.engine.layout import CELLS, NO_CELL, Engine
from duelhall_server.games.gomoku.engine.native import entry, inlined, inner
from duelhall_server.games.gomoku.engine.shapes import (
    FAIR,
    FORBIDDEN,
    FOUR_THREE,
    MAKES_FOUR,
    OPEN_FOUR,
    OPEN_THREE,
    SUSPECT,
    WIDE_THREE,
)


@inlined
def is_bound(e: Engine) -> bool:
    """Whether the mover has forbidden points to mind."""
    return bool(e.renju > e.mover)


@inner
def _flip(e: Engine, cell: int) -> None:
    """Puts an X on the lines alone, or takes it off."""
    for direction in range(4):
        e.lines[direction, line_of(cell, direction)] ^= 1 << 2 * place_in_line(cell, direction)


@inner
def _shapes(e: Engine, cell: int) -> int:
    """X's four, from the lines."""
    shapes = 0
    for direction in range(4):
        line = e.lines[direction, line_of(cell, direction)]
        shapes |= (shapes_in_line(e, line, place_in_line(cell, direction), e.reach) & 15) << 4 * direction
    return shapes


@inner
def _real_threes(e: Engine, cell: int, recurses: bool) -> int:
    """How many threes of an X on this cell could become straight fours. Unless it `recurses`, at least."""
    shapes, count = _shapes(e, cell), 0
    _flip(e, cell)
    for direction in range(4):
        if not OPEN_THREE <= shapes >> 4 * direction & 15 <= WIDE_THREE:
            continue
        is_real = False
        for way in range(-1, 2, 2):
            line, end = e.lines[direction, line_of(cell, direction)], cell
            while line >> 2 * place_in_line(end, direction) & 3 == 1:
                end += way * STEPS[direction]
            if not is_real and not line >> 2 * place_in_line(end, direction) & 3:
                made = _shapes(e, end)
                if made >> 4 * direction & 15 == OPEN_FOUR:
                    is_real = e.standing_table[made] == FAIR
                    if recurses and e.standing_table[made] == SUSPECT:
                        is_real = _real_threes(e, end, recurses) < 2
        count += is_real
    _flip(e, cell)
    return count


@entry
def is_forbidden(e: Engine, cell: int) -> bool:
    """To X, in Renju."""
    standing = e.standing_table[e.outlooks[cell & CELLS - 1] & 0xFFFF]
    return bool(standing == FORBIDDEN or (standing == SUSPECT and _real_threes(e, cell, True) > 1))


@inner
def drop_forbidden(e: Engine, count: int) -> int:
    """From this ply's `moves`. Counts the rest."""
    kept = 0
    for index in range(count):
        move = e.moves[e.ply, kept] = e.moves[e.ply, index]
        cell = move & CELLS - 1
        kept += e.standing_table[e.outlooks[cell] & 0xFFFF] < SUSPECT or not is_forbidden(e, cell)
    return kept


@inner
def has_real_four_three(e: Engine) -> bool:
    """Whether X has one whose three no block of the four can make false."""
    for index in range(list_fours(e, 0, FOUR_THREE)):  # noqa: SIM110
        if _real_threes(e, e.scratch[index], False):
            return True
    return False


@inner
def find_trap(e: Engine) -> int:
    """A forbidden point on which O could come to threaten five with one stone, or NO_CELL."""
    for index in range(list_fours(e, 1, MAKES_FOUR)):
        if is_forbidden(e, e.scratch[index]):
            return int(e.scratch[index])
    return NO_CELL

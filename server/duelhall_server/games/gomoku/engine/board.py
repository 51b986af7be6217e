"""Placing and lifting stones, while every empty cell's outlook for both sides is kept up to date."""

from numba.cpython.unsafe.numbers import trailing_zeros

from duelhall_server.games.gomoku.engine.lanes import load, store
from duelhall_server.games.gomoku.engine.layout import CELLS, MARGIN, STRIDE, Engine
from duelhall_server.games.gomoku.engine.native import entry, inlined, inner
from duelhall_server.games.gomoku.engine.shapes import DOUBLE_THREE, MAKES_FOUR, THREAT_SHIFT

STEPS = (1, STRIDE, STRIDE + 1, 1 - STRIDE)
TALLY_BITS = 10  # a tally counts a side's cells for each threat from DOUBLE_THREE up, in one integer
BOX_REACH = 3  # moves are sought this far around the stones
SLOT_BITS, SLOT = 11, 2 * CELLS - 1  # masking an index spares numba's check for a negative one
_FOURS_WORDS = 2 * CELLS // 64
_LOW_BITS = 0x5555555555555555


@inlined
def line_of(cell: int, direction: int) -> int:
    row, column = cell >> 5, cell & 31
    if direction < 2:
        return column if direction else row
    return column - row + STRIDE if direction == 2 else column + row


@inlined
def place_in_line(cell: int, direction: int) -> int:
    return cell >> 5 if direction == 1 else cell & 31


@inlined
def shapes_in_line(e: Engine, line: int, place: int, reach: int) -> int:
    """X's shape plus 16 times O's, at one place of a line."""
    half = (1 << 2 * reach) - 1
    around = line >> 2 * (place - reach)
    shapes: int = e.line_table[(around & half | around >> 2 & half << 2 * reach) & 4 ** (2 * MARGIN) - 1]
    return shapes


@inlined
def net_of(e: Engine, side: int) -> int:
    """Its place in NETS."""
    net: int = e.renju << side & 3
    return net


@inlined
def threat_at(e: Engine, side: int, cell: int) -> int:
    threat: int = e.outlooks[(side * CELLS + cell) & SLOT] >> THREAT_SHIFT & 7
    return threat


@inlined
def at_least(e: Engine, side: int, threat: int) -> int:
    """Zero unless the side has a cell with this threat or a greater one. For WINS, how many."""
    cells: int = e.tallies[e.ply, side] >> TALLY_BITS * (threat - DOUBLE_THREE)
    return cells


@inner
def list_fours(e: Engine, side: int, least: int) -> int:
    """Fills `scratch` with the side's cells from the threat `least` up, which is a four or more."""
    count = 0
    for word in range(MARGIN * STRIDE // 64, ((MARGIN + e.size) * STRIDE + 63) // 64):
        bits = e.fours[e.ply, side * (CELLS // 64) + word]
        while bits:
            cell = word * 64 + trailing_zeros(bits)
            bits &= bits - 1
            e.scratch[count] = cell
            count += threat_at(e, side, cell) >= least
    return count


@inlined
def _reshape(e: Engine, ply: int, count: int, slot: int, kept: int, shapes: int) -> int:
    """Gives a slot new shapes, and notes the old. To spare a branch, only the count asks if they differ.

    `shapes` has the side's net above its 16 bits.
    """
    before = e.outlooks[slot & SLOT]
    after = e.outlooks[slot & SLOT] = e.outlook_table[(before & kept | shapes) & 0x3FFFF]
    e.changes[ply & 127, count & 127] = before << SLOT_BITS | slot
    if before | after >= DOUBLE_THREE << THREAT_SHIFT:
        old, new = before >> THREAT_SHIFT, after >> THREAT_SHIFT
        gain = (new >= DOUBLE_THREE) << (TALLY_BITS * (new - DOUBLE_THREE) & 63)
        gain -= (old >= DOUBLE_THREE) << (TALLY_BITS * (old - DOUBLE_THREE) & 63)
        e.tallies[ply & 127, slot >> 10 & 1] += gain
        e.fours[ply & 127, slot >> 6 & 31] ^= ((old >= MAKES_FOUR) != (new >= MAKES_FOUR)) << (slot & 63)
    return count + (1 if after != before else 0)


@entry
def place(e: Engine, cell: int) -> None:
    side, ply, cell = e.mover, e.ply + 1, cell & CELLS - 1
    e.mover, e.ply = 1 - side, ply
    e.nodes += 1
    e.empty -= 1
    e.key ^= e.keys[side * CELLS + cell]
    e.taken[cell] = 1
    e.played[ply + 1] = cell
    e.tallies[ply, 0], e.tallies[ply, 1] = e.tallies[ply - 1, 0], e.tallies[ply - 1, 1]
    store(e.fours, (ply & 127,), load(e.fours, (ply - 1 & 127,), _FOURS_WORDS))
    row, column, last = cell >> 5, cell & 31, MARGIN + e.size - 1
    e.box[ply, 0] = min(e.box[ply - 1, 0], max(row - BOX_REACH, MARGIN))
    e.box[ply, 1] = max(e.box[ply - 1, 1], min(row + BOX_REACH, last))
    e.box[ply, 2] = min(e.box[ply - 1, 2], max(column - BOX_REACH, MARGIN))
    e.box[ply, 3] = max(e.box[ply - 1, 3], min(column + BOX_REACH, last))

    count, reach = _reshape(e, ply, _reshape(e, ply, 0, cell, 0, 0), CELLS + cell, 0, 0), e.reach
    within_reach = _LOW_BITS & (1 << 4 * reach + 2) - 1
    x_net, o_net = net_of(e, 0) << 16, net_of(e, 1) << 16
    for direction in range(4):
        here, shift = place_in_line(cell, direction), 4 * direction
        number = line_of(cell, direction) & 63
        line = e.lines[direction, number] = e.lines[direction, number] | (side + 1) << 2 * here
        empties = ~(line | line >> 1) & within_reach << 2 * (here - reach)
        step, kept = STEPS[direction], 0xFFFF ^ 15 << shift
        while empties:
            there = trailing_zeros(empties) >> 1
            empties &= empties - 1
            shapes, neighbour = shapes_in_line(e, line, there, reach), cell + (there - here) * step
            count = _reshape(e, ply, count, neighbour, kept, (shapes & 15) << shift | x_net)
            count = _reshape(e, ply, count, CELLS + neighbour, kept, (shapes >> 4) << shift | o_net)
    e.change_count[ply] = count


@entry
def lift(e: Engine) -> None:
    """Takes back the last stone."""
    side, ply = 1 - e.mover, e.ply
    cell = e.played[ply + 1]
    for change in range(e.change_count[ply]):
        before = e.changes[ply, change & 127]
        e.outlooks[before & SLOT] = before >> SLOT_BITS
    for direction in range(4):
        e.lines[direction, line_of(cell, direction) & 63] &= ~(3 << 2 * place_in_line(cell, direction))
    e.mover, e.ply = side, ply - 1
    e.empty += 1
    e.key ^= e.keys[side * CELLS + cell]
    e.taken[cell] = 0


@entry
def clear(e: Engine) -> None:
    """Sets up an empty board of `size`, at ply 0."""
    e.ply, e.key, e.empty = 0, 0, e.size * e.size
    for cell in range(CELLS):
        e.taken[cell] = not (MARGIN <= cell >> 5 < MARGIN + e.size and MARGIN <= cell & 31 < MARGIN + e.size)
        e.outlooks[cell] = e.outlooks[CELLS + cell] = 0
        if not e.taken[cell]:
            for direction in range(4):
                e.lines[direction, line_of(cell, direction)] &= ~(3 << 2 * place_in_line(cell, direction))
    for cell in range(CELLS):
        if not e.taken[cell]:
            for_x, for_o = net_of(e, 0) << 16, net_of(e, 1) << 16
            for direction in range(4):
                line = e.lines[direction, line_of(cell, direction)]
                shapes = shapes_in_line(e, line, place_in_line(cell, direction), e.reach)
                for_x |= (shapes & 15) << 4 * direction
                for_o |= (shapes >> 4) << 4 * direction
            _reshape(e, 0, 0, cell, 0, for_x)
            _reshape(e, 0, 0, CELLS + cell, 0, for_o)

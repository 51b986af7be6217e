"""Captures, on bit masks.

A set of cells or of cards is a mask. A card's four sides are the four bytes of one integer, top first, so
that all four are compared at once; the outcome is `flags`, with the high bit of each byte. Under Reverse a
value v is stored as 11 - v, which turns every comparison round and leaves Same and Plus as they are.

Everything that a search works on is one record, which numba passes as a bare pointer: arrays as arguments
would be reference-counted at every node. Indexes are masked so that the compiler drops its test for
negative ones.
"""

from typing import Any

import numpy as np

from duelhall_server.games.triad.captures import NEIGHBOURS
from duelhall_server.kit.jit import inlined, inner

Work = Any  # a record of type WORK

NO_CARD = 15  # on an empty cell and beyond the edge; its sides are 0
OFF_BOARD = 9
ALL_CELLS = 0b111_111_111
ALL_CARDS = 0b11111_11111

WORK = np.dtype(
    [
        ("nodes", np.int64),
        ("typed", np.int64),  # ALL_CARDS where the placed cards change values, else 0
        ("same", np.bool_),
        ("plus", np.bool_),
        ("fallen_ace", np.bool_),
        ("ouroboros", np.bool_),
        ("in_order", np.bool_),
        ("board", np.int8, (16,)),  # the card on each cell
        ("moves", np.int64, (16, 64)),  # by the plies left
        ("sides", np.int32, (1024, 16)),  # by the placed cards, then by card
        ("table", np.int64, (1 << 16,)),  # 48 bits of a position's key, then a byte for each bound
    ],
    align=True,
)

BESIDE = [[dict(around).get(direction, OFF_BOARD) for direction in range(4)] for around in NEIGHBOURS]
_BESIDE = np.array(BESIDE, np.uint8)
_TOWARD = np.array(
    [
        [sum({1 << at for way, at in enumerate(beside) if ways >> way & 1}) for ways in range(16)]
        for beside in BESIDE
    ],
    np.int16,
)
_COUNT = np.array([mask.bit_count() for mask in range(1024)], np.int8)
_LOWEST = np.array([max(0, (mask & -mask).bit_length() - 1) for mask in range(1024)], np.int8)
_ONES, _FLAGS, _ACES = 0x01010101, 0x80808080, 0x0A0A0A0A


@inlined
def count(mask: int) -> int:
    return int(_COUNT[mask & 1023])


@inlined
def lowest(mask: int) -> int:
    return int(_LOWEST[mask & 1023] & 15)


@inlined
def sides_of(work: Work, card: int, played: int) -> int:
    return int(work.sides[played & work.typed & ALL_CARDS, card & 15])


@inlined
def facing(work: Work, cell: int, played: int) -> int:
    """The sides that look at a cell, each in the byte of the side that would meet it."""
    above = sides_of(work, work.board[_BESIDE[cell, 0]], played) & 0x00FF0000
    right = sides_of(work, work.board[_BESIDE[cell, 1]], played) & 0xFF000000
    below = sides_of(work, work.board[_BESIDE[cell, 2]], played) & 0x000000FF
    left = sides_of(work, work.board[_BESIDE[cell, 3]], played) & 0x0000FF00
    return (above | right) >> 16 | (below | left) << 16


@inlined
def turned(sides: int, quarters: int) -> int:
    return (sides >> 8 * quarters | sides << 32 - 8 * quarters) & 0xFFFFFFFF


@inlined
def greater(these: int, those: int) -> int:
    return ((these | _FLAGS) - those - _ONES) & _FLAGS


@inlined
def higher_of(these: int, those: int) -> int:
    keep = (greater(these, those) >> 7) * 255
    return these & keep | those & ~keep


@inlined
def total(sides: int) -> int:
    return sides * _ONES >> 24 & 255


@inlined
def cells_toward(cell: int, flags: int) -> int:
    return int(_TOWARD[cell, (flags >> 7) * 0x01020408 >> 24 & 15])


@inlined
def _zero(sides: int) -> int:
    return greater(_ONES, sides)


@inlined
def _matches(work: Work, sides: int, around: int) -> int:
    """The flags of the neighbours, of either owner, that are part of a Same or a Plus."""
    flags = 0
    if work.same:
        equal = _zero(sides ^ around)
        flags = equal if equal & equal - 1 else 0
    if work.plus:
        # Each empty side gets a sum of its own, which no two cards reach.
        sums = sides + around + ((_zero(around) >> 7) * 255 & 0x60504020)
        adjacent = _zero(sums ^ turned(sums, 1))
        flags |= adjacent | turned(adjacent, 3) | _zero(sums ^ turned(sums, 2))
    return flags


@inner
def _combo(work: Work, chain: int, theirs: int, played: int) -> int:
    taken = 0
    while chain:
        cell = lowest(chain)
        wins = greater(sides_of(work, work.board[cell], played), facing(work, cell, played))
        fallen = cells_toward(cell, wins) & theirs & ~taken
        taken |= fallen
        chain = chain & chain - 1 | fallen
    return taken


@inlined
def capture(
    work: Work, card: int, cell: int, around: int, mine: int, theirs: int, played: int
) -> tuple[int, int]:
    """The cells that a placement takes, and what it adds to the mover's lead. `around` is from `facing`."""
    sides = sides_of(work, card, played)
    wins = greater(sides, around)
    if work.fallen_ace:
        wins |= _zero(sides ^ _ONES | around ^ _ACES)
    beaten = cells_toward(cell, wins)
    taken = beaten & theirs
    if work.same or work.plus:
        chain = cells_toward(cell, _matches(work, sides, around)) & theirs
        if chain:
            taken |= chain
            taken |= _combo(work, chain, theirs & ~taken, played)
    return taken, 2 * count(taken) + (count(beaten & mine) if work.ouroboros else 0)

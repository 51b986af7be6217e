"""Alpha-beta over one round with all ten cards known.

A position's value is what the mover's lead will still gain, so it does not depend on the score so far.
`hand` holds the mover's five cards and `played` the placed ones of both sides.
"""

from functools import partial
from typing import Any

import numba
import numpy as np

from duelhall_server.games.triad.engine.captures import (
    ALL_CARDS,
    ALL_CELLS,
    BESIDE,
    NO_CARD,
    OFF_BOARD,
    WORK,
    Work,
    capture,
    cells_toward,
    count,
    facing,
    greater,
    higher_of,
    lowest,
    sides_of,
    total,
    turned,
)
from duelhall_server.kit.jit import inlined, inner, jit

_UNBOUNDED = 100
_SECOND_HAND = 0b11111_00000
# By the filled cells: the bits of a key that belong to cells with no empty neighbour.
_CLOSED_IN = np.array(
    [
        sum(
            15 << 4 * cell + 9 | 1 << cell
            for cell, beside in enumerate(BESIDE)
            if all((filled | 1 << OFF_BOARD) >> at & 1 for at in (cell, *beside))
        )
        for filled in range(ALL_CELLS + 1)
    ],
    np.int64,
)


@inlined
def _playable(work: Work, hand: int, played: int) -> int:
    held = hand & ~played
    return held & -held if work.in_order else held


@inlined
def _last_ply(work: Work, hand: int, mine: int, theirs: int, played: int) -> int:
    best, empty = 0, ALL_CELLS & ~(mine | theirs)
    while empty:
        cell = lowest(empty)
        empty &= empty - 1
        around, cards = facing(work, cell, played), _playable(work, hand, played)
        while cards:
            work.nodes += 1
            best = max(best, capture(work, lowest(cards), cell, around, mine, theirs, played)[1])
            cards &= cards - 1
    return best


@inlined
def _last_two_plies(work: Work, hand: int, mine: int, theirs: int, played: int, alpha: int, beta: int) -> int:
    """Most nodes are here, where listing and ordering the moves would not pay."""
    best, empty = -_UNBOUNDED, ALL_CELLS & ~(mine | theirs)
    while empty:
        cell = lowest(empty)
        empty &= empty - 1
        around, cards = facing(work, cell, played), _playable(work, hand, played)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            work.nodes += 1
            taken, gain = capture(work, card, cell, around, mine, theirs, played)
            if gain > max(alpha, best):  # a reply can only take from it
                work.board[cell] = card
                gain -= _last_ply(
                    work, hand ^ ALL_CARDS, theirs & ~taken, mine | taken | 1 << cell, played | 1 << card
                )
                work.board[cell] = NO_CARD
            best = max(best, gain)
            if best >= beta:
                return best
    return best


@inlined
def _entry(work: Work, mine: int, theirs: int, played: int, layout: int) -> tuple[int, int]:
    """A position's slot in the table, and the bits that tell it from every other position of that slot."""
    key = layout << 9 | mine
    if not (work.same or work.plus):  # only a Combo can reach a card that is closed in
        key |= _CLOSED_IN[(mine | theirs) & ALL_CELLS]
    scrambled = (key << 10 | played) * 0x1E3779B97F4A7C15  # an odd factor loses nothing
    return scrambled >> 48 & 0xFFFF, scrambled << 16


@inlined
def _list_moves(work: Work, hand: int, mine: int, theirs: int, played: int, plies: int) -> int:
    """Fills `work.moves[plies]` with promise, gain, cells taken, cell and card, and gives their number.

    A move is promising if it takes much, cannot be taken back, and spends a weak card.
    """
    threats, cards = 0, _playable(work, hand ^ ALL_CARDS, played)
    while cards:
        threats = higher_of(threats, turned(sides_of(work, lowest(cards), played), 2))
        cards &= cards - 1
    listed = 0
    empty = cells = ALL_CELLS & ~(mine | theirs)
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        around, cards = facing(work, cell, played), _playable(work, hand, played)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            taken, gain = capture(work, card, cell, around, mine, theirs, played)
            sides = sides_of(work, card, played)
            exposed = count(cells_toward(cell, greater(threats, sides)) & empty)
            promise = 200 + 32 * gain - 64 * (exposed > 0) - 8 * exposed - total(sides)
            work.moves[plies & 15, listed & 63] = promise << 24 | gain << 17 | taken << 8 | cell << 4 | card
            listed += 1
    work.nodes += listed
    return listed


@inlined
def _take_best(work: Work, plies: int, left: int) -> int:
    """The most promising move, taken off its list. Sorting would be wasted: most nodes need one move."""
    best: int = work.moves[plies & 15, (left - 1) & 63]
    for index in range(left - 1):
        move = work.moves[plies & 15, index]
        work.moves[plies & 15, index] = min(best, move)
        best = max(best, move)
    return best


# With its types given, because numba cannot cache a recursive function that has several versions.
@partial(inner, signature_or_function=numba.int64(numba.from_dtype(WORK), *[numba.int64] * 8))
def _search(
    work: Work, hand: int, mine: int, theirs: int, played: int, layout: int, plies: int, alpha: int, beta: int
) -> int:
    """Fail-soft. `layout` has four bits for each cell that this search has filled: its card, from 1."""
    if plies == 2:
        return _last_two_plies(work, hand, mine, theirs, played, alpha, beta)
    if plies < 2:
        return _last_ply(work, hand, mine, theirs, played) if plies else 0
    slot, check = _entry(work, mine, theirs, played, layout)
    low, high = -_UNBOUNDED, _UNBOUNDED
    stored: int = work.table[slot]
    if stored & ~0xFFFF == check:
        low, high = (stored >> 8 & 255) - _UNBOUNDED, _UNBOUNDED - (stored & 255)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
    best = -_UNBOUNDED
    for left in range(_list_moves(work, hand, mine, theirs, played, plies), 0, -1):
        move = _take_best(work, plies, left)
        card, cell, taken, gain = move & 15, move >> 4 & 15, move >> 8 & ALL_CELLS, move >> 17 & 127
        work.board[cell] = card
        reply = _search(
            work,
            hand ^ ALL_CARDS,
            theirs & ~taken,
            mine | taken | 1 << cell,
            played | 1 << card,
            layout | (card + 1) << 4 * cell,
            plies - 1,
            gain - beta,
            gain - max(alpha, best),
        )
        work.board[cell] = NO_CARD
        best = max(best, gain - reply)
        if best >= beta:
            break
    low, high = best if best > alpha else low, best if best < beta else high
    work.table[slot] = check | (low + _UNBOUNDED) << 8 | (_UNBOUNDED - high)
    return best


@jit()
def move_gains(
    works: Any,
    moves: Any,
    mine: int,
    theirs: int,
    played: int,
    plies: int,
    low: int,
    high: int,
    best_only: bool,
) -> Any:
    """What each (card, cell) adds to the lead over `plies`, cut to low..high. The mover holds cards 0 to 4.

    With `best_only`, a move that is no better than an earlier one is given that one's value.
    """
    work, gains = works[0], np.full(len(moves), high)
    for index in range(len(moves)):
        card, cell = moves[index, 0] & 15, moves[index, 1] & 15
        taken, gain = capture(work, card, cell, facing(work, cell, played), mine, theirs, played)
        work.board[cell] = card
        reply = _search(
            work,
            _SECOND_HAND,
            theirs & ~taken,
            mine | taken | 1 << cell,
            played | 1 << card,
            (card + 1) << 4 * cell,
            plies - 1,
            gain - high,
            gain - low,
        )
        work.board[cell] = NO_CARD
        gains[index] = min(high, max(low, gain - reply))
        if best_only:
            low = gains[index]
            if low == high:
                break
    return gains


@inlined
def _plain_move(work: Work, plies: int, listed: int, luck: int) -> int:
    """Any of the listed moves that take the most."""
    most, equals, chosen = -1, 0, 0
    for index in range(listed):
        move: int = work.moves[plies & 15, index & 63]
        gain = move >> 17 & 127
        if gain > most:
            most, equals = gain, 0
        if gain == most:
            equals += 1
            luck = luck * 48271 % 0x7FFFFFFF
            if luck % equals == 0:
                chosen = move
    return chosen


@jit()
def play_outs(
    works: Any, moves: Any, lucks: Any, mine: int, theirs: int, played: int, plies: int, lead: int
) -> Any:
    """Who wins (1 for the mover) after each (card, cell), if one side goes on plainly and the other well.

    `lucks` has a number for each try and ply. The plain side is the opponent; or, for the card -1, the mover.
    """
    work, ends = works[0], np.zeros((len(lucks), len(moves)), np.int64)
    for attempt in range(len(lucks)):
        for index in range(len(moves)):
            first, hand, layout = moves[index, 0], _SECOND_HAND ^ ALL_CARDS, 0
            own, other, placed, ahead, is_plain = mine, theirs, played, lead, first < 0
            for left in range(plies, 0, -1):
                listed, chosen, best = _list_moves(work, hand, own, other, placed, left), 0, -2
                if is_plain:
                    chosen, listed = _plain_move(work, left, listed, lucks[attempt, left - 1]), 0
                elif left == plies:  # not from the list, which under Chaos has one card alone
                    cell = moves[index, 1] & 15
                    taken, gain = capture(work, first, cell, facing(work, cell, placed), own, other, placed)
                    chosen, listed = gain << 17 | taken << 8 | cell << 4 | first, 0
                while listed and best < 1:
                    move = _take_best(work, left, listed)
                    listed -= 1
                    card, cell, taken, gain = (
                        move & 15,
                        move >> 4 & 15,
                        move >> 8 & ALL_CELLS,
                        move >> 17 & 127,
                    )
                    work.board[cell] = card
                    reply = _search(
                        work,
                        hand ^ ALL_CARDS,
                        other & ~taken,
                        own | taken | 1 << cell,
                        placed | 1 << card,
                        layout | (card + 1) << 4 * cell,
                        left - 1,
                        ahead + gain - 1,
                        ahead + gain - max(best, -1),
                    )
                    work.board[cell] = NO_CARD
                    outcome = max(-1, ahead + gain - reply)
                    if outcome > best:
                        best, chosen = outcome, move
                card, cell, taken = chosen & 15, chosen >> 4 & 15, chosen >> 8 & ALL_CELLS
                work.board[cell] = card
                own, other, placed = other & ~taken, own | taken | 1 << cell, placed | 1 << card
                hand, layout, is_plain = hand ^ ALL_CARDS, layout | (card + 1) << 4 * cell, not is_plain
                ahead = -ahead - (chosen >> 17 & 127)
            ends[attempt, index] = max(-1, min(1, -ahead if plies & 1 else ahead))
            for cell in range(OFF_BOARD):
                if not (mine | theirs) >> cell & 1:
                    work.board[cell] = NO_CARD
    return ends

"""How likely the mover is to win in this very turn, given what is known of their hand."""

from duelhall_server.games.tactics.engine.layout import (
    AROUND,
    AROUND_COUNT,
    CARD_BIT,
    FREE,
    HAND_COUNT,
    HANDS,
    HOLDING,
    INSIDE,
    KINDS,
    PUSH,
    REMOVE,
    TO_FILL,
    WINDOW_COUNT,
    WINDOWS,
    Array,
    Record,
)
from duelhall_server.games.tactics.grid import LINE
from duelhall_server.kit.jit import entry, inner


@entry
def hand_odds(position: Record, odds: Array) -> None:
    """The probability of each hand, with the mover's hidden cards drawn evenly from their pool."""
    me, total = position.mover, 0.0
    for hand in range(HAND_COUNT):
        ways, drawn = 1.0, 0
        for kind in range(KINDS):
            extra = HANDS[hand, kind] - position.known[me, kind]
            if extra < 0 or extra > position.pool[me, kind]:
                ways = 0.0
                break
            drawn += extra
            for taken in range(extra):
                ways *= (position.pool[me, kind] - taken) / (taken + 1)
        odds[hand] = ways if drawn == position.hidden[me] else 0.0
        total += odds[hand]
    for hand in range(HAND_COUNT):
        odds[hand] /= total


@entry
def odds_of(hands: int, odds: Array) -> float:
    total = 0.0
    for hand in range(HAND_COUNT):
        if hands >> hand & 1:
            total += odds[hand]
    return total


@entry
def winning_hands(context: Record, position: Record) -> int:
    """The hands with which the mover, at the start of a turn, has a line within reach.

    Wins that push one stone twice are not seen.
    """
    me, hands = position.mover, 0
    reach = context.actions if context.wary else 1
    for window in range(WINDOW_COUNT):
        needed = TO_FILL[me, position.codes[window]]
        if needed == 1:
            return int(HOLDING[0])
        if needed <= reach:
            hands |= _hands_that_fill(context, position, window)
    return hands


@inner
def _hands_that_fill(context: Record, position: Record, window: int) -> int:
    """The free stone fills one gap and a pushed stone each other; one blocker may have to go first."""
    me = position.mover
    gaps = fed = first_feeder = 0
    blocked = movable = several_feeders = False
    for index in range(LINE):
        cell = WINDOWS[window, index]
        holder = position.cells[cell]
        if holder == me:
            continue
        gaps += 1
        blocked |= holder != FREE
        has_feeder = False
        for near_index in range(AROUND_COUNT[cell]):
            near = AROUND[cell, near_index]
            if INSIDE[window, near]:
                continue
            if position.cells[near] == FREE:
                movable |= holder != FREE
            elif position.cells[near] == me and not position.expires[near]:
                has_feeder = True
                first_feeder = first_feeder or near + 1
                several_feeders |= first_feeder != near + 1
        fed += has_feeder
    pushes = gaps - 1
    if fed < pushes or (pushes == 2 and not several_feeders):
        return 0
    spare = position.energy[me] - pushes * context.costs[PUSH]
    cards, hands = pushes * CARD_BIT[PUSH], 0
    if not blocked and spare >= 0:
        hands |= HOLDING[cards]
    if blocked and spare >= context.costs[REMOVE]:
        hands |= HOLDING[cards + CARD_BIT[REMOVE]]
    if movable and spare >= context.costs[PUSH]:
        hands |= HOLDING[cards + CARD_BIT[PUSH]]
    return hands

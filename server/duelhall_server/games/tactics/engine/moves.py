"""Playing actions on a position, in place."""

from duelhall_server.games.tactics.engine.layout import (
    CARD_BIT,
    DOUBLE,
    FREE,
    HOLDER_CODE,
    KEYS,
    KIND_UNIT,
    KINDS,
    PLACE,
    PUSH,
    SHIELD,
    SHIELD_CODE,
    STONES,
    THROUGH,
    THROUGH_COUNT,
    WALL,
    WALLED,
    Array,
    Record,
    int64,
)
from duelhall_server.games.tactics.grid import AREA, LINE
from duelhall_server.games.tactics.numbers import HAND_SIZE
from duelhall_server.kit.jit import entry, inner

NEVER = 255


@inner
def _recode(context: Record, position: Record, cell: int, change: int) -> None:
    x_gain = o_gain = 0
    for index in range(THROUGH_COUNT[cell]):
        window = THROUGH[cell, index]
        old = position.codes[window]
        new = position.codes[window] = old + change
        x_gain += context.worth[0, new] - context.worth[0, old]
        o_gain += context.worth[1, new] - context.worth[1, old]
        if STONES[0, new] == LINE:
            position.winner = 0
        elif STONES[1, new] == LINE:
            position.winner = 1
    position.score[0] += x_gain
    position.score[1] += o_gain


@inner
def put(context: Record, position: Record, cell: int, holder: int) -> None:
    old = position.cells[cell]
    position.cells[cell] = holder
    position.stones += int(holder < FREE) - int(old < FREE)
    position.key += KEYS[cell, holder] - KEYS[cell, old]
    _recode(context, position, cell, HOLDER_CODE[holder] - HOLDER_CODE[old])


@inner
def _time(context: Record, position: Record, cell: int, expires: int) -> None:
    """Starts the timer of the wall on this cell, or shields its stone."""
    position.expires[cell] = expires
    position.soonest = min(position.soonest, expires)
    if position.cells[cell] != WALLED:
        position.key += KEYS[cell, -1]
        _recode(context, position, cell, SHIELD_CODE[position.cells[cell]])


@entry
def set_board(context: Record, position: Record, holders: Array, expires: Array) -> None:
    """Fills a position whose board is all zeros."""
    position.soonest = NEVER
    for cell in range(AREA):
        position.cells[cell] = FREE
        if holders[cell] != FREE:
            put(context, position, cell, holders[cell])
        if expires[cell]:
            _time(context, position, cell, expires[cell])


@inner
def may_play(context: Record, position: Record, kind: int) -> bool:
    """Whether some hand that the mover could hold allows this kind of action."""
    me = position.mover
    if kind == PLACE:
        return not position.placed
    if position.energy[me] < context.costs[kind]:
        return False
    if kind == SHIELD:
        return not position.cooldown[me]
    return bool(position.known[me, kind] > 0 or (position.hidden[me] > 0 and position.pool[me, kind] > 0))


@entry
def play(context: Record, position: Record, action: int) -> None:
    kind, cell, me = action // KIND_UNIT, action // AREA % AREA, position.mover
    position.acted += 1
    position.energy[me] -= context.costs[kind]
    if CARD_BIT[kind]:
        position.score[me] -= context.card_worth[kind]
        position.score[1 - me] += context.card_worth[kind]
        if position.known[me, kind]:
            position.known[me, kind] -= 1
        else:
            position.hidden[me] -= 1
            position.pool[me, kind] -= 1
    if kind == SHIELD:
        position.cooldown[me] = context.cooldown
        _time(context, position, cell, position.turn + 2 * context.shield_turns)
        return
    moved = int64(position.cells[cell])
    put(context, position, cell, FREE if kind <= PUSH else WALLED if kind == WALL else me)
    if kind == PUSH:
        put(context, position, action % AREA, moved)
    elif kind == WALL:
        _time(context, position, cell, position.turn + 2 * context.wall_turns)
    position.placed |= kind == PLACE
    position.doubled |= kind == DOUBLE


@entry
def next_turn(context: Record, position: Record) -> None:
    me = position.mover = 1 - position.mover
    position.turn += 1
    position.acted = 0
    position.placed = position.doubled = False
    income = 1 + (position.turn == context.late_turn)
    position.energy[me] = min(position.energy[me] + income, context.most_energy)
    position.cooldown[me] = max(position.cooldown[me] - 1, 0)
    _refill_hand(context, position)
    if position.soonest == position.turn:
        _expire(context, position)


@inner
def _refill_hand(context: Record, position: Record) -> None:
    me, hidden, pool = position.mover, HAND_SIZE, 0
    for kind in range(KINDS):
        hidden -= position.known[me, kind]
        pool += position.pool[me, kind]
    if pool < hidden:  # the deck runs out: its last cards are certain, and the rest come from those played
        hidden -= pool
        for kind in range(KINDS):
            position.known[me, kind] += position.pool[me, kind]
            position.pool[me, kind] = context.owned[me, kind] - position.known[me, kind]
    position.hidden[me] = hidden


@inner
def _expire(context: Record, position: Record) -> None:
    position.soonest = NEVER
    for cell in range(AREA):
        if position.expires[cell] == position.turn:
            position.expires[cell] = 0
            if position.cells[cell] == WALLED:
                put(context, position, cell, int64(FREE))
            else:
                position.key -= KEYS[cell, -1]
                _recode(context, position, cell, -SHIELD_CODE[position.cells[cell]])
        elif position.expires[cell]:
            position.soonest = min(position.soonest, position.expires[cell])

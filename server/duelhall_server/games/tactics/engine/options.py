"""The few most promising actions of one kind."""

from duelhall_server.games.tactics.engine.layout import (
    AROUND,
    AROUND_COUNT,
    FREE,
    HOLDER_CODE,
    KIND_UNIT,
    PUSH,
    REMOVE,
    SHARED,
    SHARED_COUNT,
    SHIELD,
    SHIELD_CODE,
    THROUGH,
    THROUGH_COUNT,
    WALL,
    WALLED,
    Record,
    int64,
)
from duelhall_server.games.tactics.grid import AREA
from duelhall_server.kit.jit import inlined, inner


@inlined
def _gain(context: Record, position: Record, cell: int, change: int) -> int:
    me, gain = position.mover, 0
    for index in range(THROUGH_COUNT[cell]):
        code = position.codes[THROUGH[cell, index]]
        gain += context.worth[me, code + change] - context.worth[me, code]
    return gain


@inner
def _offer(context: Record, slot: int, count: int, width: int, action: int, gain: int) -> int:
    """Keeps the slot's options sorted, and returns how many there are now."""
    if count == width and gain <= context.gains[count - 1]:
        return count
    count = min(count + 1, width)
    place = count - 1
    while place and context.gains[place - 1] < gain:
        context.gains[place] = context.gains[place - 1]
        context.options[slot, place] = context.options[slot, place - 1]
        place -= 1
    context.gains[place] = gain
    context.options[slot, place] = action
    return count


@inner
def find_options(context: Record, position: Record, slot: int, kind: int, width: int) -> int:
    """Writes up to `width` actions to `context.options[slot]`, best first, and returns their number."""
    if kind == PUSH:
        return _find_pushes(context, position, slot, width)
    me = position.mover
    target, change = FREE, HOLDER_CODE[me]
    if kind == REMOVE:
        target, change = 1 - me, -HOLDER_CODE[1 - me]
    elif kind == WALL:
        change = HOLDER_CODE[WALLED]
    elif kind == SHIELD:
        target, change = me, SHIELD_CODE[me]
    count: int = int64(0)
    for cell in range(AREA):
        if position.cells[cell] == target and not position.expires[cell]:
            gain = _gain(context, position, cell, change)
            count = _offer(context, slot, count, width, kind * KIND_UNIT + cell * AREA, gain)
    return count


@inner
def _find_pushes(context: Record, position: Record, slot: int, width: int) -> int:
    me = position.mover
    count: int = int64(0)
    for cell in range(AREA):
        if position.cells[cell] == FREE:
            for side in range(2):
                context.landing[side, cell] = _gain(context, position, cell, HOLDER_CODE[side])
    for cell in range(AREA):
        holder = position.cells[cell]
        if holder >= FREE or position.expires[cell]:
            continue
        change = HOLDER_CODE[holder]
        lifting = _gain(context, position, cell, -change)
        for near_index in range(AROUND_COUNT[cell]):
            to = AROUND[cell, near_index]
            if position.cells[to] != FREE:
                continue
            gain = lifting + context.landing[holder, to]
            for index in range(SHARED_COUNT[cell, near_index]):  # these windows do not change after all
                code = position.codes[SHARED[cell, near_index, index]]
                gain += 2 * context.worth[me, code]
                gain -= context.worth[me, code + change] + context.worth[me, code - change]
            count = _offer(context, slot, count, width, PUSH * KIND_UNIT + cell * AREA + to, gain)
    return count

"""Whole turns: lists the promising ones, each with a first estimate from -1 (lost) to 1 (won)."""

from duelhall_server.games.tactics.engine.layout import (
    CARD_BIT,
    KINDS,
    MOST_PLANS,
    NOBODY,
    SLOTS_PER_TURN,
    Array,
    Record,
    int64,
)
from duelhall_server.games.tactics.engine.moves import may_play, next_turn, play
from duelhall_server.games.tactics.engine.options import find_options
from duelhall_server.games.tactics.engine.threats import hand_odds, odds_of, winning_hands
from duelhall_server.games.tactics.grid import AREA
from duelhall_server.games.tactics.numbers import LAST_TURN
from duelhall_server.kit.jit import entry, inner

MOST_HOPE = 0.7  # the most that a position is worth with no win in sight
OPTIONS_COST = 4  # in nodes


@inner
def win_value(ply: int) -> float:
    return 1.0 - 0.005 * ply


@inner
def is_over(position: Record) -> bool:
    return bool(position.winner != NOBODY or position.stones == AREA or position.turn >= LAST_TURN)


@entry
def list_plans(context: Record, stack: Array, plans: Array, ply: int) -> int:
    """Fills `plans[ply]` with ways to finish the turn on this ply of the stack, and returns their number."""
    slot = ply * SLOTS_PER_TURN
    stack[slot + 1] = stack[slot]
    next_turn(context, stack[slot + 1])
    hand_odds(stack[slot + 1], context.reply_odds)
    context.plan_count = 0
    nothing = int64(0)
    _extend(context, stack, plans, ply, nothing, nothing, nothing)
    if not context.plan_count:
        _note(context, stack, plans, ply, nothing, nothing)
    return int(context.plan_count)


@inner
def _extend(
    context: Record, stack: Array, plans: Array, ply: int, length: int, first_kind: int, cards: int
) -> None:
    slot = ply * SLOTS_PER_TURN + length
    position = stack[slot]
    if position.acted:
        _note(context, stack, plans, ply, length, cards)
    if position.acted >= context.actions or position.winner != NOBODY or position.stones == AREA:
        return
    for kind in range(first_kind, KINDS):
        if not may_play(context, position, kind):
            continue
        width = context.widths[min(ply, 1), kind]
        if length == 2 or cards:
            width = (2 * width + 2) // 3
        context.nodes += OPTIONS_COST
        for index in range(find_options(context, position, slot, kind, width)):
            action = context.path[length] = context.options[slot, index]
            stack[slot + 1] = position
            after = stack[slot + 1]
            play(context, after, action)
            if not (after.doubled and after.winner == after.mover):
                _extend(context, stack, plans, ply, length + 1, kind, cards + CARD_BIT[kind])


@inner
def _note(context: Record, stack: Array, plans: Array, ply: int, length: int, cards: int) -> None:
    if context.plan_count == MOST_PLANS:
        return
    slot = ply * SLOTS_PER_TURN + length
    plan = plans[ply, context.plan_count]
    context.plan_count += 1
    context.nodes += 1
    plan.key, plan.cards, plan.length, plan.tried = stack[slot].key + cards, cards, length, False
    for index in range(length):
        plan.actions[index] = context.path[index]
    stack[slot + 1] = stack[slot]
    plan.value = _estimate(context, stack[slot + 1], ply) - 1e-6 * length


@inner
def _estimate(context: Record, position: Record, ply: int) -> float:
    """What ending the turn here is worth to the mover. Uses up the position."""
    me = position.mover
    if position.winner != NOBODY:
        return win_value(ply) if position.winner == me else -win_value(ply)
    if is_over(position):
        return 0.0
    next_turn(context, position)
    energy = context.energy_worth[min(position.energy[me] + 1, context.most_energy)]
    lead = (position.score[me] + energy - context.energy_worth[position.energy[1 - me]]) / context.scale
    hope: float = MOST_HOPE * lead / (1 + abs(lead))
    hands = winning_hands(context, position)
    if not hands:
        return hope
    risk = odds_of(hands, context.reply_odds)
    # Even when all is lost, the better board is preferred: the opponent may not see it.
    return (1 - risk) * hope - risk * (win_value(ply + 1) - 0.002 * hope)

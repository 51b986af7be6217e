"""Alpha-beta over whole turns, averaged over the hands that the mover may hold.

Each turn keeps a best value for every possible hand, and a plan counts for the hands that can play it. So
one tree serves all hands, and no hidden card is ever guessed.
"""

from duelhall_server.games.tactics.engine.layout import HAND_COUNT, HOLDING, SLOTS_PER_TURN, Array, Record
from duelhall_server.games.tactics.engine.moves import next_turn, play
from duelhall_server.games.tactics.engine.plans import is_over, list_plans, win_value
from duelhall_server.games.tactics.engine.threats import hand_odds, odds_of, winning_hands
from duelhall_server.kit.jit import entry, inner

WORTH_A_LOOK = 0.15  # a plan is followed if hands this likely still have room for it in their beam
CERTAIN = 0.999
DECIDED = 0.9


@entry
def follow(
    context: Record, stack: Array, plans: Array, ply: int, index: int, depth: int, alpha: float, beta: float
) -> float:
    """What a listed plan is worth to its player, looking `depth` more turns ahead.

    Meaningless once `context.nodes` has passed its limit.
    """
    plan, slot = plans[ply, index], (ply + 1) * SLOTS_PER_TURN
    stack[slot] = stack[ply * SLOTS_PER_TURN]
    position = stack[slot]
    for step in range(plan.length):
        play(context, position, plan.actions[step])
    if not depth or is_over(position) or plan.value < -DECIDED or context.nodes > context.node_limit:
        return float(plan.value)
    next_turn(context, position)

    # From here on all is the opponent's: their turn, and their values.
    ply, alpha, beta = ply + 1, -beta, -alpha
    odds, best, followed = context.odds[ply], context.best[ply], context.followed[ply]
    open_hands = _open_turn(context, position, ply)
    count = list_plans(context, stack, plans, ply)
    if depth == 1:
        for reply in range(count):
            _credit(best, HOLDING[plans[ply, reply].cards] & open_hands, plans[ply, reply].value)
        return -_mean(best, odds)

    while open_hands and _mean(best, odds) < beta:
        reply = _next_plan(context, plans, ply, count, open_hands)
        if reply < 0:
            break
        hands = HOLDING[plans[ply, reply].cards]
        share, floor, others = 0.0, 1.0, 0.0
        for hand in range(HAND_COUNT):
            if not hands >> hand & 1:
                others += odds[hand] * best[hand]
            elif odds[hand]:
                share += odds[hand]
                floor = min(floor, best[hand])
                if odds[hand] > CERTAIN:  # with several hands, a poor one may be made up for by another
                    floor = max(floor, alpha)
        value = follow(context, stack, plans, ply, reply, depth - 1, floor, (beta - others) / share)
        _credit(best, hands, value)
        for hand in range(HAND_COUNT):
            followed[hand] += hands >> hand & 1
            if followed[hand] >= context.beam or best[hand] > DECIDED:
                open_hands &= ~(1 << hand)
    return -_mean(best, odds)


@inner
def _open_turn(context: Record, position: Record, ply: int) -> int:
    """Resets the ply's tallies, and returns the possible hands that do not win at once."""
    hand_odds(position, context.odds[ply])
    winning, open_hands = winning_hands(context, position), 0
    for hand in range(HAND_COUNT):
        context.followed[ply, hand] = 0
        context.best[ply, hand] = win_value(ply) if winning >> hand & 1 else -1.0
        if context.odds[ply, hand] and not winning >> hand & 1:
            open_hands |= 1 << hand
    return open_hands


@inner
def _next_plan(context: Record, plans: Array, ply: int, count: int, open_hands: int) -> int:
    """The best-looking plan left that enough open hands can play, or -1."""
    unserved = 0
    for hand in range(HAND_COUNT):
        if not context.followed[ply, hand]:
            unserved |= 1 << hand
    while True:
        chosen, value = -1, -2.0
        for index in range(count):
            plan = plans[ply, index]
            if plan.value > value and not plan.tried and HOLDING[plan.cards] & open_hands:
                chosen, value = index, plan.value
        if chosen < 0:
            return chosen
        key, cards = plans[ply, chosen].key, plans[ply, chosen].cards
        hands = HOLDING[cards] & open_hands
        wanted = hands & unserved != 0 or odds_of(hands, context.odds[ply]) >= WORTH_A_LOOK
        for index in range(count):
            plan = plans[ply, index]
            plan.tried |= plan.key == key if wanted else plan.cards == cards
        if wanted:
            return chosen


@inner
def _credit(best: Array, hands: int, value: float) -> None:
    for hand in range(HAND_COUNT):
        if hands >> hand & 1:
            best[hand] = max(best[hand], value)


@inner
def _mean(best: Array, odds: Array) -> float:
    total = 0.0
    for hand in range(HAND_COUNT):
        total += odds[hand] * best[hand]
    return total

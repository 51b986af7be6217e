"""Games that differ only in one side's hand look the same to everybody else."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.numbers import POWERS
from duelhall_server.games.tactics.rules import in_order
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.sides import other
from duelhall_shared.errors import Refusal
from tests.server.games.refereed import apply
from tests.server.games.tactics.positions import NAMES, kit, position, random_states, setup


def redealt(state, side, random):
    held = state.kits[side]
    cards, size = random.sample(held.hand + held.deck, len(held.hand + held.deck)), len(held.hand)
    held = replace(held, hand=tuple(cards[:size]), deck=in_order(tuple(cards[size:])))
    return replace(state, kits=state.kits.put(side, held))


def shown(step, viewer):
    tells = [tell if tell.only in (None, viewer) else "secret" for tell in step.tells]
    return tells, [GAME.scene(step.state, viewer, NAMES, over) for over in (False, True)]


def answer(state, action, key):
    try:
        step = apply(GAME, state, state.mover, action, KeyedChance(key))
    except Refusal as refusal:
        return refusal.reason
    return shown(step, state.mover), shown(step, None), GAME.observe(step.state, state.mover)


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_nothing_that_the_mover_gets_depends_on_the_other_hand_or_the_seed(actions):
    random, differed = Random(actions), 0
    for state in islice(random_states(9, actions), 0, 60, 2):
        twin = redealt(state, other(state.mover), random)
        differed += twin != state
        legal = GAME.legal(state, state.mover)
        assert (
            GAME.legal(twin, state.mover)
            == GAME.legal(GAME.observe(state, state.mover), state.mover)
            == legal
        )
        for action in [*random.choices(legal, k=2), "push 5,5 5,6", *(f"{power} 5,5" for power in POWERS)]:
            assert answer(state, action, b"one") == answer(twin, action, b"two")
    assert differed > 10


def test_the_waiting_side_and_spectators_do_not_see_the_movers_hand():
    random = Random(0)
    for state in islice(random_states(4, 2), 60):
        twin, waiting = redealt(state, state.mover, random), other(state.mover)
        assert GAME.observe(twin, waiting) == GAME.observe(state, waiting)
        for viewer in (waiting, None):
            assert GAME.scene(twin, viewer, NAMES, False) == GAME.scene(state, viewer, NAMES, False)


def test_a_played_card_tells_nothing_of_the_others():
    one, two = (position("5,5", mine=kit(hand)) for hand in ("wall push push", "remove double wall"))
    steps = [GAME.apply(state, "X", "wall 1,1", KeyedChance(b"")) for state in (one, two)]
    assert shown(steps[0], "O") == shown(steps[1], "O")
    assert shown(steps[0], "X") != shown(steps[1], "X")


def test_the_deal_is_hidden_from_spectators():
    one, two = (GAME.start(setup(), KeyedChance(key)) for key in (b"one", b"two"))
    assert GAME.deal(one.state) != GAME.deal(two.state)
    assert shown(one, None) == shown(two, None)

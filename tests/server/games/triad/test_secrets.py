"""Two games that differ only in what a viewer may not know look the same to that viewer."""

from functools import cache
from itertools import product
from random import Random

import msgspec
import pytest

from duelhall_server.games.triad.bots import BRAIN
from duelhall_server.games.triad.card_list import deck_text, own_cards
from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import BySide, other
from tests.server.games.triad.positions import card, clashing_deck, deck, setup, start

NAMES = BySide("Ada", "Bob")
COMBINATIONS = [
    ",".join(rules) for rules in product(["", "all_open", "three_open"], ["", "order", "chaos"], ["", "swap"])
]


def steps_of(rules, decks, seed, plies):
    """The moves depend on the seed alone."""
    chance, random = KeyedChance(b"%d" % seed), Random(seed)
    steps = [GAME.start(setup(rules, decks[:5], decks[5:]), chance)]
    while len(steps) <= plies and not GAME.result(state := steps[-1].state):
        steps.append(GAME.apply(state, state.mover, random.choice(GAME.legal(state, state.mover)), chance))
    return steps


def received(steps, viewer):
    """All that a table could send, as JSON."""
    return msgspec.json.encode(
        [
            (
                draw_scene(GAME, step.state, viewer, NAMES, False),
                [tell if tell.only in (None, viewer) else None for tell in step.tells],
                viewer and GAME.observe(step.state, viewer),
                viewer == step.state.mover and GAME.legal(step.state, viewer),
            )
            for step in steps
        ]
    )


def secrets(steps, viewer):
    """The names that a viewer has no right to, worked out without the game's own filter."""
    dealt, now = steps[0].state, steps[-1].state
    known = {dealt.cards[number].name for number in dealt.face_up}
    known |= {step.state.cards[number].name for step in steps for number in step.state.board if number >= 0}
    if viewer:
        known |= {held.name for held in (dealt.cards[:5] if viewer == "X" else dealt.cards[5:])}
        known |= {f"{viewer}{slot}" for slot in range(1, 6)}
    return {held.name for held in now.cards} - known


@cache
def twins(rules, viewer, seed, plies):
    random = Random(seed)
    decks = clashing_deck(random, "X") + clashing_deck(random, "O")
    steps = steps_of(rules, decks, seed, plies)
    hidden = secrets(steps, viewer)
    changed = [card("9876ice", f"Not {held.name}", 3) if held.name in hidden else held for held in decks]
    return steps, steps_of(rules, changed, seed, plies), hidden


@pytest.mark.parametrize("viewer", ["X", "O", None])
@pytest.mark.parametrize("rules", COMBINATIONS)
def test_hidden_cards_change_nothing_that_a_viewer_receives(rules, viewer):
    for plies in range(9):
        steps, twin, hidden = twins(f"{rules},ascension,same", viewer, plies, plies)
        assert received(steps, viewer) == received(twin, viewer)
        if plies == 0:
            assert bool(hidden) == ("all_open" not in rules)
        if hidden and viewer:
            assert received(steps, other(viewer)) != received(twin, other(viewer))


@pytest.mark.parametrize(
    ("rules", "for_opponent", "for_spectator"),
    [("", 0, 0), ("three_open", 3, 3), ("all_open", 5, 5), ("swap", 1, 0)],
)
def test_how_many_cards_of_a_hand_show(rules, for_opponent, for_spectator):
    def showing(viewer):
        hands = draw_scene(GAME, start(rules).state, viewer, NAMES, False).panels
        return [sum(bool(item.card.values) for item in hand.items) for hand in hands]

    assert showing("X") == [5, for_opponent]
    assert showing("O") == [for_opponent, 5]
    assert showing(None) == [for_spectator] * 2


@pytest.mark.parametrize("viewer", ["X", None])
def test_the_unplayed_card_stays_hidden_into_sudden_death(viewer):
    steps = steps_of("sudden_death", deck("X", "5555 " * 5) + deck("O", "5555 " * 5), 0, 9)
    (unplayed,) = {f"O{slot}" for slot in range(1, 6)} - {
        tell.text.split()[2] for step in steps for tell in step.tells
    }
    assert steps[-1].state.round == 2
    assert unplayed.encode() not in received(steps, viewer)
    assert unplayed.encode() in received(steps, "O")


@pytest.mark.parametrize("viewer", ["X", None])
def test_nobody_can_tell_whether_the_other_built_a_deck(viewer):
    saved = ["", deck_text(own_cards()[:5]), "No Such Card"]
    assert len({received([start(decks=BySide("", text))], viewer) for text in saved}) == 1


def test_the_slot_does_not_give_the_rare_card_away():
    assert {[held.stars for held in start(seed=seed).state.cards].index(5) for seed in range(40)} == set(
        range(5)
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [rules for rules in COMBINATIONS if "all_open" not in rules])
def test_a_bots_move_does_not_depend_on_cards_hidden_from_it(rules, level):
    for side, plies in (("X", 2), ("O", 3)):
        steps, twin, _ = twins(rules, side, 7, plies)
        one, two = (
            BRAIN.choose(GAME.observe(game[-1].state, side), side, level, Random(1), Budget(0.01, True))
            for game in (steps, twin)
        )
        assert one == two
        assert steps[-1].state != twin[-1].state or "three_open" in rules

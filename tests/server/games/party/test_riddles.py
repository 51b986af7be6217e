"""The minigame of version 2, whose objects must be worked out."""

from collections import Counter
from itertools import permutations
from random import Random

import msgspec
import pytest

from duelhall_server.games.party import minigame
from duelhall_server.games.party.bots import choose_object
from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.riddles import HANDS, kind_of
from duelhall_server.games.party.state import SHAPES, Hand, State, Thing
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.sides import BySide
from tests.server.games.party.helper import NAMES, act, position, told

SUGGESTS = {"stone": "rock", "paper": "paper", "steel": "scissors"}
ROCK, SHEET, SCISSORS = Thing("rock", "stone"), Thing("paper", "paper"), Thing("scissors", "steel")
PAPER_SCISSORS, STONE_SCISSORS = Thing("scissors", "paper"), Thing("scissors", "stone")


def dealt(x, o):
    hands = BySide(Hand(x, riddle=True), Hand(o, riddle=True))
    return position("X../.../...", mover="O", turn=2, hands=hands, version=2)


def test_every_hand_has_exactly_one_reading_and_the_deduction_finds_it():
    assert len(HANDS) == 48
    for things in (order for hand in HANDS for order in permutations(hand)):
        readings = [
            kinds
            for kinds in permutations(SHAPES)
            if all(kind in (t.shape, SUGGESTS[t.material]) for t, kind in zip(things, kinds, strict=True))
        ]
        assert readings == [tuple(kind_of(Hand(things, riddle=True), thing) for thing in things)]


def test_an_object_of_two_looks_is_as_often_the_one_as_the_other():
    counts = Counter((t, kind_of(Hand(hand, riddle=True), t)) for hand in HANDS for t in hand)
    mixed = {thing for thing, _ in counts} - {ROCK, SHEET, SCISSORS}
    assert len(mixed) == 6
    assert all(counts[thing, thing.shape] == counts[thing, SUGGESTS[thing.material]] > 0 for thing in mixed)


def test_a_new_game_deals_riddles():
    chance = KeyedChance(b"hands")
    hands = [minigame.begin(position(version=2), chance).state.hands.x for _ in range(400)]
    assert all(hand.riddle for hand in hands)
    assert {frozenset(hand.things) for hand in hands} == set(map(frozenset, HANDS))


def test_the_same_object_is_shown_alike_whatever_it_is():
    as_scissors, as_paper = (PAPER_SCISSORS, SHEET, ROCK), (PAPER_SCISSORS, SCISSORS, ROCK)
    shown = []
    for things, kind in ((as_scissors, "scissors"), (as_paper, "paper")):
        step = act(dealt(things, as_paper), "hold 1", "X")
        assert kind_of(step.state.hands.x, PAPER_SCISSORS) == kind
        own, rival = (GAME.scene(step.state, side, NAMES, False) for side in "XO")
        shown.append((step.tells, own.window.items[0], rival.window.items[3], rival.panels[1].items[0]))
    assert shown[0] == shown[1]


def test_both_hands_are_on_show_and_a_pick_is_not():
    state = dealt((PAPER_SCISSORS, SHEET, ROCK), (PAPER_SCISSORS, SCISSORS, ROCK))
    scene = GAME.scene(state, "O", NAMES, False)
    assert "Ada has: paper scissors, plain sheet, plain rock" in scene.window.lines
    assert [item.label for item in scene.panels[1].items] == ["paper scissors", "plain sheet", "plain rock"]
    first, *others = (
        (
            step.tells,
            GAME.observe(step.state, "O"),
            [GAME.scene(step.state, v, NAMES, False) for v in ("O", None)],
        )
        for step in (act(state, f"pick {number}", "X") for number in (1, 2, 3))
    )
    assert others == [first, first]


def test_the_reveal_gives_the_reasoning_and_the_true_kind_wins():
    state = dealt((STONE_SCISSORS, PAPER_SCISSORS, SHEET), (PAPER_SCISSORS, SCISSORS, ROCK))
    step = act(act(state, "pick 1", "X").state, "pick 1", "O")
    assert step.state.bombs == BySide(0, 1)
    assert told(step) == (
        "Ada plays stone scissors. Bob plays paper scissors. "
        "In Ada's hand the plain sheet is paper, so the paper scissors are scissors, "
        "so the stone scissors are rock. "
        "In Bob's hand the plain scissors are scissors, so the paper scissors are paper. "
        "Paper wraps rock: Bob wins a bomb!"
    )


@pytest.mark.parametrize(("misreads", "pick"), [(0, "pick 2"), (1, "pick 3")])
def test_a_bot_works_the_hands_out_unless_it_is_hasty(misreads, pick):
    mine = Hand((SHEET, SCISSORS, Thing("rock", "paper")), SHEET, riddle=True)
    theirs = Hand((PAPER_SCISSORS, SCISSORS, ROCK), PAPER_SCISSORS, final=True, riddle=True)
    assert {choose_object(mine, theirs, 1, misreads, Random(seed)) for seed in range(10)} == {pick}


def test_a_game_stored_by_version_1_goes_on_dealing_by_shape():
    stored = msgspec.json.decode('[1, 8, ".........", "X", 1, null, [0, 0], false, null]', type=State)
    assert not minigame.begin(stored, KeyedChance(b"old")).state.hands.x.riddle

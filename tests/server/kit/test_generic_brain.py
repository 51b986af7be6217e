"""The search that plays any game."""

from random import Random

import pytest

from duelhall_kit import (
    LEVELS,
    Budget,
    BySide,
    Game,
    Result,
    Setup,
    Step,
    Struct,
    other,
    play_actions,
    replace,
)
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.generic_brain import GenericBrain
from tests.support.examples import example

FOUR, OTHELLO, auction = example("connect-four").GAME, example("othello").GAME, example("auction")
NO_TIME, SOME = Budget(0, by_nodes=True), Budget(0.2, by_nodes=True)


def wins_in_one(state, side):
    as_mover = replace(state, mover=side)
    return {one for one in FOUR.legal(state, side) if FOUR.apply(as_mover, side, one, None).state.line}


def test_legend_takes_every_win_in_one_and_blocks_every_such_threat_however_short_its_time():
    brain, random, wins, blocks = GenericBrain(FOUR), Random(0), 0, 0
    for _ in range(150):
        state = FOUR.start(Setup({}, 1), None).state
        while FOUR.result(state) is None:
            side = state.mover
            own, threats = wins_in_one(state, side), wins_in_one(state, other(side))
            if own or threats:
                assert brain.choose(state, side, "legend", random, NO_TIME) in (own or threats), state
                wins, blocks = wins + bool(own), blocks + (not own)
            state = FOUR.apply(state, side, random.choice(FOUR.legal(state, side)), None).state
    assert min(wins, blocks) > 100


@pytest.mark.parametrize("game", [FOUR, OTHELLO, auction.GAME])
def test_a_choice_by_nodes_is_repeatable_at_every_level(game):
    seen = game.observe(play_actions(game), "X")
    for level in LEVELS:
        chosen = {
            GenericBrain(game).choose(seen, "X", level, Random(1), Budget(0.05, True)) for _ in range(2)
        }
        assert len(chosen) == 1 and chosen <= set(game.legal(seen, "X"))


def test_the_review_finds_a_missed_block_and_a_missed_win():
    brain = GenericBrain(FOUR)
    weights = brain.weigh(play_actions(FOUR, *"17171"), "O", "4", SOME)
    assert weights["4"] == -1 and weights["1"] > -0.8
    weights = brain.weigh(play_actions(FOUR, *"171717"), "X", "4", SOME)
    assert (weights["1"], weights["4"]) == (1, -1)


def test_a_draw_is_welcome_only_to_the_side_that_is_losing():
    state = play_actions(FOUR, *"33445")
    assert [GenericBrain(FOUR).expects_to_win(state, side, SOME) for side in "XO"] == [True, False]


class Strict(auction.Auction):
    def apply(self, state, side, action, chance):
        assert auction.HIDDEN not in (*state.hands.x, *state.hands.o, state.bids.x, state.bids.o)
        return super().apply(state, side, action, chance)


class StrictAndBlind(Strict):
    resample = Game.resample


@pytest.mark.parametrize("game", [Strict(), StrictAndBlind()])
def test_a_masked_state_is_never_played_on(game):
    start = play_actions(game)
    state = game.apply(start, "X", game.legal(start, "X")[0], KeyedChance(b"")).state
    brain = GenericBrain(game)
    assert brain.choose(game.observe(state, "O"), "O", "legend", Random(0), SOME) in game.legal(state, "O")
    for side in "XO":
        brain.expects_to_win(game.observe(state, side), side, SOME)


class Bet(Struct, frozen=True):
    picks: BySide[str] = BySide("", "")
    winner: str | None = ""


class Dice(Game[Bet]):
    """One throw: X names how many faces of six win for it."""

    name, scene = "dice", None

    def start(self, setup, chance):
        return Step(Bet())

    def to_move(self, state):
        return ("X",)

    def legal(self, state, side):
        return ("1", "2", "5")

    def apply(self, state, side, action, chance):
        return Step(Bet(winner="X" if chance.below("die", 6) < int(action) else "O"))

    def result(self, state):
        return None if state.winner == "" else Result(state.winner, "luck")


class Pennies(Dice):
    """X wins where both show the same face."""

    def to_move(self, state):
        return tuple(side for side in "XO" if not state.picks[side])

    def legal(self, state, side):
        return ("heads", "tails")

    def apply(self, state, side, action, chance):
        picks = state.picks.put(side, action)
        return Step(Bet(picks, ("X" if picks.x == picks.o else "O") if picks.x and picks.o else ""))

    def observe(self, state, viewer):
        return Bet(
            BySide(*(state.picks[side] if side == viewer else "?" * bool(state.picks[side]) for side in "XO"))
        )

    def resample(self, seen, side, random):
        return Bet(
            BySide(
                *(
                    random.choice(("heads", "tails")) if seen.picks[one] == "?" else seen.picks[one]
                    for one in "XO"
                )
            )
        )


def test_a_lucky_throw_is_not_taken_for_a_proof():
    brain = GenericBrain(Dice())
    assert {brain.choose(Bet(), "X", "legend", Random(seed), Budget(0.02, True)) for seed in range(20)} == {
        "5"
    }
    assert brain.weigh(Bet(), "X", "2", SOME)["5"] == pytest.approx(2 / 3, abs=0.1)


def test_in_a_simultaneous_choice_it_neither_fears_being_seen_nor_can_be_read():
    brain, budget = GenericBrain(Pennies()), Budget(0.02, True)
    chosen = [brain.choose(Bet(), "X", "legend", Random(seed), budget) for seed in range(40)]
    assert 10 <= chosen.count("heads") <= 30
    assert brain.expects_to_win(Bet(), "X", SOME)  # against somebody who saw its choice, it would always lose

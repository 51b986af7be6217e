"""The search that plays any game."""

from random import Random

import pytest

from benchmarks.examples_ladder import rules_alone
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
NO_TIME, SOME = Budget(0, by_nodes=True), Budget(0.08, by_nodes=True)


def wins_in_one(state, side):
    as_mover = replace(state, mover=side)
    return {one for one in FOUR.legal(state, side) if FOUR.apply(as_mover, side, one, None).state.line}


@pytest.mark.parametrize("game", [FOUR, rules_alone(FOUR)])
def test_legend_takes_every_win_in_one_and_blocks_every_such_threat_however_short_its_time(game):
    brain, random, wins, blocks = GenericBrain(game), Random(0), 0, 0
    for _ in range(25):
        state = FOUR.start(Setup({}, 1), None).state
        while FOUR.result(state) is None:
            side = state.mover
            own, threats = wins_in_one(state, side), wins_in_one(state, other(side))
            if own or threats:
                assert brain.choose(state, side, "legend", random, NO_TIME) in (own or threats), state
                wins, blocks = wins + bool(own), blocks + (not own)
            state = FOUR.apply(state, side, random.choice(FOUR.legal(state, side)), None).state
    assert min(wins, blocks) > 15


@pytest.mark.parametrize("game", [FOUR, rules_alone(FOUR), OTHELLO, auction.GAME])
def test_a_choice_by_nodes_is_repeatable_at_every_level(game):
    seen = game.observe(play_actions(game), "X")
    for level in LEVELS:
        chosen = {
            GenericBrain(game).choose(seen, "X", level, Random(1), Budget(0.05, True)) for _ in range(2)
        }
        assert len(chosen) == 1 and chosen <= set(game.legal(seen, "X"))


@pytest.mark.parametrize("game", [FOUR, rules_alone(FOUR)])
def test_the_review_finds_a_missed_block_and_a_missed_win(game):
    brain = GenericBrain(game)
    weights = brain.weigh(play_actions(FOUR, *"17171"), "O", "4", SOME)
    assert weights["4"] == -1 and weights["1"] > -0.8
    weights = brain.weigh(play_actions(FOUR, *"171717"), "X", "4", SOME)
    assert (weights["1"], weights["4"]) == (1, -1)


@pytest.mark.parametrize("game", [FOUR, rules_alone(FOUR)])
def test_a_draw_is_welcome_only_to_the_side_that_is_losing(game):
    state = play_actions(FOUR, *"33445")
    assert [GenericBrain(game).expects_to_win(state, side, SOME) for side in "XO"] == [True, False]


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


@pytest.mark.parametrize("game", [FOUR, rules_alone(FOUR)])
def test_an_analysis_counts_the_turns_to_a_proven_end_and_shows_the_way(game):
    brain, state = GenericBrain(game), play_actions(FOUR, *"3344")
    analysis = brain.analyse(state, "X", Budget(1, True), 2)
    assert analysis.exact and {one.action for one in analysis.best} == {"2", "5"}
    for one in analysis.best:
        assert (one.value, one.wins_in) == (1, 2)
        assert FOUR.result(play_actions(FOUR, *"3344", *one.line)).winner == "X"
    lost = brain.analyse(play_actions(FOUR, *"33445"), "O", SOME)
    assert lost.exact and [(one.value, one.wins_in) for one in lost.best] == [(-1, -1)] * 3
    opening = brain.analyse(play_actions(FOUR), "X", Budget(0.05, True))
    assert not opening.exact and opening.depth > 1 and len(opening.best) == 3
    assert [one.value for one in opening.best] == sorted((one.value for one in opening.best), reverse=True)


class Hunt(Struct, frozen=True):
    ship: int | None  # the first of its three cells, in a row of forty
    shots: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()


class Ship(Dice):
    state_type = Hunt

    def start(self, setup, chance):
        return Step(Hunt(chance.below("ship", 38)))

    def legal(self, state, side):
        return tuple(str(cell) for cell in range(40) if cell not in state.shots)

    def apply(self, state, side, action, chance):
        cell = int(action)
        return Step(
            Hunt(state.ship, (*state.shots, cell), state.hits + (cell,) * (0 <= cell - state.ship < 3))
        )

    def result(self, state):
        return Result("X", "sinking") if len(state.hits) == 3 else None

    def observe(self, state, viewer):
        return replace(state, ship=None)

    def resample(self, seen, side, random):
        fits = [
            at for at in range(38) if all((0 <= one - at < 3) == (one in seen.hits) for one in seen.shots)
        ]
        return replace(seen, ship=random.choice(fits))

    def evaluate(self, state):
        return len(state.hits)


def test_with_secrets_an_evaluate_is_enough_to_hunt():
    brain, seen = GenericBrain(Ship()), Hunt(None, (20,), (20,))
    chosen = {brain.choose(seen, "X", "legend", Random(seed), Budget(0.05, True)) for seed in range(8)}
    assert chosen == {"19", "21"}


class Ticking:
    """Stands in for the clocks, which only the rules move on."""

    now = 0

    def __call__(self):
        return self.now


@pytest.mark.parametrize("by_nodes", [False, True])
@pytest.mark.parametrize("game", [OTHELLO, rules_alone(OTHELLO), auction.GAME, Ship()])
def test_every_question_keeps_to_its_time_where_the_rules_are_slow(game, by_nodes, monkeypatch):
    clock, budget = Ticking(), Budget(0.5, by_nodes)
    for name in ("allowance.monotonic", "allowance.process_time", "gauge.perf_counter"):
        monkeypatch.setattr(f"duelhall_server.kit.{name}", clock)

    class Slow(type(game)):
        def apply(self, *arguments):
            clock.now += 0.01
            return super().apply(*arguments)

    brain, state = GenericBrain(Slow()), play_actions(game)
    for ask in (
        brain.warm,
        lambda: brain.choose(game.observe(state, "X"), "X", "legend", Random(0), budget),
        lambda: brain.expects_to_win(game.observe(state, "O"), "O", budget),
        lambda: brain.weigh(state, "X", game.legal(state, "X")[0], budget),
        lambda: brain.analyse(state, "X", budget),
    ):
        clock.now = 0
        ask()
        assert clock.now < 0.65

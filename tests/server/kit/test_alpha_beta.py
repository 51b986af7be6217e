"""The search of a game with an `evaluate`, against plain expectimax on games made up at random."""

from functools import cache
from random import Random

import pytest

from benchmarks.examples_ladder import score
from duelhall_kit import Budget, Game, GenericBrain, Result, Step, Struct, other, play_actions
from duelhall_server.kit.brain import NO_ACTION
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.guessed_chance import every_outcome
from tests.support.examples import example

FOUR, OTHELLO = example("connect-four").GAME, example("othello").GAME
PLENTY = Budget(5, by_nodes=True)


class Room(Struct, frozen=True):
    floor: int = 0
    number: int = 0


class Maze(Game[Room]):
    """Six floors of rooms. Many ways lead to each, and a side may move again, swap or throw a die."""

    name, scene = "maze", None

    def __init__(self, seed, swaps=0.0, dice=0.0):
        self.draw = cache(lambda *about: Random(repr((seed, about))).random())
        self.swaps, self.dice = swaps, dice

    def start(self, setup, chance):
        return Step(Room())

    def to_move(self, state):
        return ("X" if self.draw("side", state) < 0.5 else "O",)

    def legal(self, state, side):
        return ("a", "b", "c")

    def apply(self, state, side, action, chance):
        throw = chance.below("die", 3) if self.draw("dice", state, action) < self.dice else 0
        after = Room(state.floor + 1, int(self.draw("way", state, action, throw) * 12))
        return Step(after, swap=self.draw("swap", state, action) < self.swaps)

    def result(self, state):
        if state.floor == 6 or (state.floor > 1 and self.draw("end", state) < 0.1):
            return Result(("X", "O", None)[int(self.draw("winner", state) * 3)], "luck")
        return None

    def evaluate(self, state):
        return self.draw("lead", state) - 0.5

    def skip(self, state, side, chance):
        return self.apply(state, side, "a", chance)


def true_values(game, state):
    @cache
    def of_action(state, action):
        side = game.to_move(state)[0]
        steps = [game.apply(state, side, action, GivenChance([throw])) for throw in range(3)]
        return sum(of_state(step.state, other(side) if step.swap else side) for step in steps) / 3

    def of_state(state, side):
        if result := game.result(state):
            return {side: 1, None: 0}.get(result.winner, -1)
        return max(of_action(state, one) for one in "abc") * (1 if game.to_move(state) == (side,) else -1)

    return {action: of_action(state, action) for action in "abc"}


@pytest.mark.parametrize(("swaps", "dice"), [(0, 0), (0.3, 0), (0.2, 0.3)])
def test_its_values_are_the_true_ones_through_long_turns_swaps_and_dice(swaps, dice):
    for seed in range(25):
        game = Maze(seed, swaps, dice)
        brain, side, truth = GenericBrain(game), game.to_move(Room())[0], true_values(game, Room())
        analysis = brain.analyse(Room(), side, PLENTY)
        assert analysis.exact
        assert {one.action: one.value for one in analysis.best} == pytest.approx(truth, abs=0.011), seed
        chosen = brain.choose(Room(), side, "legend", Random(0), PLENTY)
        assert truth[chosen] == pytest.approx(max(truth.values()), abs=0.03), seed
        if not dice:
            assert brain.weigh(Room(), side, NO_ACTION, PLENTY)[NO_ACTION] == truth["a"]


def test_a_simultaneous_choice_on_the_way_is_searched_but_proves_nothing():
    class Both(Maze):
        def to_move(self, state):
            return ("X", "O") if state.floor == 2 else super().to_move(state)

    game = Both(1)
    brain = GenericBrain(game)
    analysis = brain.analyse(Room(), game.to_move(Room())[0], PLENTY)
    assert len(analysis.best) == 3 and not analysis.exact
    room = next(room for number in range(12) if not game.result(room := Room(2, number)))
    assert brain.choose(room, "O", "legend", Random(0), Budget(0.02, True)) in "abc"
    assert brain.analyse(room, "O", PLENTY).best == ()


def test_outcomes_are_listed_with_their_odds_unless_they_are_too_many():
    def storm(chance):
        return chance.below("force", 2) + 1 if chance.happens("storm", 0.3) else 0

    def until_a_six(chance):
        while chance.below("die", 6) != 5:
            pass

    assert every_outcome(storm, Random(0)) == [(0.15, 1), (0.15, 2), (0.7, 0)]
    assert every_outcome(until_a_six, Random(0)) is None


def test_the_unit_of_an_evaluate_changes_nothing():
    class InGrains(type(OTHELLO)):
        def evaluate(self, state):
            return super().evaluate(state) * 4096

    state, budget = play_actions(OTHELLO, "3,4", "3,3"), Budget(0.03, True)
    plain, scaled = (GenericBrain(game).weigh(state, "X", "4,3", budget) for game in (OTHELLO, InGrains()))
    assert plain == scaled and 0 < max(map(abs, plain.values())) < 0.8


class Bait(Game[str]):
    """An exchange of four captures, which O has the last of."""

    name, scene = "bait", None

    def start(self, setup, chance):
        return Step("")

    def to_move(self, state):
        return ("XO"[len(state) % 2],)

    def legal(self, state, side):
        return ("x", "-") if "-" not in state and len(state) < 4 else ("-",)

    def apply(self, state, side, action, chance):
        return Step(state + action)

    def result(self, state):
        return Result(None, "length") if len(state) == 40 else None

    def evaluate(self, state):
        return (0, 5, -5, 5, -5)[state.count("x")]

    def tactical(self, state, side):
        return self.legal(state, side)[:-1]


def test_tactical_actions_are_played_out_beyond_the_depth():
    class Blind(Bait):
        tactical = Game.tactical

    def takes(game):
        brain = GenericBrain(game)
        return sum(brain.choose("", "X", "pro", Random(seed), PLENTY) == "x" for seed in range(20))

    assert takes(Bait()) < 10 < takes(Blind())


def test_only_candidates_are_played_but_the_review_judges_any_action():
    class Edges(type(FOUR)):
        def candidates(self, seen, side):
            return [one for one in self.legal(seen, side) if one in "17"] or self.legal(seen, side)

    brain, state, budget = GenericBrain(Edges()), play_actions(FOUR), Budget(0.02, True)
    assert brain.choose(state, "X", "legend", Random(0), budget) in "17"
    assert set(brain.weigh(state, "X", "4", budget)) == set("147")


@pytest.mark.parametrize(("higher", "lower"), [("amateur", "beginner"), ("hacker", "amateur")])
def test_a_higher_level_wins(higher, lower):
    assert score(FOUR, higher, lower, 8, Budget(0.03, True)) >= 0.7

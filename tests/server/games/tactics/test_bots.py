import subprocess
import sys
from itertools import pairwise, product
from random import Random

import pytest

from duelhall_server.bots.jobs import Choose
from duelhall_server.games.tactics.bots import BRAIN
from duelhall_server.games.tactics.bots.planner import Allowance, Planner
from duelhall_server.games.tactics.bots.styles import STYLES
from duelhall_server.games.tactics.game import GAME
from duelhall_server.kit.brain import DECISIVE, NO_ACTION, Budget
from duelhall_server.kit.levels import LEVELS
from duelhall_server.tools.selfplay import bot_mover, play_game
from tests.server.games.tactics.positions import after, kit, position, setup

QUICK = Budget(0.05, by_nodes=True)
REVIEW = Budget(0.25, by_nodes=True)
FOUR = "5,1 5,2 5,3 5,4"


def bot_turn(state, level, budget=QUICK):
    while state.mover == "X" and not GAME.result(state):
        state = after(state, BRAIN.choose(GAME.observe(state, "X"), "X", level, Random(0), budget))
    return state


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(
    "state",
    [
        position(FOUR, actions=1),
        position(FOUR, "5,5", mine=kit("remove wall wall")),
        position(FOUR, "5,5", mine=kit("push double wall")),
        position("5,1 5,2 5,3 4,6", "1,1", mine=kit("push wall wall")),
        position("5,1 5,2 5,3 4,6", "5,4", mine=kit("push remove wall"), actions=3),
    ],
    ids=["stone", "remove, stone", "push, stone", "push home", "three actions"],
)
def test_bots_find_a_winning_turn(level, state):
    assert GAME.result(bot_turn(state, level)).winner == "X"


@pytest.mark.parametrize("level", LEVELS[2:])
def test_a_blocker_is_shielded_against_cards_that_the_opponent_may_hold(level):
    state = bot_turn(position(o=FOUR, mine=kit("double double double", energy=0)), level)
    assert [(timer.kind, timer.cell) for timer in state.timers] == [("shield", 40)]


@pytest.mark.parametrize("budget", [Budget(0, by_nodes=True), Budget(0)])
def test_with_no_time_at_all_a_bot_still_blocks(budget):
    assert bot_turn(position(o=FOUR, actions=1, mine=kit(energy=0)), "legend", budget).cells[40] == "X"


@pytest.mark.parametrize("actions", [1, 2, 3])
@pytest.mark.parametrize("level", LEVELS)
def test_each_level_plays_a_legal_and_repeatable_game(level, actions):
    def record():
        mover = bot_mover(GAME, level, Random(1), Budget(0.004, by_nodes=True))
        return play_game(GAME, setup(actions), (mover, mover), b"key").record

    assert record() == record()


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS[:4])))
def test_the_ladder_rises(weaker, stronger):
    wins = 0
    for seed in range(24):
        movers = [bot_mover(GAME, level, Random(seed), QUICK) for level in (stronger, weaker)]
        wins += play_game(GAME, setup(), movers[:: -1 if seed % 2 else 1], bytes([seed])).winner == seed % 2
    assert wins >= 15


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_the_stand_in_for_an_engine_opens_in_the_middle_and_beats_beginner(actions):
    def stand_in(seen, side):
        return Choose("tactics", seen, side, "beginner", str(seen.turn), stands_in=True).run(QUICK)

    assert stand_in(position(actions=actions), "X") == "5,5"
    wins = 0
    for seed in range(20):
        movers = (stand_in, bot_mover(GAME, "beginner", Random(seed), QUICK))[:: -1 if seed % 2 else 1]
        wins += play_game(GAME, setup(actions), movers, bytes([seed])).winner == seed % 2
    assert wins >= 17


def test_a_draw_is_refused_unless_the_bot_is_losing():
    lost = position(o="5,2 5,3 5,4 5,5", mine=kit(energy=0))
    assert not BRAIN.expects_to_win(GAME.observe(lost, "X"), "X", QUICK)
    assert BRAIN.expects_to_win(GAME.observe(lost, "O"), "O", QUICK)
    assert all(BRAIN.expects_to_win(GAME.observe(position(), side), side, QUICK) for side in "XO")


@pytest.mark.parametrize("played", ["1,1", NO_ACTION])
def test_the_review_sees_a_blunder_and_what_would_have_held(played):
    state = position(o=FOUR, mine=kit(energy=0, cooldown=2), theirs=kit("wall wall wall", energy=0))
    weights = BRAIN.weigh(state, "X", played, REVIEW)
    assert weights[played] < -DECISIVE < weights["5,5"]


def test_the_review_credits_the_first_half_of_a_combo():
    state = position(FOUR, "5,5 1,1 1,2 1,3 1,4", mine=kit("remove wall wall"))
    weights = BRAIN.weigh(state, "X", "wall 9,9", REVIEW)
    assert weights["remove 5,5"] > DECISIVE > weights["wall 9,9"]
    weights = BRAIN.weigh(after(state, "remove 5,5"), "X", "end", REVIEW)
    assert (weights["5,5"], weights["end"] < -DECISIVE) == (1, True)


def test_beginner_and_the_stand_in_play_without_the_engine():
    script = (
        "import sys, random; from duelhall_server.games.tactics.bots import BRAIN;"
        "from tests.server.games.tactics.positions import position;"
        "BRAIN.stand_in(position(), 'X', random.Random());"
        "BRAIN.choose(position(), 'X', 'beginner', random.Random(), None); print('numpy' in sys.modules)"
    )
    paths = f"import sys; sys.path[:0] = {sys.path!r};"
    assert subprocess.check_output([sys.executable, "-c", paths + script], text=True).strip() == "False"


def test_legend_stops_thinking_once_one_action_keeps_the_lead():
    spared = []
    for x, o in product(("5,5", "4,4 4,5", "3,3 4,4 6,5"), ("6,6", "5,6 6,7 3,5")):
        allowance = Allowance(Budget(0.125, by_nodes=True), share=1)
        whole, plans = allowance.nodes, Planner(position(x, o), STYLES["legend"]).think(allowance)
        assert not plans[0].decided
        spared.append(allowance.nodes / whole)
    assert min(spared) <= 0 and max(spared) > 0.6

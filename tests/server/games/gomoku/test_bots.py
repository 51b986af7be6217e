import subprocess
import sys
from random import Random

import pytest

from duelhall_server.games.gomoku.bots import BRAIN
from duelhall_server.games.gomoku.game import GAME
from duelhall_server.kit.brain import DECISIVE, NO_ACTION, Budget
from duelhall_server.kit.levels import LEVELS
from duelhall_server.tools.selfplay import bot_mover, play_game
from tests.server.games.gomoku.positions import after, position, setup

QUICK = Budget(0.01, by_nodes=True)


def choices(state, level, tries=8):
    return [BRAIN.choose(state, state.mover, level, Random(seed), QUICK) for seed in range(tries)]


def line(k, row):
    return " ".join(f"{row},{column}" for column in range(1, k))


@pytest.mark.parametrize("k", [4, 5, 7])
@pytest.mark.parametrize("level", LEVELS[1:])
def test_from_amateur_up_a_win_is_taken_and_a_four_is_blocked(level, k):
    assert set(choices(position(line(k, 3), line(k, 9), k=k), level)) == {f"3,{k}"}
    assert set(choices(position("3,3 3,4", line(k, 9), k=k), level)) == {f"9,{k}"}


@pytest.mark.parametrize("level", LEVELS[2:])
def test_from_pro_up_an_open_three_is_blocked(level):
    assert set(choices(position("1,1 1,15", "7,7 8,8 9,9"), level)) <= {"6,6", "10,10"}


def test_beginner_stays_near_the_last_move_and_can_miss_a_four():
    moves = choices(position("3,3 3,4", f"{line(5, 9)} 13,13"), "beginner", 40)
    misses = [tuple(map(int, move.split(","))) for move in moves if move != "9,5"]
    assert 0 < len(misses) < len(moves)
    assert all(abs(row - 13) <= 2 and abs(column - 13) <= 2 for row, column in misses)


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary(level):
    assert len(set(choices(after(), level))) > 2
    assert len(set(choices(after("8,8"), level))) > 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "options",
    [
        {"size": 3, "k": 3, "opening": "swap2"},
        {"size": 6, "k": 5},
        {"size": 7, "k": 4, "exact": True, "opening": "swap2"},
        {"size": 8, "k": 7, "exact": True, "opening": "swap2"},
        {"size": 19, "opening": "swap2"},
    ],
)
def test_every_level_plays_a_legal_game_from_either_seat(level, options):
    mover = bot_mover(GAME, level, Random(1), Budget(0.002, by_nodes=True))
    assert play_game(GAME, setup(**options), (mover, mover), b"").record.result is not None


@pytest.mark.parametrize("level", LEVELS)
def test_swap2_takes_the_side_that_is_plainly_better(level):
    assert choices(after("8,8", "1,1", "8,9", opening="swap2"), level, 1) == ["take X"]
    state = after("1,1", "8,8", "1,15", "add two", "8,9", "15,15", opening="swap2")
    assert choices(state, level, 1) == ["take O"]


def test_a_draw_is_welcome_only_without_prospects():
    winning = position("8,8 8,9 8,10", "1,1 1,15 15,1")
    assert BRAIN.expects_to_win(winning, "X", QUICK)
    assert not BRAIN.expects_to_win(winning, "O", QUICK)
    assert not BRAIN.expects_to_win(after("2,2", "1,1", size=3, k=3), "X", QUICK)


def test_the_review_tells_a_losing_move_from_the_defence():
    state = position("1,1 1,15", "7,7 8,8 9,9")
    for mistake in ("3,3", NO_ACTION):
        weights = BRAIN.weigh(state, "X", mistake, QUICK)
        assert weights[mistake] == -1
        assert max(weights, key=weights.get) in ("6,6", "10,10")
    assert abs(max(BRAIN.weigh(after("8,8", "7,9"), "X", "9,9", QUICK).values())) < DECISIVE


def test_the_review_sees_a_win_thrown_away():
    weights = BRAIN.weigh(position(line(5, 3), line(5, 9)), "X", "1,1", QUICK)
    assert weights == {"3,5": 1, "1,1": -1}


def test_light_levels_play_without_the_compiler():
    script = (
        "import random, sys\n"
        "from duelhall_server.games.gomoku.bots import BRAIN\n"
        "from duelhall_server.games.gomoku.game import GAME, State\n"
        "for level in GAME.light_levels:\n"
        "    BRAIN.choose(State('X' + '.' * 224, mover='O'), 'O', level, random.Random(), None)\n"
        "print('numba' in sys.modules, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False"]

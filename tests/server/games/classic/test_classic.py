from collections import Counter
from functools import cache
from random import Random

import pytest

from duelhall_server.games.classic.bots import BRAIN, STRATEGIES
from duelhall_server.games.classic.game import GAME, NAMES, State
from duelhall_server.kit.brain import Budget
from tests.server.games.refereed import apply


@cache
def after(state, action):
    return apply(GAME, state, state.mover, action, None).state


def test_there_are_255168_games():
    @cache
    def endings(state):
        if result := GAME.result(state):
            return Counter([result.winner])
        return sum((endings(after(state, action)) for action in GAME.legal(state, state.mover)), Counter())

    assert endings(State()) == {"X": 131_184, "O": 77_904, None: 46_080}


def outcomes_against_everything(level, side):
    """Over all of the bot's choices, and all that an opponent can do, passing included."""

    @cache
    def outcomes(state):
        if result := GAME.result(state):
            return frozenset([result.winner])
        if state.mover == side:
            following = [after(state, NAMES[cell]) for cell in STRATEGIES[level](state)]
        else:
            following = [after(state, action) for action in GAME.legal(state, state.mover)]
            following.append(GAME.skip(state, state.mover, None).state)
        return frozenset().union(*map(outcomes, following))

    return outcomes(State())


@pytest.mark.parametrize("side", "XO")
def test_legend_never_loses(side):
    assert outcomes_against_everything("legend", side) == {side, None}


def test_whoever_starts_can_beat_pro():
    assert "X" in outcomes_against_everything("pro", "O")


@pytest.mark.parametrize(
    ("first", "second", "odds"),
    [
        ("amateur", "amateur", (0.5849, 0.1270, 0.2881)),
        ("beginner", "amateur", (0.6135, 0.1853, 0.2013)),
        ("amateur", "beginner", (0.4635, 0.2359, 0.3005)),
        ("pro", "amateur", (0.9722, 0.0278, 0)),
        ("amateur", "pro", (0.0120, 0.1400, 0.8480)),
        ("legend", "amateur", (0.9948, 0.0052, 0)),
        ("amateur", "legend", (0, 0.0836, 0.9164)),
    ],
)
def test_exact_odds(first, second, odds):
    @cache
    def chance_of(state, winner):
        if result := GAME.result(state):
            return float(result.winner == winner)
        cells = STRATEGIES[first if state.mover == "X" else second](state)
        return sum(chance_of(after(state, NAMES[cell]), winner) for cell in cells) / len(cells)

    assert [chance_of(State(), winner) for winner in ("X", None, "O")] == pytest.approx(odds, abs=0.00006)


def test_the_hacker_plays_pros_move_one_time_in_ten():
    state, random = State("X...O...X", "O", 4, 8), Random(1)  # Legend takes an edge here, and Pro a corner
    moves = [BRAIN.choose(state, "O", "hacker", random, Budget()) for _ in range(4000)]
    assert sum(move in ("1,3", "3,1") for move in moves) == pytest.approx(400, abs=60)
    assert len(set(moves)) == 6

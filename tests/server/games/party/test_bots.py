from math import inf
from random import Random

import pytest

from duelhall_server.games.party.bots import BRAIN
from duelhall_server.games.party.bots.bitboards import position_of
from duelhall_server.games.party.bots.evaluation import evaluate, settled_value, weights_at
from duelhall_server.games.party.bots.search import Search, after_bomb, moves_of, outcomes
from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.state import MOST_HOLDS
from duelhall_server.kit.brain import DECISIVE, NO_ACTION, Budget
from duelhall_server.kit.cells import empty_cells
from duelhall_server.kit.levels import LEVELS
from duelhall_server.tools.selfplay import bot_mover, play_game
from tests.server.games.party.helper import EVENTS, RIMS, act, in_minigame, position, setup, with_event

BUDGET = Budget(0.05, by_nodes=True)
MIDGAMES = [
    position("X../.O./...", bombs=(1, 0)),
    position("XO.X/.OX./O..X/.XO.", bombs=(1, 1), mover="O"),
    position("XOXO./OX.XO/XO.OX/.XOXO/OXO.X", bombs=(0, 2)),
]


def choices(state, level, tries=12, side=None):
    side = side or state.mover
    return [BRAIN.choose(GAME.observe(state, side), side, level, Random(n), BUDGET) for n in range(tries)]


@pytest.mark.parametrize("state", MIDGAMES)
def test_the_search_expects_what_the_rules_do(state):
    cell = GAME.legal(state, state.mover)[0]
    quiet = act(state, cell).state
    events = [event for event in EVENTS[state.size] if event != "minigame"]
    possible = [with_event(state, cell, event, rim).state for event in events for rim in RIMS]
    window = with_event(state, cell, "minigame").state
    possible += [act(act(window, "pick 1", "X").state, f"pick {n}", "O").state for n in (1, 2, 3)]
    expected = {position_of(quiet, quiet.mover): 0.65}
    for number, after in enumerate(possible):
        key, ways = position_of(after, quiet.mover), 4 if number < 4 * len(events) else 3
        expected[key] = expected.get(key, 0) + 0.35 / len(EVENTS[state.size]) / ways
    found = {key: odds for odds, key in outcomes(position_of(quiet, quiet.mover), 0.35)}
    assert found == pytest.approx(expected)


def unpruned(at, depth):
    if (value := settled_value(at)) is not None:
        return value
    if depth <= 0:
        return evaluate(at, weights_at(0.35))
    size, mine, theirs, my_bombs, their_bombs = at
    values = []
    for move in moves_of(at):
        marked = (size, theirs, mine | move, their_bombs, my_bombs)
        if move < 0:
            values.append(unpruned(after_bomb(at, move), depth - 1))
        elif (mine | move | theirs).bit_count() == size * size:
            values.append(0)
        else:
            branches = enumerate(outcomes(marked, 0.35))
            values.append(sum(odds * unpruned(to, depth - (2 if n else 1)) for n, (odds, to) in branches))
    return -min(values)


@pytest.mark.parametrize("state", MIDGAMES)
def test_pruning_does_not_change_the_value(state):
    at = position_of(state, state.mover)
    values = Search(0.35).deepen(at, moves_of(at), 3, inf, inf, 0)
    assert max(values.values()) == pytest.approx(unpruned(at, 3))


def test_a_search_out_of_time_still_values_every_move():
    at = position_of(position("." * 25), "X")
    assert Search(0.35).deepen(at, moves_of(at), 9, inf, -1, inf) == Search(0.35).deepen(
        at, moves_of(at), 1, inf, inf, inf
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rows", ["XX./OO./...", "XX.X/OOO./..../....", "XX.XX/OOOO./...../...../....."])
def test_every_level_takes_a_win(level, rows):
    assert set(choices(position(rows, bombs=(1, 1)), level)) == {"1,3"}


@pytest.mark.parametrize("level", ["hacker", "legend"])
def test_high_levels_bomb_a_fork_and_keep_the_bomb_otherwise(level):
    forked = position("O.O/.X./X.O", bombs=(1, 0))
    for action in set(choices(forked, level)):
        assert action.startswith("bomb ")
        assert settled_value(position_of(act(forked, action).state, "O")) is None
    assert not any("bomb" in action for action in choices(position(bombs=(1, 0)), level, tries=3))


@pytest.mark.parametrize("level", ["beginner", "amateur"])
def test_low_levels_drop_bombs_at_random(level):
    assert 5 < sum("bomb" in action for action in choices(position(bombs=(1, 0)), level, tries=40)) < 25


def test_legend_blocks_a_line_that_only_a_shrink_would_make_whole():
    # Row 2 is dead on 4×4, but one more O there wins after half of the shrinks.
    state = position("..../XOO./..../....")
    values = BRAIN.weigh(state, "X", "2,4", BUDGET)
    blind = BRAIN.weigh(position("..../XOO./..../....", event_rate=0.0), "X", "2,4", BUDGET)
    assert values["2,4"] - values["4,1"] > max(0.02, blind["2,4"] - blind["4,1"])


def test_without_events_legend_never_loses():
    def explore(state, legend):
        if result := GAME.result(state):
            assert result.winner in (None, legend), state
        elif state.mover == legend:
            action = BRAIN.choose(state, legend, "legend", Random(0), Budget(by_nodes=True))
            explore(act(state, action).state, legend)
        else:
            for index in empty_cells(state.cells):
                explore(act(state, f"{index // 3 + 1},{index % 3 + 1}").state, legend)

    for legend in "XO":
        explore(position(event_rate=0.0), legend)


def test_a_bot_changes_its_hold_until_the_other_side_has_picked():
    holding = act(in_minigame(), "hold 2", "O").state
    assert set(choices(holding, "pro", side="O")) == {"hold 1", "hold 3"}
    for _ in range(MOST_HOLDS - 1):
        holding = act(holding, "hold 2", "O").state
    assert all(action.startswith("pick") for action in choices(holding, "pro", side="O"))


def test_the_higher_the_level_the_likelier_a_last_switch():
    state = act(act(in_minigame(), "hold 2", "O").state, "pick 1", "X").state
    picks = [choices(state, level, 300, "O") for level in LEVELS]
    assert {action for actions in picks for action in actions} == {"pick 1", "pick 2", "pick 3"}
    switches = [300 - actions.count("pick 2") for actions in picks]
    assert switches == sorted(set(switches))


@pytest.mark.parametrize(("low", "high"), [("beginner", "amateur"), ("amateur", "pro"), ("pro", "hacker")])
def test_a_level_beats_the_one_below(low, high):
    random, lead = Random(0), 0
    movers = bot_mover(GAME, high, random, BUDGET), bot_mover(GAME, low, random, BUDGET)
    for seed in range(60):
        winner = play_game(GAME, setup(open_start=True), movers, bytes([seed])).winner
        lead += {0: 1, 1: -1, None: 0}[winner]
    assert lead >= 8


def test_the_review_weighs_blunders_passes_and_any_bomb_but_not_luck():
    state = position("OO./X../X..", bombs=(1, 0), event_rate=0.05)
    for played in (NO_ACTION, "3,3", "bomb 2,2", "bomb 3,2"):
        assert played in BRAIN.weigh(state, "X", played, BUDGET)
    values = BRAIN.weigh(state, "X", NO_ACTION, BUDGET)
    assert values[NO_ACTION] == -1 and values["3,3"] < -DECISIVE < values["1,3"]
    assert BRAIN.weigh(in_minigame(), "X", "pick 1", BUDGET) == {}
    assert BRAIN.weigh(position(straws=True), "X", "pick 1", BUDGET) == {}


def test_a_draw_is_refused_only_by_the_side_that_is_ahead():
    state = position("X.X/.O./O.X", mover="O")
    assert [BRAIN.expects_to_win(state, side, BUDGET) for side in "XO"] == [True, False]

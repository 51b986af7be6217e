from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.games.gomoku.bots import BRAIN
from duelhall_server.games.gomoku.game import GAME
from duelhall_server.kit.brain import Budget
from tests.server.games.gomoku.positions import CHANCE, after, position, random_position
from tests.server.games.refereed import apply

CORNERS = "1,1 1,15 15,1 15,15"


def analyse(state, seconds=0.01, count=3):
    return BRAIN.analyse(state, state.mover, Budget(seconds, by_nodes=True), count)


def played_out(state, line):
    for action in line:
        assert GAME.result(state) is None
        state = apply(GAME, state, state.mover, action, CHANCE).state
    return GAME.result(state)


@pytest.mark.parametrize("k", [5, 6])
def test_an_open_position_has_three_lines_that_deepen(k):
    state = after("8,8", "7,9", "6,6", k=k)
    quick, slow = analyse(state), analyse(state, 0.1)
    assert quick.depth < slow.depth and not slow.exact
    assert len({line.action for line in slow.best}) == 3
    assert all(abs(line.value) < 0.9 and len(line.line) > 1 and not line.wins_in for line in slow.best)


@pytest.mark.parametrize(
    ("x", "o", "mover", "expected"),
    [
        ("8,5 8,6 8,7 8,8", "8,4 1,1 1,15", "X", [("8,9", 1)]),
        ("8,6 8,7 8,8", CORNERS, "X", [("8,5", 2), ("8,9", 2)]),
        ("8,5 8,6 8,7 6,8 7,8", f"8,4 {CORNERS}", "X", [("8,8", 3)]),
        ("8,5 8,6 8,7 8,8", CORNERS, "O", [("8,4", -1), ("8,9", -1)]),
    ],
)
def test_a_proof_counts_the_moves_and_its_line_ends_in_five(x, o, mover, expected):
    state = position(x, o, mover)
    best = analyse(state).best[: len(expected)]
    assert sorted((line.action, line.wins_in) for line in best) == expected
    for line in best:
        assert played_out(state, line.line).winner == "X"
        assert len(line.line) == 2 * abs(line.wins_in) - (mover == "X")


def test_a_forced_block_has_a_value_and_all_else_loses():
    block, *others = analyse(position("8,5 8,6 8,7 8,8", "8,4 7,7 9,9", "O")).best
    assert (block.action, block.wins_in) == ("8,9", None) and len(block.line) > 1
    assert [(line.value, line.wins_in) for line in others] == [(-1, -1)] * 2


@pytest.mark.parametrize(("size", "k", "renju"), [(15, 5, False), (15, 5, True), (6, 5, True), (3, 3, False)])
def test_lines_are_legal_best_first_and_end_as_proved(size, k, renju):
    random = Random(size)
    for _ in range(15):
        state = replace(random_position(random, size, k, False, random.randint(2, 34)), renju=renju)
        best = analyse(state, 0.003).best
        assert len({line.action for line in best}) == min(3, len(GAME.legal(state, state.mover)))
        assert [line.value for line in best] == sorted((line.value for line in best), reverse=True)
        for line in best:
            if (result := played_out(state, line.line)) and line.wins_in:
                assert (result.winner == state.mover) == (line.wins_in > 0)


def test_each_step_of_swap2_is_analysed():
    actions = ("8,8", "8,9", "9,9", "add two", "1,1", "1,2")
    for count in range(len(actions) + 1):
        state = after(*actions[:count], opening="swap2")
        assert {line.action for line in analyse(state).best} <= set(GAME.legal(state, state.mover))
    assert all(line.value <= 0 for line in analyse(after(*actions[:2], opening="swap2")).best)
    assert len(analyse(after(*actions[:2], opening="swap2")).best) == 3

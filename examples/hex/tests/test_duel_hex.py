from random import Random

import pytest
from duel_hex.game import GAME, names_of

from duelhall_kit import Budget, BySide, GenericBrain, Refusal, check_game, play_actions


def played(moves, **options):
    return play_actions(GAME, *moves.split(), options={"size": 5, **options})


@pytest.mark.slow
def test_it_passes_the_checks_that_every_game_must():
    check_game(GAME, games=2)


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        ("e1 a1 d2 a2 c3 a3 b4 a4 a5", "X"),  # the short diagonal is a chain
        ("a1 e1 b2 e2 c3 e3 d4 e4 e5", None),  # the long one is not
        ("a1 a3 b1 b3 c1 c3 d1 d3 e1 e3", "O"),  # and Red's own row joins nothing of Red's
    ],
)
def test_a_side_wins_by_joining_its_own_borders(moves, winner):
    result = GAME.result(played(moves))
    assert (result and result.winner) == winner


def test_the_chain_that_won_is_shown():
    board = GAME.scene(played("c1 a1 c2 a2 e5 a3 c3 a4 c4 b1 c5"), None, BySide("", ""), True).board
    assert [board.label(cell) for cell in board.line] == ["c1", "c2", "c3", "c4", "c5"]


def test_a_swap_takes_the_first_stone_and_mirrors_it():
    state = played("b4 swap")
    assert (state.stones.x, names_of(state.stones.o), state.mover) == (0, ("2,4",), "X")


@pytest.mark.parametrize(
    ("moves", "options", "reason"),
    [
        ("swap", {}, "Only Blue's first move"),
        ("b4 swap a1 swap", {}, "Only Blue's first move"),
        ("b4 swap", {"swap": False}, "The swap rule is off"),
        ("b4 b4", {}, "b4 is taken"),
        ("f1", {}, "not on the board"),
    ],
)
def test_a_refusal_says_why(moves, options, reason):
    with pytest.raises(Refusal, match=reason):
        played(moves, **options)


@pytest.mark.parametrize(
    ("moves", "best"), [("c3", "swap"), ("c1 a1 c2 a2 c4 a3 c5", "3,3"), ("c1 a1 c2 a2 c4 a3 c5 a4", "3,3")]
)
def test_a_bot_takes_a_strong_first_stone_blocks_and_wins(moves, best):
    state = played(moves)
    assert GenericBrain(GAME).choose(state, state.mover, "legend", Random(0), Budget(0.1, True)) == best

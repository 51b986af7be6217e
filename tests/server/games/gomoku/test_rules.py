from random import Random

import pytest

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.kit.game import Result
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Refusal
from tests.server.games.gomoku.positions import CHANCE, after, naive_winners, position, setup

NAMES = BySide("Ada", "Bob")
THREE = ("8,8", "8,9", "9,9")


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("size", "k"), [(3, 3), (4, 4), (6, 3), (7, 4), (9, 5), (10, 6)])
def test_random_games_end_as_the_naive_rules_say(size, k, exact):
    random = Random(size)
    for _ in range(12):
        state, result = after(size=size, k=k, exact=exact), None
        while result is None:
            state = GAME.apply(
                state, state.mover, random.choice(GAME.legal(state, state.mover)), CHANCE
            ).state
            result, winners = GAME.result(state), naive_winners(state.cells, size, k, exact)
            assert winners == ({result.winner} if result and result.winner else set())
            assert (result is not None) == (bool(winners) or "." not in state.cells)


@pytest.mark.parametrize(("exact", "result"), [(False, Result("X", "six in a row")), (True, None)])
def test_a_longer_line_wins_unless_exact(exact, result):
    state = position("1,1 1,2 1,3 1,5 1,6", "", exact=exact)
    assert GAME.result(GAME.apply(state, "X", "1,4", CHANCE).state) == result


def test_an_exact_line_wins_across_a_longer_one_and_is_shown():
    state = position("1,1 1,2 1,3 1,5 1,6 2,4 3,4 4,4 5,4", "", exact=True)
    board = GAME.scene(GAME.apply(state, "X", "1,4", CHANCE).state, None, NAMES, True).board
    assert (board.line, board.last) == (("1,4", "2,4", "3,4", "4,4", "5,4"), ("1,4",))


def test_a_line_does_not_wrap_around_the_edge():
    assert GAME.result(GAME.apply(position("1,13 1,14 1,15 2,1", ""), "X", "2,2", CHANCE).state) is None


@pytest.mark.parametrize(
    ("actions", "opening", "reason"),
    [
        (("8,8", "h8"), "free", "h8 is taken by X"),
        (("16,1",), "free", "off the board"),
        (("p1",), "free", "from a1 to o15"),
        (("middle",), "free", "like c3"),
        (("take x",), "free", "no side to choose"),
        ((*THREE, "1,1"), "swap2", "type take X, take O or add two"),
        ((*THREE, "add two", "1,1", "1,2", "add two"), "swap2", "type take X or take O"),
    ],
)
def test_refusals_say_why(actions, opening, reason):
    with pytest.raises(Refusal, match=reason):
        after(*actions, opening=opening)


@pytest.mark.parametrize(
    ("size", "typed", "action"),
    [(15, "c3", "13,3"), (15, "H8", "8,8"), (15, "i9", "7,9"), (15, "o15", "1,15"), (9, "a1", "9,1")],
)
def test_cells_are_labelled_and_read_as_in_books(size, typed, action):
    state = after(typed, size=size)
    board = GAME.scene(state, None, NAMES, False).board
    assert state == after(action, size=size)
    assert (board.last, board.label(action)) == ((action,), typed.lower())


def test_a_label_is_never_counted_from_the_top():
    assert GAME.parse("C3") == "c3"
    assert not GAME.is_legal(after(), "X", "c3")


def test_k_must_fit_the_board():
    with pytest.raises(Refusal, match="set k to 4 or less"):
        GAME.check_options(setup(size=4).options)


@pytest.mark.parametrize(
    ("earlier", "chooser", "typed", "swap"),
    [
        (THREE, "O", "Take X", True),
        (THREE, "O", "o", False),
        ((*THREE, "add 2", "1,1", "1,2"), "X", "x", False),
        ((*THREE, "ADD  TWO", "1,1", "1,2"), "X", "take o", True),
    ],
)
def test_swap2_gives_the_chooser_that_side_and_o_moves(earlier, chooser, typed, swap):
    state = after(*earlier, opening="swap2")
    assert GAME.to_move(state) == (chooser,)
    step = GAME.apply(state, chooser, GAME.parse(typed), CHANCE)
    assert (step.swap, GAME.to_move(step.state)) == (swap, ("O",))
    assert step.state.cells.count("X") == step.state.cells.count("O") + 1
    assert GAME.apply(step.state, "O", "15,15", CHANCE).state.cells[-1] == "O"


def test_swap2_stones_alternate_while_one_player_places_them():
    assert [after(*THREE[:count], opening="swap2").mover for count in range(4)] == list("XXXO")
    assert after("1,1", "1,2", "1,3", "add two", "1,4", "1,5", opening="swap2").cells[:6] == "XOXOX."


def test_only_the_chooser_is_offered_the_sides():
    state = after(*THREE, opening="swap2")
    (panel,) = GAME.scene(state, "O", NAMES, False).panels
    assert tuple(item.action for item in panel.items) == GAME.legal(state, "O")
    assert GAME.scene(state, "X", NAMES, False).panels == ()


def test_passing_waits_for_the_end_of_the_opening():
    assert GAME.skip(after("8,8"), "O", CHANCE).state.mover == "X"
    with pytest.raises(Refusal, match="swap2"):
        GAME.skip(after(opening="swap2"), "X", CHANCE)

from random import Random

import pytest
from duel_backgammon.game import GAME, State
from duel_backgammon.moves import BAR, OFF

from duelhall_kit import Budget, BySide, Chance, GenericBrain, check_game, read_action


class Loaded(Chance):
    def __init__(self, *dice):
        super().__init__()
        self.dice = iter(dice)

    def _outcome(self, label, outcomes):
        return next(self.dice) - 1


def points(counts):
    return tuple(({OFF: 15 - sum(counts.values())} | counts).get(point, 0) for point in range(BAR + 1))


def rolled(own, theirs, *dice):
    """Black is to move. Both sides' checkers are given by Black's numbers."""
    whites = points({BAR - point: count for point, count in theirs.items()})
    return GAME.apply(State(BySide(whites, points(own)), "O"), "O", "roll", Loaded(*dice)).state


def moves(state):
    return {GAME.notate(state, action) for action in GAME.legal(state, state.mover)}


def typed(state, text):
    return GAME.apply(state, state.mover, read_action(GAME, state, state.mover, text), Loaded()).state


@pytest.mark.slow
def test_it_passes_the_checks_that_every_game_must():
    check_game(GAME, games=1)


def test_the_higher_die_starts_with_both_and_a_tie_is_rolled_again():
    step = GAME.start(None, Loaded(4, 4, 2, 5))
    assert (step.state.mover, step.state.dice) == ("O", (5, 2))
    assert step.tells[0].text == "{X} rolls 2 and {O} rolls 5, so {O} starts with 5-2."


@pytest.mark.parametrize(
    ("own", "theirs", "dice", "legal"),
    [
        ({BAR: 1, 10: 1}, {19: 2}, (6, 5), {"bar/20", "bar/14"}),
        ({24: 1}, {13: 2}, (5, 6), {"24/18"}),  # either die but not both: the higher
        ({24: 1, 8: 1}, {18: 2, 17: 2}, (6, 1), {"24/23", "8/2", "8/7", "8/1"}),
        ({24: 1, 7: 1}, {18: 2, 17: 2}, (6, 1), {"24/23", "7/1"}),  # 7/6 would waste the six
        ({13: 1}, {10: 1}, (3, 3), {"13/10*"}),  # no hit on the way goes unsaid
        ({13: 1}, {20: 1}, (3, 3), {"13/10", "13/7", "13/4", "13/1"}),
        ({4: 1, 2: 1}, {20: 1}, (6, 5), {"4/off"}),  # a higher die bears off from the highest point only
        ({6: 1, 2: 1}, {20: 1}, (5, 2), {"6/1", "6/4", "2/off", "6/off"}),
    ],
)
def test_what_a_roll_allows(own, theirs, dice, legal):
    assert moves(rolled(own, theirs, *dice)) == legal


def test_a_roll_that_cannot_be_played_ends_the_turn():
    state = rolled({BAR: 1}, {19: 2}, 6, 6)
    assert (state.mover, state.roll, GAME.legal(state, "X")) == ("X", (6, 6), ("roll",))


@pytest.mark.parametrize("text", ["bar/20", "bar/20*", "Bar 20", "bar-20"])
def test_a_hit_checker_goes_to_the_bar(text):
    state = typed(rolled({BAR: 1}, {20: 1}, 5, 1), text)
    assert (state.points.o[20], state.points.x[BAR], state.dice) == (1, 1, (1,))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7/6", "both dice"),
        ("24/18", "holds that point"),
        ("9/3*", "no checker"),
        ("7/off", "must be home"),
        ("24/23 7/1", "one checker's move at a time"),
        ("r", "dice first"),
    ],
)
def test_a_refusal_says_why(text, reason):
    state = rolled({24: 1, 7: 1}, {18: 2, 17: 2}, 6, 1)
    assert reason in GAME.why_not(state, "O", read_action(GAME, state, "O", text))


@pytest.mark.parametrize(
    ("theirs", "reason"), [({20: 14}, "bearing off first"), ({7: 15}, "a gammon"), ({6: 15}, "a backgammon")]
)
def test_the_last_checker_off_wins(theirs, reason):
    result = GAME.result(typed(rolled({5: 1}, theirs, 6, 1), "5/off"))
    assert (result.winner, result.reason) == ("O", reason)


@pytest.mark.parametrize(("viewer", "letter"), [("X", "w"), ("O", "b")])
def test_each_player_sees_their_own_numbers(viewer, letter):
    board = GAME.scene(GAME.start(None, Loaded(2, 1)).state, viewer, BySide("", ""), False).board
    own = {board.label(cell): len(stack) for cell, stack in board.stacks.items() if stack[0] == letter}
    assert own == {"24": 2, "13": 5, "8": 3, "6": 5}


def test_a_bot_makes_its_five_point_with_an_opening_three_one():
    state, brain = GAME.start(None, Loaded(3, 1)).state, GenericBrain(GAME)
    while state.mover == "X":
        state = typed(state, brain.choose(state, "X", "legend", Random(0), Budget(0.05, True)))
    assert state.points.x[5] == 2

"""Wins in the turn under way, for any game."""

import pytest

from duelhall_kit import Game, Result, Step, Struct, replace
from duelhall_server.games.tactics.game import GAME, Tactics
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.winning_turns import winning_turns
from tests.support.words_game import Words


class Count(Struct, frozen=True):
    total: int
    left: int = 3  # actions of X's turn


class Race(Words, Game[Count]):
    """X adds 1, 2 or a die, and wins with 10 or more."""

    def to_move(self, state):
        return ("X" if state.left else "O",)

    def legal(self, state, side):
        return ("1", "2", "roll")

    def apply(self, state, side, action, chance):
        more = 6 - chance.below("die", 6) if action == "roll" else int(action)
        return Step(Count(state.total + more, state.left - 1))

    def result(self, state):
        return Result("X", "ten") if state.total >= 10 else None


@pytest.mark.parametrize(
    ("total", "turns"),
    [
        (9, [("1",), ("2",), ("roll",)]),  # any roll will do
        (8, [("2",)]),
        (7, [("1", "2"), ("2", "1")]),
        (4, [("2", "2", "2")]),
        (3, []),
    ],
)
def test_a_plug_ins_shortest_wins_that_need_no_luck(total, turns):
    assert list(winning_turns(Race(), Count(total), "X")) == turns


class Duelling(Race):
    """A roll is of two dice, again and again until they differ."""

    def apply(self, state, side, action, chance):
        while action == "roll" and chance.below("mine", 6) == chance.below("yours", 6):
            assert len(chance.drawn) < 10_000, "the tie is never broken"
        return super().apply(state, side, action, chance)


def test_rules_that_roll_until_a_tie_is_broken_come_to_an_end():
    assert winning_turns(Duelling(), Count(4), "X") == (("2", "2", "2"),)


class Unpruned(Tactics):
    """Tries all that could change a cell of the board's corner, where these tests put their stones."""

    def toward_a_win(self, state, side):
        actions = (action.split() for action in self.legal(state, side) if action != "end")
        return [" ".join(words) for words in actions if words[-1][0] <= "2" and words[-1][2] <= "7"]


@pytest.mark.parametrize(
    ("rows", "hand", "actions", "length"),
    [
        ("XXXX. .....", (), 2, 1),
        ("XXXO. ..X..", ("remove", "push"), 2, 0),
        ("XXXXO .....", ("remove",), 2, 2),
        ("XXXXO ...XO", ("push",), 2, 2),
        ("XXX.. ..X..", ("push",), 2, 2),
        ("XXX.. .....", ("double",), 2, 0),
        ("XXXX# .....", ("remove",), 2, 0),
        ("XXXO. ..X..", ("remove", "push"), 3, 3),
        ("XXXXOO ...OOO", ("push", "push"), 3, 3),  # the first push makes room for the second
    ],
)
def test_tactics_leaves_out_no_action_that_wins(rows, hand, actions, length):
    start = GAME.start(Setup({"actions_per_turn": actions}, GAME.version), KeyedChance(b"")).state
    kits = start.kits.put("X", replace(start.kits.x, energy=6, hand=hand, cooldown=2))
    cells = "".join(row.ljust(9, ".") for row in rows.split()).ljust(81, ".")
    found, plain = (
        winning_turns(game, replace(start, cells=cells, kits=kits), "X") for game in (GAME, Unpruned())
    )
    assert {len(turn) for turn in found} == {len(turn) for turn in plain} == {length} - {0}
    assert {turn[0] for turn in found} >= {turn[0] for turn in plain}

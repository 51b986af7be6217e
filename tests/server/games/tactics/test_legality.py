from itertools import islice

import pytest

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.grid import AREA, NEIGHBOURS, RUNS, near_a_line
from duelhall_server.games.tactics.legality import why_illegal
from duelhall_server.games.tactics.numbers import POWERS
from duelhall_shared.errors import Code, Refusal
from tests.server.games.refereed import apply
from tests.server.games.tactics.positions import after, kit, position, random_states

BOARD = position("5,5 1,1", "5,6 9,9", walls="4,4", shields="1,1 9,9")
FOUR = position("5,1 5,2 5,3 5,4 4,5", mine=kit("double push"))
NO_WIN = "You cannot complete your line in a turn that uses Double"
REFUSALS = {
    "off the board": (BOARD, ["10,1"], "10,1 is off the board: rows and columns go from 1 to 9"),
    "pushed off": (BOARD, ["push 1,1 0,1"], "0,1 is off the board: rows and columns go from 1 to 9"),
    "taken": (BOARD, ["5,6"], "5,6 is taken by O"),
    "wall on a stone": (BOARD, ["wall 5,5"], "5,5 is taken by X"),
    "walled": (BOARD, ["4,4"], "4,4 is walled off for 2 more turns"),
    "no such card": (BOARD, ["double 2,2"], "You have no Double card in your hand"),
    "energy": (position(o="5,5", mine=kit(energy=1)), ["remove 5,5"], "Remove costs 3 energy and you have 1"),
    "cooling": (position("5,5", mine=kit(cooldown=1)), ["shield 5,5"], "Shield is cooling down: 1 turn left"),
    "second stone": (
        BOARD,
        ["2,2", "2,3"],
        "You have no free placement left this turn: play a card or the skill, or end",
    ),
    "early end": (BOARD, ["end"], "Play at least one action before you end the turn, or /pass"),
    "late pass": (BOARD, ["2,2", "pass"], "You have already acted this turn: type end to finish it"),
    "no stone": (BOARD, ["remove 2,2"], "There is no stone on 2,2 to remove"),
    "pushing a wall": (BOARD, ["push 4,4 3,3"], "There is no stone on 4,4 to push"),
    "removing one's own": (BOARD, ["remove 5,5"], "5,5 is your own stone: Remove takes an opposing one"),
    "shielding theirs": (BOARD, ["shield 5,6"], "5,6 is O's stone: Shield guards one of your own"),
    "removing a shielded": (BOARD, ["remove 9,9"], "9,9 is shielded for 2 more turns"),
    "pushing a shielded": (BOARD, ["push 1,1 1,2"], "1,1 is shielded for 2 more turns"),
    "pushed too far": (BOARD, ["push 5,5 7,5"], "7,5 is not next to 5,5: Push moves a stone by one cell"),
    "pushed on a stone": (BOARD, ["push 5,5 5,6"], "5,6 is taken by O"),
    "pushed on a wall": (BOARD, ["push 5,5 4,4"], "4,4 is walled off for 2 more turns"),
    "winning by double": (FOUR, ["double 5,5"], NO_WIN),
    "winning after double": (FOUR, ["double 1,1", "5,5"], NO_WIN),
    "pushing home after double": (FOUR, ["double 1,1", "push 4,5 5,5"], NO_WIN),
    "gibberish": (BOARD, ["hi"], '"hi" is not an action. Type a cell like 5,5, a card like wall 5,5, or end'),
    "no target": (BOARD, ["wall"], "Wall takes one cell, like wall 5,5"),
    "half a push": (
        BOARD,
        ["push 5,5"],
        "Push takes the stone's cell and the one it goes to, like push 5,5 5,6",
    ),
}


@pytest.mark.parametrize(("state", "actions", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_each_refusal_has_its_reason(state, actions, reason):
    state = after(state, *actions[:-1])
    with pytest.raises(Refusal) as refused:
        after(state, actions[-1])
    assert (refused.value.code, refused.value.reason) == (Code.INVALID_MOVE, reason)


def test_an_action_after_the_last_of_the_turn_is_refused():
    state = after(BOARD, "2,2", "wall 2,3")
    with pytest.raises(Refusal, match="not your turn"):
        apply(GAME, state, "X", "shield 5,5", None)


@pytest.mark.parametrize(
    ("action", "spellings"),
    [
        ("2,3", ["2 3", "(2;3)", "C2", " 2, 3 ", "place 2,3"]),
        ("wall 2,3", ["WALL c2", "wall  2 3", "Wall (2;3)", "wall2,3", "/wall 2,3", "wall: 2,3"]),
        ("push 2,3 2,4", ["push c2 d2", "push 2 3 2 4", "Push 2, 3 2, 4", "push (2;3)(2;4)"]),
        ("push 2,3 2,4", ["push 2,3 to 2,4", "push 2,3->2,4", "push c2-d2", "push 2,3, 2,4"]),
        ("end", ["END", " End turn", "/end"]),
    ],
)
def test_ordinary_spellings_are_understood(action, spellings):
    assert {GAME.parse(text) for text in spellings} == {action}


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_legal_lists_exactly_what_is_accepted(actions):
    every = [Action("end")]
    every += [Action(kind, cell) for kind in ("place", *POWERS) if kind != "push" for cell in range(81)]
    every += [Action("push", cell, to) for cell in range(81) for to in (*NEIGHBOURS[cell], cell, 80 - cell)]
    for state in [after(FOUR, "double 1,1"), *islice(random_states(actions, actions), 0, None, 5)]:
        accepted = {str(action) for action in every if not why_illegal(state, action)}
        assert sorted(GAME.legal(state, state.mover)) == sorted(accepted)


def test_every_cell_that_would_make_a_line_is_among_those_near_one():
    for run in RUNS:
        for gap in run:
            cells = "".join("X" if cell in run and cell != gap else "." for cell in range(AREA))
            near = near_a_line(cells, "X")
            assert gap in near and near <= set(range(AREA)) and len(near) <= 6
            assert not near_a_line(cells, "O")

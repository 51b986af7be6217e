import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.renju import DOUBLE_FOUR, DOUBLE_THREE, OVERLINE, forbidden_points
from duelhall_server.games.gomoku.rules import State
from duelhall_server.kit.cells import cell_index, cell_names
from duelhall_server.kit.game import Result, Setup
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Refusal
from tests.server.games.gomoku.positions import CHANCE, position, setup
from tests.server.games.refereed import apply

OUTSIDE = Path(__file__).parents[5] / "shared" / "data" / "renju_forbidden.jsonl"
CROSS = "8,6 8,7 6,8 7,8"  # two threes at 8,8


def renju(x, o="", mover="X"):
    return replace(position(x, o, mover), renju=True)


def outside_positions():
    if not OUTSIDE.exists():
        pytest.skip("there is no outside data")
    for case in map(json.loads, OUTSIDE.read_text().splitlines()):
        *_, last = play_back(GAME, msgspec.convert(case["record"], Record))
        yield last.position.state, set(case["forbidden"])


FOULS = [
    (CROSS, "", DOUBLE_THREE),
    ("8,5 8,7 5,8 6,8", "", DOUBLE_THREE),  # with gaps
    (CROSS, "8,5", ""),
    (CROSS, "8,4 8,10", ""),  # no room for a straight four
    (f"{CROSS} 8,3 8,11", "", ""),  # either end would make six
    (f"{CROSS} 8,5", "8,4", ""),  # a four and a three
    (f"{CROSS} 9,9 10,10 11,11", "12,12", DOUBLE_THREE),  # a four does not excuse them
    (f"{CROSS} 8,5 5,8", "8,4 4,8", DOUBLE_FOUR),
    ("8,5 8,7 8,9 8,11", "", DOUBLE_FOUR),
    ("8,5 8,6 8,9 8,11 8,12", "", DOUBLE_FOUR),
    ("8,4 8,5 8,6 8,10 8,11 8,12", "", DOUBLE_FOUR),
    ("8,5 8,6 8,7", "", ""),  # a straight four is one four
    ("8,5 8,6 8,7 8,9 8,10", "", OVERLINE),
    ("8,5 8,6 8,7 8,9 8,10 4,8 5,8 6,8 7,8", "", ""),  # five comes first
    (f"{CROSS} 5,9 6,9 7,9 9,9 10,9", "8,4 9,7 9,10", ""),  # the row's straight four would be an overline
    (f"{CROSS} 9,9 10,9 11,9 12,9", "8,4 13,9 7,7", ""),  # or would be a five
]


@pytest.mark.parametrize(("x", "o", "foul"), FOULS)
def test_what_is_forbidden_and_why(x, o, foul):
    state = renju(x, o)
    assert forbidden_points(state.cells, 15).get(cell_index("8,8", 15), "") == foul
    assert ("8,8" in GAME.legal(state, "X")) == GAME.is_legal(state, "X", "8,8") == (not foul)
    assert "8,8" in GAME.legal(replace(state, mover="O"), "O")
    assert "8,8" in GAME.legal(replace(state, renju=False), "X")


def test_the_rules_agree_with_other_programs():
    for state, forbidden in outside_positions():
        empty = {name for name, holder in zip(cell_names(15), state.cells, strict=True) if holder == "."}
        assert empty - set(GAME.legal(state, "X")) == forbidden


def test_a_forbidden_point_is_marked_and_refused_with_its_reason():
    state = renju(CROSS)
    (mark,) = GAME.scene(state, "X", BySide("Ada", "Bob"), False).board.marks
    assert (mark.at, mark.words) == ("8,8", "forbidden to X: two threes")
    with pytest.raises(Refusal, match="is forbidden to X in Renju: it makes two threes"):
        apply(GAME, state, "X", "8,8", CHANCE)


def test_a_longer_line_wins_for_o():
    state = renju("", "8,5 8,6 8,7 8,9 8,10", "O")
    assert GAME.result(GAME.apply(state, "O", "8,8", CHANCE).state) == Result("O", "six in a row")


def test_x_without_a_point_is_a_draw():
    state = State("XXX.XXOOXXOOXXOOXXOOXXOOXXOOXXOOXXOO", 6, renju=True)
    assert GAME.result(state) == Result(None, "X having no point left")
    assert GAME.result(replace(state, mover="O")) is None


@pytest.mark.parametrize(("more", "reason"), [({"k": 4}, "set k to 5"), ({"exact": True}, "switch exact")])
def test_renju_needs_five_and_excludes_exact(more, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.check_options(setup(renju=True, **more).options)


def test_options_and_states_from_before_renju_are_freestyle():
    options = {"size": 3, "k": 3, "exact": False, "opening": "free"}
    GAME.check_options(options)
    assert GAME.explain(options) == GAME.explain(options | {"renju": False})
    stored = msgspec.convert(["." * 9, 3, 3, False, "X", 1, None, "play", []], State)
    assert stored == GAME.start(Setup(options, 1), CHANCE).state

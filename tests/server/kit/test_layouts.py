"""Layouts, pictures and taps, as a game's author meets them."""

import re

import pytest

from duelhall_kit import (
    Arrow,
    Board,
    Item,
    Layout,
    Mark,
    Panel,
    Piece,
    Place,
    Scene,
    check_game,
    hexagons,
    lattice,
    place_pieces,
    play_actions,
    replace,
    side_by_side,
    squares,
    svg,
)
from duelhall_server.kit.actions import read_action
from duelhall_server.kit.checks.boards import check_board
from duelhall_server.kit.checks.fault import Fault
from duelhall_server.kit.pointing import point_at, with_arrow
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.taps import cell_taps
from tests.support.medley_game import GAME, LAYOUTS, Medley
from tests.support.server import ROOT

SQUARES = LAYOUTS["squares"]


def test_a_game_with_every_part_passes_the_checks():
    check_game(GAME, games=8)


def test_the_manuals_examples_are_sound():
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/drawing.md").read_text(), re.DOTALL):
        exec(code, names)
    for board in (names["scene"](None, None, "O", None, False).board, names["BOARD"], names["DRAWN"]):
        check_board(board)
    assert names["BOARD"].rows == (".....X", ".#####")


def test_the_largest_layouts_in_the_manual_fit():
    two = side_by_side({"Yours": squares(10, 10), "Theirs": squares(10, 10)})
    for places in (squares(19, 22), hexagons(13, 13, borders=("X", "O")), lattice(9, 11), two):
        check_board(place_pieces(Layout(places), {}))
    assert Layout(two).cells["1,11"].label == "a1"


def test_a_turned_board_keeps_its_labels_below_and_to_the_left():
    board = place_pieces(SQUARES, {"8,1": "T", "1,1": "TTt", "2,2": "3", "3,3": ""}, turned=True)
    assert (board.rows[0], board.rows[1], board.rows[7]) == ("O.......", "........", "X.......")
    corner, texts = (
        board.layout.cells["8,1"],
        {p.label: (p.x, p.y) for p in board.layout.places if not p.cell},
    )
    assert (corner.x, corner.y, board.label("8,1")) == (7, 0, "a1")
    assert (texts["a"], texts["1"]) == ((7, 7.72), (-0.72, 0))
    track = place_pieces(LAYOUTS["track"], {}, turned=True).layout
    assert track.cells["1,1"].shape == "up"
    assert next(p.y for p in track.places if p.label == "13" and not p.cell) == 9


def test_actions_with_the_same_cells_lead_to_a_choice():
    legal = ("2,5 1,5 q", "2,5 1,5 r", "2,5 1,4 q", "3,3 4,4", "3,3 4,4 5,5", "6,6 bomb", "drop 1,1", "roll")
    assert cell_taps(legal, [Item("", prefix="drop "), Item("", action="6,6 bomb")], None) == {
        "": {"2,5": "2,5 ", "3,3": "3,3 "},
        "2,5 ": {"1,5": "2,5 1,5 ", "1,4": "2,5 1,4 q"},
        "2,5 1,5 ": {"q": "2,5 1,5 q", "r": "2,5 1,5 r"},
        "3,3 ": {"4,4": "3,3 4,4 "},
        "3,3 4,4 ": {"": "3,3 4,4", "5,5": "3,3 4,4 5,5"},
        "drop ": {"1,1": "drop 1,1"},
    }


@pytest.mark.parametrize(
    ("board", "typed", "action"),
    [
        ("squares", "a1-a4", "8,1 5,1"),
        ("squares", "E7E8 crown", "2,5 1,5 crown"),
        ("track", "12/10", "2,1 2,3"),
        ("track", "8 9", "2,5 2,4"),
        ("hexagons", "k11", "11,11"),
        ("lattice", "b1", "1,2"),
        ("two", "k1", "1,11"),
    ],
)
def test_cells_are_typed_by_their_labels(board, typed, action):
    assert read_action(GAME, play_actions(GAME, options={"board": board}), "X", typed) == action


def test_a_move_is_pointed_at_by_an_arrow():
    scene = Scene(place_pieces(SQUARES, {}))
    assert point_at(scene, "7,5 5,5").board.arrows == (Arrow(("7,5", "5,5")),)
    assert with_arrow(with_arrow(scene, "roll"), "2,2", "+.3", "blue").board.arrows == (
        Arrow(("2,2",), "+.3", "blue"),
    )


def test_an_svg_is_read_as_editors_save_it(tmp_path):
    (tmp_path / "piece.svg").write_text(
        '<?xml version="1.0" encoding="UTF-8"?><!-- é --><svg xmlns="http://www.w3.org/2000/svg" width="20mm"'
        ' height="10mm" viewBox="10 0 50 25" onload="a()"><title>é</title><style>.a { fill: red }</style>'
        '<g transform="translate(10 0)" style="stroke:#000;stroke-width:1.5;fill-rule:evenodd">'
        '<rect class="a" width="5" height="4" fill-opacity=".5"/></g>'
        '<path d="M10 0l5 5" opacity=".5"/></svg>',
        "utf-8",
    )
    square = Shape("M0,0L10,0L10,8L0,8Z", "#ff000080", "#000000", 3, even_odd=True)
    assert svg(tmp_path / "piece.svg") == Drawing(
        (square, Shape("M0,0L10,10", "#000000", opacity=0.5)), 100, 50
    )


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ("<script>a()</script>", "<script>"),
        ('<image href="http://127.0.0.1/a.png"/>', "<image>"),
        ("<foreignObject><p>a</p></foreignObject>", "<foreignObject>"),
        ("<text>K</text>", "<text>"),
        ('<circle r="1" fill="url(#shine)"/>', "flat colours"),
        ("<g>", "not well-formed"),
    ],
)
def test_an_svg_that_cannot_be_drawn_is_refused(inside, cause):
    with pytest.raises(ValueError, match=cause):
        svg(f'<svg viewBox="0 0 1 1">{inside}</svg>')


def _one(*places, pieces=()):
    return Board((".",), layout=Layout((Place("1,1", 0, 0), *places), pieces))


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (_one(Place("1,1", 1, 0)), "twice"),
        (_one(Place("bar", 1, 0)), "row,column"),
        (_one(Place("1,2", 0, 0)), "too close"),
        (_one(Place("1,2", 40, 0)), "columns"),
        (_one(Place("1,2", 1, 0, colour="url(a)")), "no colour"),
        (_one(pieces=(Piece("bomb", "💣", "b"),)), "one column wide"),
        (_one(pieces=(Piece("king", "♚", "♚"),)), "ASCII"),
        (_one(pieces=(Piece("king", "♚", "K", Drawing((Shape("<script>"),))),)), "for a path"),
        (replace(_one(), stacks={"1,1": ("K",)}), "letter 'K'"),
        (replace(_one(), marks=(Mark("1,1", ghost="K"),)), "letter 'K'"),
        (replace(_one(), arrows=(Arrow(("1,1", "1,2")),)), "'1,2' is not"),
        (Board(("..",), column_labels=("a",), row_labels=("1",)), "2 column labels"),
    ],
)
def test_a_faulty_board_fails_the_checks(board, cause):
    with pytest.raises(Fault, match=cause):
        check_board(board)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"board": Board((".",))}, "is not .row,column. of a cell|letter"),
        ({"panels": (Panel("", items=(Item("", piece="Z"),)),)}, "letter 'Z'"),
        ({"panels": (Panel("", board=place_pieces(LAYOUTS["two"], {})),)}, "columns of 28"),
    ],
)
def test_a_faulty_scene_fails_the_checks(changes, cause):
    class Faulty(Medley):
        def scene(self, *arguments):
            return replace(super().scene(*arguments), **changes)

    with pytest.raises(AssertionError, match=cause):
        check_game(Faulty(), games=1)


def test_an_action_that_nothing_plays_fails_the_checks():
    class Faulty(Medley):
        def scene(self, *arguments):
            return replace(super().scene(*arguments), taps={"*,1": "wait"})

    with pytest.raises(AssertionError, match=r"no tap and no button plays '.,1 "):
        check_game(Faulty(), games=4)


def test_an_action_stands_for_its_cells_as_the_last_move():
    assert place_pieces(Layout(squares(2, 2)), {}, last="1,1 2,2 queen").last == ("1,1", "2,2")

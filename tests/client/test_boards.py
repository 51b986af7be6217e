"""Boards in both terminal clients. UPDATE_GOLDENS=1 rewrites the goldens."""

import pytest

from duelhall_client.plain.text import board_lines
from duelhall_client.tui import focus
from duelhall_client.tui.boards import draw_board
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.colours import readable
from duelhall_client.tui.display import Display
from duelhall_client.tui.layout import draw_screen
from duelhall_client.tui.places import Glide, glides_between
from duelhall_kit import Arrow, BySide, Layout, Place, place_pieces, play_actions
from duelhall_server.kit.scenes import draw_scene
from duelhall_shared.pages import Button, Diagram, Page, Tile, Tiles
from duelhall_shared.scene import Board, Mark
from tests.client.test_layout import assert_golden
from tests.support.medley_game import GAME, LAYOUTS

MOVES = {
    "squares": ("8,1 5,1", "7,4 4,4"),
    "track": ("2,1 2,3", "1,1 1,2"),
    "hexagons": ("6,6", "5,7"),
    "lattice": ("1,2", "2,3"),
    "two": ("2,2", "3,13"),
}


def board_of(name, viewer="X"):
    state = play_actions(GAME, *MOVES[name], options={"board": name})
    return draw_scene(GAME, state, viewer, BySide("Ada", "Bob"), False).board


def paint(display, as_ascii=False):
    canvas = Canvas(80, 24, as_ascii, focus=display.focus)
    draw_screen(canvas, display)
    return canvas


def test_a_board_is_labelled_in_its_own_words():
    marks = (Mark("1,2", words="forbidden"),)
    board = Board(("X.", ".O"), marks=marks, column_labels=("a", "b"), row_labels=("2", "1"))
    assert board_lines(board) == ["    a  b", " 2  X  .", " 1  .  O", "  b2: forbidden"]


def test_every_shape_reads_as_plain_text():
    boards = [*map(board_of, MOVES), board_of("squares", "O"), board_of("track", "O")]
    assert_golden("layouts", "\n\n".join("\n".join(board_lines(board)) for board in boards))


@pytest.mark.parametrize("name", MOVES)
def test_the_arrows_and_the_mouse_reach_every_cell(name):
    display = Display(page=Page("/", 0, "", (Diagram(board_of(name), id="move"),)))
    canvas, cells = paint(display), [("cell", cell) for cell in LAYOUTS[name].cells]
    boxes = [canvas.spots[cell].box for cell in cells]
    assert [canvas.spot_at(box.x + box.width // 2, box.y + box.height // 2) for box in boxes] == cells
    assert all(box.right <= 51 and box.y + box.height <= 22 for box in boxes)
    reached = cells[:1]
    for cell in reached:
        for direction in focus.DIRECTIONS:
            display.focus = cell
            focus.move(canvas, display, direction)
            reached += [display.focus] * (display.focus not in reached)
    assert sorted(reached) == sorted(cells)


def test_a_tile_has_glyphs_in_colour_and_letters_in_ascii():
    page = Page("/", 0, "", (Tiles((Tile(Button("a", "1", "Medley"), board_of("squares")),)),))
    assert paint(Display(page=page)).text().count("♜") == 4
    assert ". . . . T . . ." in paint(Display(page=page), as_ascii=True).text()


def test_a_piece_glides_from_the_nearest_cell_that_lost_one():
    before = place_pieces(LAYOUTS["squares"], {"8,1": "T", "8,8": "T", "1,1": "t", "4,4": "3"})
    after = place_pieces(LAYOUTS["squares"], {"8,6": "T", "1,1": "T", "5,5": "3"})
    glides = glides_between(before, after)
    assert sorted(glides) == [Glide("8,1", "1,1", "T"), Glide("8,8", "8,6", "T")]
    display = Display(page=Page("/", 0, "", (Diagram(after),)), glides=glides)
    rows = []
    for display.now in (0, 0.1, 0.3):
        rows.append(next(y for y, line in enumerate(paint(display).text().split("\n")) if "♜" in line))
    assert rows[0] > rows[1] > rows[2]


@pytest.mark.parametrize(("style", "wanted"), [("stones", "→"), ("marks", " +.4 ")])
def test_arrows_lie_over_any_board(style, wanted):
    arrows = (Arrow(("1,1", "1,3"), "1"), Arrow(("2,2",), "+.4"))
    canvas = Canvas(50, 20)
    draw_board(canvas, Box(0, 0, 50, 20), Board(("X..", "...", "..."), style, arrows=arrows), Display())
    assert wanted in canvas.text()


def test_no_colour_hides_a_piece_or_breaks_the_screen():
    assert readable("#000000", "paper") not in ("#000000", "#151722")
    assert readable("#ffffff", "#b1a086") == "#ffffff"
    board = place_pieces(Layout((Place("1,1", 0, 0, colour="#nonsense"),)), {})
    assert paint(Display(page=Page("/", 0, "", (Diagram(board),)))).segments(11)

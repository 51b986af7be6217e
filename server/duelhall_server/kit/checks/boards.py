"""Checks of a board: that it fits a terminal, names only what exists, and has pictures that are safe."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import get_args
from unicodedata import east_asian_width

import msgspec

from duelhall_server.kit.cells import cell_name
from duelhall_server.kit.checks.fault import FITS, require
from duelhall_shared.drawings import Drawing
from duelhall_shared.layouts import Layout, Piece
from duelhall_shared.scene import Board, Ink
from duelhall_shared.text import first_unsafe
from duelhall_shared.text_layout import ROOM, fit_layout

LARGEST_BOARDS = {"marks": (10, 11), "stones": (19, 22), "cards": (3, 3)}  # rows and columns
MOST_LAYOUT_BYTES = 128_000
_COLOUR = re.compile("|".join(("", "#[0-9a-fA-F]{6}", *get_args(Ink))))
_PATH_DATA = re.compile(r"[MmLlHhVvCcSsQqTtAaZz\d\s,.eE+-]*", re.ASCII)


def cells_in(board: Board) -> set[str]:
    if board.layout:
        return set(board.layout.cells)
    rows = enumerate(board.rows, 1)
    return {cell_name(row, column + 1) for row, holders in rows for column in range(len(holders))}


def check_cells(board: Board, names: Iterable[str]) -> None:
    cells = cells_in(board)
    for name in names:
        require(name in cells, FITS, f'{name!r} is not "row,column" of a cell of the board, counted from 1')


def check_letters(board: Board, letters: Iterable[str]) -> None:
    for letter in letters:
        is_known = letter in ("", "X", "O", "#") or (board.layout and board.layout.piece(letter))
        require(is_known, FITS, f"no piece of the board's layout has the letter {letter!r}")


def check_drawing(drawing: Drawing | None) -> None:
    for shape in drawing.shapes if drawing else ():
        require(_PATH_DATA.fullmatch(shape.path), FITS, f"a picture has {shape.path[:40]!r} for a path")
        _check_colours(re.sub("(?<=^#.{6})[0-9a-f]{2}$", "", one) for one in (shape.fill, shape.stroke))


def _check_colours(colours: Iterable[str]) -> None:
    for colour in colours:
        cause = f'{colour!r} is no colour: give "#rrggbb", or one of {", ".join(get_args(Ink))}'
        require(_COLOUR.fullmatch(colour), FITS, cause)


def text_size(board: Board) -> tuple[int, int]:
    """The columns and rows that it takes in a panel."""
    if board.layout:
        smallest = fit_layout(board.layout, 0, 0)
        return smallest.width, smallest.height
    return 2 * len(board.rows[0]) + 1, len(board.rows)


def check_board(board: Board) -> None:
    widths = set(map(len, board.rows))
    require(len(widths) == 1 and 0 not in widths, FITS, "a board needs one or more rows, all of one length")
    rows, columns = len(board.rows), widths.pop()
    if board.layout:
        _check_layout(board.layout)
    else:
        most_rows, most_columns = LARGEST_BOARDS[board.style]
        cause = f'the board has {rows} rows of {columns}; "{board.style}" fits {most_rows} of {most_columns}'
        require(rows <= most_rows and columns <= most_columns, FITS, cause)
    strange = sorted(set("".join(board.rows)) - set("XO.#"))
    require(not strange, FITS, f'a cell holds "X", "O", "." or "#", not {strange}: a Layout can have pieces')
    if board.column_labels or board.row_labels:
        fit = (len(board.row_labels), len(board.column_labels)) == (rows, columns)
        require(fit, FITS, f"the board needs {rows} row labels and {columns} column labels, or neither")
    stacks, arrowed = board.stacks or {}, (cell for arrow in board.arrows for cell in arrow.cells)
    check_cells(board, (*board.last, *board.line, *(mark.at for mark in board.marks), *stacks, *arrowed))
    check_letters(board, (letter for stack in stacks.values() for letter in stack))
    check_letters(board, (mark.ghost for mark in board.marks))
    _check_colours((*(mark.colour for mark in board.marks), *(arrow.colour for arrow in board.arrows)))
    for mark in board.marks:
        check_drawing(mark.drawing)


def _check_unique(what: str, names: Iterable[str]) -> None:
    twice = [name for name, count in Counter(names).items() if count > 1]
    require(not twice, FITS, f"the layout has the {what} {twice[:1]} twice")


def _check_piece(piece: Piece) -> None:
    is_letter = re.fullmatch("[!-~]{1,3}", piece.letter) and piece.letter not in ".#"
    cause = f'the letter of {piece.name!r} must be one to three ASCII characters, and neither "." nor "#"'
    require(is_letter, FITS, cause)
    is_narrow = not any(east_asian_width(letter) in "WF" for letter in piece.glyph)
    fits = is_narrow and 1 <= len(piece.glyph) <= 3 and not first_unsafe(piece.glyph + piece.name)
    require(fits, FITS, f"the glyph of {piece.name!r} must be one to three characters, each one column wide")
    require(piece.name, FITS, f"the piece {piece.letter!r} needs a name, for screen readers")
    _check_colours((piece.colour, piece.ground))
    check_drawing(piece.picture)


@lru_cache(maxsize=64)
def _check_layout(layout: Layout) -> None:
    require(layout.cells, FITS, "a layout needs a place with a cell")
    _check_unique("cell", (place.cell for place in layout.places if place.cell))
    _check_unique("letter", (piece.letter for piece in layout.pieces))
    for place in layout.places:
        is_named = re.fullmatch(r"([1-9]\d*,[1-9]\d*)?", place.cell)
        require(is_named, FITS, f'a place\'s cell is "row,column" from 1, and not {place.cell!r}')
        has_size = (
            (place.width or place.height) if place.shape == "line" else min(place.width, place.height) > 0
        )
        require(has_size, FITS, f"the place at {place.x}, {place.y} has no size")
        _check_colours([place.colour])
        check_drawing(place.picture)
    for piece in layout.pieces:
        _check_piece(piece)
    text = fit_layout(layout, *ROOM)
    require(not text.is_crowded, FITS, "two cells of the layout lie too close for a terminal to tell apart")
    cause = f"the layout takes {text.width} columns and {text.height} rows, of {ROOM[0]} and {ROOM[1]}"
    require(text.width <= ROOM[0] and text.height <= ROOM[1], FITS, cause)
    size = len(msgspec.json.encode(layout))
    require(size <= MOST_LAYOUT_BYTES, FITS, f"the layout has {size} bytes, of {MOST_LAYOUT_BYTES} at most")

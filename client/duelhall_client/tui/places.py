"""A board by its layout: the ground in half blocks, and the pieces on it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from duelhall_client.signs import Sign, piece_of, pieces_at, signs_on, top_of
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.colours import as_ground, ink_on, mixed, piece_ink, readable
from duelhall_shared.layouts import Piece, Place
from duelhall_shared.scene import Board, Mark
from duelhall_shared.text_layout import Point, TextLayout, is_text

CLEARED = "×"


class CellState(NamedTuple):
    label: str
    holder: str
    mark: Mark
    focused: bool = False
    last: bool = False
    winning: bool = False
    target: bool = False
    hinted: bool = False
    pending: bool = False
    ghost: str = ""  # a mark that would land here, or CLEARED


class Glide(NamedTuple):
    start: str
    end: str
    letter: str


def first_sign(signs: dict[str, bool]) -> str:
    return next((sign for sign, applies in signs.items() if applies), "")


def glides_between(before: Board | None, after: Board | None) -> list[Glide]:
    """Each piece that has appeared comes from the nearest cell that has lost one like it."""
    if not (before and after and after.layout and before.layout):
        return []
    places = after.layout.cells
    old, new = (
        Counter((cell, letter) for cell in places for letter in board.stack(cell))
        for board in (before, after)
    )
    gone, glides = list((old - new).elements()), []
    for end, letter in (new - old).elements():
        starts = [places[cell] for cell, other in gone if other == letter and piece_of(after, letter).side]
        if starts:
            goal = places[end]
            start = min(starts, key=lambda place: math.hypot(place.x - goal.x, place.y - goal.y)).cell
            gone.remove((start, letter))
            glides.append(Glide(start, end, letter))
    return glides


def _covers(place: Place, x: float, y: float) -> bool:
    across, down = 2 * (x - place.x) / place.width, 2 * (y - place.y) / place.height  # from -1 to 1
    reach = {
        "square": 1,
        "circle": math.sqrt(max(0, 1 - down**2)),
        "hexagon": min(1, 2 - 2 * abs(down)),
        "up": (1 + down) / 2,
        "down": (1 - down) / 2,
    }
    return abs(down) <= 1 and abs(across) <= reach.get(place.shape, -1)


@lru_cache(maxsize=32)
def _pixels(text: TextLayout) -> list[list[tuple[str, str]]]:
    """The cell and the colour at each half of a character."""
    pixels = [[("", "paper")] * text.width for _ in range(2 * text.height)]
    for place in text.layout.places:
        if is_text(place) or place.shape in ("line", "dot"):
            continue
        left, top, width, height = text.box(place, whole=True)
        for row in range(2 * top, 2 * (top + height)):
            for column in range(left, left + width):
                if _covers(place, *text.point(column, row / 2 - 0.25)):
                    colour = as_ground(place.colour) if place.colour else pixels[row][column][1]
                    pixels[row][column] = (place.cell, colour)
    return pixels


def _tint(cell: CellState) -> str:
    tints = {"red": cell.ghost == CLEARED, "white": cell.focused, "purple": cell.hinted, "green": cell.target}
    return first_sign(tints) or cell.mark.colour or "yellow" * (cell.last or cell.winning)


def _draw_ground(
    canvas: Canvas, origin: Box, text: TextLayout, cells: Mapping[str, CellState]
) -> list[list[str]]:
    """Gives the colour behind each character."""
    tints = {name: tint for name, cell in cells.items() if (tint := _tint(cell))}
    strength = {name: 0.6 if cells[name].winning or cells[name].mark.colour else 0.3 for name in tints}
    pixels = [
        [mixed(colour, tints[cell], strength[cell]) if cell in tints else colour for cell, colour in row]
        for row in _pixels(text)
    ]
    for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True), origin.y):
        x = origin.x
        for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
            letter = " " if top == bottom else "▄"
            x = canvas.write(x, y, letter * len(list(run)), bottom, top)
    return pixels[::2]


def _is_chequered(text: TextLayout) -> bool:
    return len({place.colour for place in text.layout.cells.values()}) > 1


def cell_box(origin: Box, text: TextLayout, place: Place) -> Box:
    left, top, width, height = text.box(place)
    return Box(origin.x + left, origin.y + top, width, height)


def draw_places(
    canvas: Canvas,
    origin: Box,
    board: Board,
    text: TextLayout,
    cells: Mapping[str, CellState],
    glides: Sequence[Glide] = (),
    progress: float = 0,
) -> None:
    """`glides` have come this share of their way."""
    in_colour = canvas.colour and not canvas.as_ascii
    grounds = _draw_ground(canvas, origin, text, cells) if in_colour else []
    places, dotted = text.layout.cells, in_colour and not _is_chequered(text)

    def ground_at(point: Point) -> str:
        is_inside = grounds and 0 <= point[0] < text.width and 0 <= point[1] < text.height
        return grounds[point[1]][point[0]] if is_inside else "paper"

    def write(point: Point, letters: str, ink: str, ground: str = "", bold: bool = True) -> None:
        ground = ground or ground_at(point)
        canvas.write(
            origin.x + point[0], origin.y + point[1], letters, readable(ink, ground), ground, bold=bold
        )

    def draw(sign: Sign, place: Place, faint: bool = False) -> None:
        if sign.piece is None:
            ink = as_ground(place.colour) if in_colour and place.colour else "dim"
            ink = mixed(ink, ink_on(ink), 0.5) if sign.text == "·" and in_colour else ink
            write(sign.start, sign.text, ink, bold=False)
        elif faint:
            ink = mixed(piece_ink(sign.piece), ground_at(sign.start), 0.45)
            write(sign.start, sign.text.lower(), ink, "" if in_colour else "lit", bold=False)
        else:
            write(sign.start, sign.text, piece_ink(sign.piece), sign.piece.ground)

    for point, place in text.texts:
        write(point, place.label, place.colour or "dim", bold=False)
    stacks = {name: pieces_at(board, name) for name in places}
    for glide in glides:
        stack = stacks[glide.end]
        del stack[-1 - stack[::-1].index(piece_of(board, glide.letter))]
    for place in (one for one in text.layout.places if not is_text(one)):
        pieces, cell = stacks.get(place.cell, []), cells.get(place.cell)
        if dotted and place.cell and place.colour and place.shape not in ("line", "dot"):
            draw(Sign(top_of(text, place, 0), "·"), place)
        for sign in signs_on(text, place, pieces, in_colour):
            draw(sign, place)
        if cell and cell.ghost not in ("", CLEARED) and not pieces:
            for sign in signs_on(text, place, [piece_of(board, cell.ghost)], in_colour):
                draw(sign, place, faint=True)
    for name, cell in cells.items():
        place, pieces = places[name], stacks[name]
        x, y = top_of(text, place, len(pieces))
        if cell.ghost == CLEARED:
            write((x, y), CLEARED, "red")
        elif cell.mark.badge:
            write((x + bool(pieces), y), cell.mark.badge, ink_on(ground_at((x, y))))
        elif cell.target and not (pieces or cell.ghost):
            write((x, y), "+", "#0b4d16" if ink_on(ground_at((x, y))) == "black" else "green")
        if edges := _edges(cell, pieces, tinted=in_colour and place.shape not in ("line", "dot")):
            width = max((len(piece.glyph if in_colour else piece.letter) for piece in pieces[-1:]), default=1)
            for point, edge in zip(((x - (width + 1) // 2, y), (x + width // 2 + 1, y)), edges, strict=True):
                write(point, edge, "black" if ink_on(ground_at(point)) == "black" else "yellow")
    for glide in glides:
        start = top_of(text, places[glide.start], len(stacks[glide.start]) + 1)
        end = top_of(text, places[glide.end], len(stacks[glide.end]) + 1)
        x, y = (round(one + (two - one) * progress) for one, two in zip(start, end, strict=True))
        piece = piece_of(board, glide.letter)
        draw(Sign((x, y), piece.glyph if in_colour else piece.letter, piece), places[glide.end])


def _edges(cell: CellState, pieces: Sequence[Piece], tinted: bool) -> str:
    always = {
        "~~": cell.pending,
        "[]": cell.focused,
        "++": cell.target and bool(pieces),
        "{}": cell.mark.guarded,
    }
    untinted = {"**": cell.winning, "<>": cell.hinted, "!!": bool(cell.mark.colour), "()": cell.last}
    return first_sign(always) or first_sign(untinted) * (not tinted)


def still_cells(board: Board, text: TextLayout) -> dict[str, CellState]:
    """Of a board that is only looked at."""
    marks = {mark.at: mark for mark in board.marks}
    return {
        name: CellState(
            name,
            "",
            mark,
            False,
            name in board.last,
            name in board.line,
            hinted=mark.hinted,
            ghost=mark.ghost,
        )
        for name in text.layout.cells
        for mark in [marks.get(name) or Mark(name)]
    }

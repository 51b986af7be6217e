"""What stands on each place of a layout, in characters. Both terminal clients draw by it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from duelhall_shared.layouts import Piece, Place
from duelhall_shared.scene import Board
from duelhall_shared.text_layout import Point, TextLayout

_HEAVY = str.maketrans("─│", "━┃")


class Sign(NamedTuple):
    start: Point
    text: str
    piece: Piece | None = None  # none for what shows that the place is there


def piece_of(board: Board, letter: str) -> Piece:
    """A layout without pieces has X and O."""
    found = board.layout.piece(letter) if board.layout else None
    return found or Piece(
        letter, letter, letter, side="X" if letter == "X" else "O" if letter == "O" else None
    )


def pieces_at(board: Board, cell: str) -> list[Piece]:
    if board.stacks is not None:
        return [piece_of(board, letter) for letter in board.stack(cell)]
    row, column = map(int, cell.split(","))
    return [piece_of(board, holder) for holder in board.rows[row - 1][column - 1] if holder in "XO"]


def top_of(text: TextLayout, place: Place, count: int) -> Point:
    """Where the last of so many pieces lies, or the first would."""
    return text.at(*place.slots(max(1, count))[-1])


def _centred(point: Point, letters: str, piece: Piece | None = None) -> Sign:
    return Sign((point[0] - (len(letters) - 1) // 2, point[1]), letters, piece)


def signs_on(text: TextLayout, place: Place, pieces: Sequence[Piece], in_colour: bool) -> Iterator[Sign]:
    """Later ones cover earlier ones."""
    middle = text.at(place.x, place.y)
    if place.shape == "line":
        if pieces or in_colour or not place.cell:
            for point, letter in text.stroke(place).items():
                yield Sign(point, letter.translate(_HEAVY), pieces[-1]) if pieces else Sign(point, letter)
        if place.cell and not in_colour and not (pieces and pieces[-1].letter in ("-", "|")):
            yield _centred(middle, pieces[-1].letter, pieces[-1]) if pieces else Sign(middle, "·")
        return
    if place.shape == "dot":
        yield Sign(middle, "•" if in_colour else "o")
    elif place.cell and place.colour and not in_colour:
        yield from (Sign(text.at(*slot), "·") for slot in place.slots(99))
    slots = place.slots(len(pieces))
    for slot, piece in zip(slots, pieces[len(pieces) - len(slots) :], strict=True):
        letters = piece.glyph if in_colour else piece.letter
        if len(pieces) > len(slots) and slot == slots[-1]:
            letters = letters * (len(slots) == 1) + str(len(pieces))
            piece = piece if len(slots) == 1 else replace(piece, colour="black", ground="white")
        yield _centred(text.at(*slot), letters, piece)

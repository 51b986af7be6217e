"""A board of any shape: where its cells lie, the scenery around them, and the pieces that stand on it.

A colour is "#rrggbb", or an `Ink`, which follows the theme. Lengths are in units of about one cell, and y
grows downward.
"""

from functools import lru_cache
from typing import Literal

from duelhall_shared.drawings import Drawing
from duelhall_shared.once import SentOnce
from duelhall_shared.part import Part, Side

# "up" and "down" are triangles that point that way. A "line" runs from the place's top left corner to its
# bottom right one: with a negative height it rises.
Outline = Literal["square", "hexagon", "circle", "dot", "line", "up", "down"]


class Piece(Part, frozen=True):
    """Without a picture a browser draws a disc of its colour, or with `ground` a tile with its glyph."""

    name: str
    glyph: str  # for a terminal with colours
    letter: str  # for any other, and to name it by in `stacks`, items, ghosts and previews
    picture: Drawing | None = None
    side: Side | None = None  # a side's first piece also stands for that side
    colour: str = ""  # by default its side's
    ground: str = ""  # behind the glyph of a die, a card or a tile


class Place(Part, frozen=True):
    """A cell, or without one a piece of scenery. Later ones cover earlier ones."""

    cell: str
    x: float  # of its middle
    y: float
    shape: Outline = "square"
    colour: str = ""
    width: float = 1
    height: float = 1
    label: str = ""  # what players call the cell. Scenery with a label is that text alone, in its colour.
    words: str = ""  # more about the cell, to be spoken: "your fleet"
    picture: Drawing | None = None

    @property
    def piece_size(self) -> float:
        return min(abs(self.width), abs(self.height))

    def slots(self, count: int) -> list[tuple[float, float]]:
        """The middles of as many of these pieces as fit: from a triangle's base, or around the middle."""
        if self.shape == "line":
            return [(self.x, self.y)][:count]
        size, is_tall = self.piece_size, self.height > self.width
        length = max(self.width, self.height)
        count = min(count, int(length / size + 0.01))
        step = -size if self.shape == "up" else size
        reach = length / size if self.shape in ("up", "down") and is_tall else count
        offsets = [(index - (reach - 1) / 2) * step for index in range(count)]
        return [(self.x, self.y + one) if is_tall else (self.x + one, self.y) for one in offsets]


class Layout(SentOnce, frozen=True):
    places: tuple[Place, ...]
    pieces: tuple[Piece, ...] = ()

    def __hash__(self) -> int:
        return hash(self.once)

    def piece(self, letter: str) -> Piece | None:
        """Where no piece has that letter, "X" or "O" is the first of that side."""
        return _pieces(self).get(letter)

    @property
    def cells(self) -> dict[str, Place]:
        return _cells(self)


@lru_cache(maxsize=64)
def _pieces(layout: Layout) -> dict[str, Piece]:
    by_side: dict[str, Piece] = {piece.side: piece for piece in reversed(layout.pieces) if piece.side}
    return by_side | {piece.letter: piece for piece in layout.pieces}


@lru_cache(maxsize=64)
def _cells(layout: Layout) -> dict[str, Place]:
    return {place.cell: place for place in layout.places if place.cell}

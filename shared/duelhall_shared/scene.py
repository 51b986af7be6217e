"""What there is to draw and choose. Clients render these parts and never ask which game made them.

Cells are named "row,column", from 1. Text and art may use any printable character of width one: where
the terminal lacks it, the client substitutes ASCII.
"""

from typing import Literal

from msgspec import Struct

Side = Literal["X", "O"]
Ink = Literal["plain", "dim", "X", "O", "red", "orange", "yellow", "green", "blue", "purple", "brown", "grey"]


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """Base of every part of a view: immutable, and a field at its default is not sent."""


class Card(Part, frozen=True):
    """A card with four values. One with no values lies face down."""

    name: str = ""
    stars: int = 0
    values: tuple[str, ...] = ()  # top, right, bottom, left
    kind: str = ""
    owner: Side | None = None
    badge: str = ""  # at most 3 characters, such as "+2"


class Mark(Part, frozen=True):
    """More about one cell than who holds it."""

    at: str
    card: Card | None = None
    guarded: bool = False  # drawn with a ring or brackets
    badge: str = ""  # one character, such as the turns left
    words: str = ""  # the same in words: "shielded for 2 turns"


class Board(Part, frozen=True):
    """How to draw `rows`: large marks in a grid, stones on a field, or cards."""

    rows: tuple[str, ...]
    style: Literal["marks", "stones", "cards"] = "marks"
    last: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()


class Item(Part, frozen=True):
    """Something in a panel or window that can be looked at, and perhaps chosen.

    Choosing it sends `action`, or else starts an action with `prefix` ("wall ", "2@"): the client marks
    the cells that continue a legal action, and adds each chosen cell (and a space) until the action is
    whole. With neither, choosing it shows `why`. In a menu, `action` is sent as a typed line.
    """

    label: str
    detail: str = ""
    action: str = ""
    prefix: str = ""
    why: str = ""
    chosen: bool = False
    card: Card | None = None
    art: tuple[str, ...] = ()
    ink: Ink = "plain"


class Meter(Part, frozen=True):
    label: str
    value: int
    most: int


class Panel(Part, frozen=True):
    """A box beside the board, 26 columns wide at 80×24. A panel of cards is drawn as a hand."""

    title: str
    side: Side | None = None
    meters: tuple[Meter, ...] = ()
    lines: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()


class Sprite(Part, frozen=True):
    """Text art on a stage. Spaces are transparent, and later sprites cover earlier ones.

    `path` holds (milliseconds, column, row) for the top left corner, joined by straight lines; the sprite
    appears at the first point and rests at the last, or with `loop` starts again. `frames` alternate.
    """

    frames: tuple[tuple[str, ...], ...]
    path: tuple[tuple[int, int, int], ...]
    ink: Ink = "plain"
    frame_ms: int = 200
    loop: bool = False
    until: int | None = None


class Stage(Part, frozen=True):
    """A text animation of at most 76×14 cells. Captions, (milliseconds, text), tell it in words."""

    width: int
    height: int
    sprites: tuple[Sprite, ...]
    captions: tuple[tuple[int, str], ...] = ()


class Window(Part, frozen=True):
    """Takes the board's place, in at most 76×14 cells: `lines` on top, then `items` side by side.

    The stage moves behind both; a stage with no items in front of it is shown below the lines.
    """

    title: str
    lines: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    stage: Stage | None = None


BACK_KEY = "b"  # of the choice that Esc stands for


class Choice(Part, frozen=True):
    """One entry of a menu. Choosing it sends `key` as a typed line."""

    key: str
    label: str
    detail: str = ""
    chosen: bool = False

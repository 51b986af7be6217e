"""What there is to draw and choose. Clients render these parts and never ask which game made them.

Cells are named "row,column", from 1. Text and art may use any printable character of width one: where
the terminal lacks it, the client substitutes ASCII.
"""

from typing import Literal

from duelhall_shared.drawings import Drawing
from duelhall_shared.layouts import Layout
from duelhall_shared.once import SentOnce
from duelhall_shared.part import Part as Part
from duelhall_shared.part import Side as Side

Ink = Literal["plain", "dim", "X", "O", "red", "orange", "yellow", "green", "blue", "purple", "brown", "grey"]
# How a button stands among others. Esc takes "back". "typed" is only for those who type: a browser omits it.
Role = Literal["plain", "primary", "danger", "back", "typed"]


class Card(SentOnce, frozen=True, cache_hash=True):
    """A card with four values. One with no values lies face down."""

    name: str = ""
    stars: int = 0
    values: tuple[str, ...] = ()  # top, right, bottom, left
    kind: str = ""
    owner: Side | None = None
    badge: str = ""  # at most 3 characters, such as "+2"
    drawing: Drawing | None = None  # behind the values


class Mark(Part, frozen=True, cache_hash=True):
    """More about one cell than who holds it."""

    at: str
    card: Card | None = None
    guarded: bool = False  # drawn with a ring or brackets
    badge: str = ""  # one character, such as the turns left
    words: str = ""  # the same in words: "shielded for 2 turns"
    drawing: Drawing | None = None  # in place of the cell's own mark
    hinted: bool = False  # a hint or the review points here
    ghost: str = ""  # "X", "O" or a piece, drawn faintly: a move not played. `badge` numbers a line of them.
    colour: str = ""  # tints the cell


class Arrow(Part, frozen=True):
    """Through these cells, or a ring around a single one."""

    cells: tuple[str, ...]
    label: str = ""  # at most 5 characters, at its last cell. A terminal may have room only for the first.
    colour: str = "green"


class Board(Part, frozen=True):
    """How to draw `rows`, which need not be square: large marks, stones, cards, or by a layout."""

    rows: tuple[str, ...]
    style: Literal["marks", "stones", "cards"] = "marks"
    last: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    column_labels: tuple[str, ...] = ()  # in the order of `rows`, as are the next
    row_labels: tuple[str, ...] = ()
    layout: Layout | None = None  # in place of the style and the labels
    stacks: dict[str, tuple[str, ...]] | None = None  # by cell, the letters of its pieces from the bottom
    arrows: tuple[Arrow, ...] = ()

    def stack(self, cell: str) -> tuple[str, ...]:
        return self.stacks.get(cell, ()) if self.stacks else ()

    def label(self, cell: str) -> str:
        """What players call a cell: its column's label and then its row's ("e4"), or else its name."""
        if self.layout and (place := self.layout.cells.get(cell)):
            return place.label or cell
        if not (self.column_labels and self.row_labels):
            return cell
        row, column = map(int, cell.split(","))
        is_on_board = 0 < row <= len(self.row_labels) and 0 < column <= len(self.column_labels)
        return self.column_labels[column - 1] + self.row_labels[row - 1] if is_on_board else cell


class Preview(Part, frozen=True):
    """What an action would do, shown while its cell is pointed at."""

    cells: tuple[str, ...] = ()  # none: the cell that is pointed at
    mark: str = ""  # or piece, that would land on them; without one they would be cleared
    carried: bool = False  # under a prefix: the mark is that on the first cell after the prefix


class Move(Part, frozen=True):
    """One entry of a list of moves."""

    side: Side
    text: str
    verdict: str = ""  # in a review: "mistake", "missed win"
    seat: int = 0  # who made it, as a place in `seats`: `side` is the one that they had then
    number: int = 0  # from the start of the game, where that is not its place in the list
    depth: int = 0  # of the variation that it is in. One follows the move that it replaces.
    starts: bool = False  # it is the first of its variation


class Item(Part, frozen=True, cache_hash=True):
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
    drawing: Drawing | None = None  # in place of `art`
    hinted: bool = False
    piece: str = ""  # the letter of one in the board's layout, as its picture


class Passage(Part, frozen=True):
    """A piece of rich text, with its pictures. Lines are not wrapped."""

    heading: str = ""
    text: str = ""
    points: tuple[str, ...] = ()  # a list, below the text
    board: Board | None = None
    items: tuple[Item, ...] = ()  # pictures or cards, each with its label and detail
    typed: bool = False  # only for those who type: a browser omits it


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
    board: Board | None = None  # a second one, to be looked at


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
    drawings: tuple[Drawing, ...] = ()  # in place of `frames`, stretched over the cells that those cover


class Stage(SentOnce, frozen=True, cache_hash=True):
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


class Choice(Part, frozen=True, cache_hash=True):
    """One entry of a menu. Choosing it sends `key` as a typed line, or at a table a `choose` of its `id`."""

    key: str
    label: str
    detail: str = ""
    chosen: bool = False
    id: str = ""
    role: Role = "plain"


class Control(Part, frozen=True, cache_hash=True):
    """A command as a button. Choosing it sends `command` as a typed line."""

    command: str
    label: str
    main: bool = False  # always in view; the others go in a menu
    confirm: str = ""  # a question to be answered with yes first
    asks: str = ""  # a label for the text to send after the command and a space

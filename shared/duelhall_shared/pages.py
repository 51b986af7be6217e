"""Pages: all that is shown away from the board, as typed parts that each client draws in its own way."""

from typing import Literal

from duelhall_shared.replies import Note, Reply
from duelhall_shared.scene import Board, Card, Part


class Button(Part, frozen=True):
    """Something to choose. A `choose` message names its `id`; a person may type its `key`."""

    id: str
    key: str
    label: str
    detail: str = ""
    chosen: bool = False
    address: str = ""  # where it leads, if it does nothing else


class Tile(Part, frozen=True):
    button: Button
    picture: Board


class Row(Part, frozen=True):
    """One thing in a list. Its first button stands for the row."""

    buttons: tuple[Button, ...]
    urgent: bool = False  # it waits for this player


class Rung(Part, frozen=True):
    button: Button
    character: str


class Preset(Part, frozen=True):
    value: str
    label: str
    chosen: bool = False


class Field(Part, frozen=True):
    """Set by a `choose` of its `id` with a `value`: for "some", the values joined by commas."""

    id: str
    key: str
    label: str
    control: Literal["switch", "one", "some", "text"]
    value: str
    help: str = ""
    presets: tuple[Preset, ...] = ()


class CardButton(Part, frozen=True):
    button: Button
    card: Card


class Section(Part, frozen=True, tag_field="kind", tag=str.lower):
    """Base of the parts of a page. A client skips a `kind` that it does not know."""


class Text(Section, frozen=True):
    lines: tuple[str, ...]


class Buttons(Section, frozen=True):
    buttons: tuple[Button, ...]


class Tiles(Section, frozen=True):
    tiles: tuple[Tile, ...]


class Rows(Section, frozen=True):
    rows: tuple[Row, ...]
    title: str = ""


class Ladder(Section, frozen=True):
    rungs: tuple[Rung, ...]


class Form(Section, frozen=True):
    fields: tuple[Field, ...]


class Input(Section, frozen=True):
    """A box for free text, which is sent as the `value` of a `choose` of `id`."""

    id: str
    label: str


class Diagram(Section, frozen=True):
    board: Board


class Moves(Section, frozen=True):
    """A game's moves. A `choose` of `id`, with a move's number from 1 as `value`, goes to that move."""

    id: str
    moves: tuple[str, ...]
    current: int


class Cards(Section, frozen=True):
    title: str
    cards: tuple[CardButton, ...]


AnySection = Text | Buttons | Tiles | Rows | Ladder | Form | Input | Diagram | Moves | Cards


class Page(Reply, frozen=True, tag="page"):
    """Sent only to a client that names "pages" in `hello.features`. Others get its numbered form."""

    address: str
    step: int  # grows with each choice taken, so that a repeated one is known
    title: str
    parts: tuple[AnySection, ...]
    prompt: str = ""  # for those who type
    home: bool = False
    goodbye: bool = False
    # The rest belongs to the frame, as in a view.
    notes: tuple[Note, ...] = ()
    more: bool = False
    id: int | None = None

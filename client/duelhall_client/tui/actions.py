"""What a spot on the screen can stand for, besides the protocol's own buttons and items."""

from typing import Literal

from msgspec import Struct

from duelhall_shared.pages import Button
from duelhall_shared.replies import Article
from duelhall_shared.scene import Choice, Control, Item


class Cell(Struct, frozen=True):
    name: str


class SetValue(Struct, frozen=True):
    """Of a field, a list of moves or a chart."""

    id: str
    value: str


class Edit(Struct, frozen=True):
    """Gives the line at the bottom over to a field of the page, or else to the text after `command`."""

    label: str
    id: str = ""
    value: str = ""
    live: bool = False  # sent while it is typed
    command: str = ""


class Copy(Struct, frozen=True):
    text: str


class Pasted(Struct, frozen=True):
    """Lines for a page that wants a file."""

    text: str


class Unfold(Struct, frozen=True):
    """Opens a folded form or shows a secret, or closes it again."""

    name: str


Overlay = Literal["menu", "close"]  # opens the table's menu; closes a dialog or a notice
Action = (
    Button | Choice | Control | Item | Article | Cell | SetValue | Edit | Copy | Pasted | Unfold | Overlay
)

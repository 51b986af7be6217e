"""What a spot on the screen can stand for, besides the protocol's own buttons and items."""

from msgspec import Struct

from duelhall_shared.pages import Button
from duelhall_shared.replies import Article
from duelhall_shared.scene import Choice, Control, Item


class Gesture(Struct, frozen=True):
    pass


class Cell(Gesture, frozen=True):
    name: str


class SetValue(Gesture, frozen=True):
    """Of a field, a list of moves or a chart."""

    id: str
    value: str


class Edit(Gesture, frozen=True):
    """Gives the line at the bottom over to a field of the page, or else to the text after `command`."""

    label: str
    id: str = ""
    value: str = ""
    live: bool = False  # sent while it is typed
    command: str = ""


class Copy(Gesture, frozen=True):
    text: str


class Unfold(Gesture, frozen=True):
    """Opens a folded form or shows a secret, or closes it again."""

    name: str


class Refuse(Gesture, frozen=True):
    why: str


class OpenMenu(Gesture, frozen=True):
    pass


class Close(Gesture, frozen=True):
    pass


Action = Button | Choice | Control | Item | Article | Gesture

"""Lists as plain data, so that a page can choose how much of one to show before it enters a menu."""

from collections.abc import Iterable
from typing import Literal
from unicodedata import east_asian_width

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.ui.intents import Intent
from duelhall_server.ui.menu import Menu
from duelhall_shared.pages import Button, Row
from duelhall_shared.scene import Role

State = Literal["", "waiting", "playing", "over", "online", "offline"]
LINE_ROOM = 73  # of a terminal's 80 columns, for a key, a label and a detail
LABEL_ROOM = 34  # that a label keeps beside a long detail


class Action(Struct, frozen=True):
    """A button to be. Its `id` names the thing and not its place, since the list may change under a click."""

    id: str
    key: str
    label: str
    intent: Intent
    detail: str = ""
    role: Role = "plain"


class Item(Struct, frozen=True):
    """A row to be. Its first action stands for it, and where room is short is the only one listed."""

    actions: tuple[Action, ...]
    state: State = ""
    urgent: bool = False
    when: float | None = None


def add_action(menu: Menu, action: Action) -> Button:
    return menu.add(action.id, action.label, action.intent, action.detail, key=action.key, role=action.role)


def add_rows(menu: Menu, items: Iterable[Item], only_first: bool = False) -> tuple[Row, ...]:
    """With `only_first`, the other actions can still be typed, and each row is one line of a terminal."""
    rows = []
    for item in items:
        buttons = tuple(
            add_action(menu, action) for action in (on_one_line(item) if only_first else item).actions
        )
        rows.append(Row(buttons[:1] if only_first else buttons, item.urgent, item.state, item.when))
    return tuple(rows)


def on_one_line(item: Item) -> Item:
    first, *others = item.actions
    room = LINE_ROOM - max(2, len(first.key))
    label = _clipped(first.label, max(LABEL_ROOM, room - _columns(first.detail)))
    detail = _clipped(first.detail, room - _columns(label))
    return replace(item, actions=(replace(first, label=label, detail=detail), *others))


def _columns(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _clipped(text: str, room: int) -> str:
    if _columns(text) <= room:
        return text
    text = text[:room]
    while text and _columns(text) > room - 3:
        text = text[:-1]
    return f"{text}..."

"""Lists as plain data, so that a page can choose how much of one to show before it enters a menu."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from duelhall_server.ui.intents import Intent
from duelhall_server.ui.menu import Menu
from duelhall_shared.pages import Button, Row
from duelhall_shared.scene import Role

State = Literal["", "waiting", "playing", "over", "online", "offline"]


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
    """With `only_first`, the other actions can still be typed."""
    rows = []
    for item in items:
        buttons = tuple(add_action(menu, action) for action in item.actions)
        rows.append(Row(buttons[:1] if only_first else buttons, item.urgent, item.state, item.when))
    return tuple(rows)

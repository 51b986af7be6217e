"""Menus: what can be chosen on a page or at a table, what each choice does, and what a typed line picks."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from duelhall_server.ui.intents import Back, Go, Intent, Open
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.numbered import as_choice
from duelhall_shared.pages import AnySection, Button, Page
from duelhall_shared.scene import BACK_KEY, Choice, Role
from duelhall_shared.text import fold, quoted

WithValue = Callable[[str], Intent | None]
MOST_KEYS_NAMED = 12  # in an error


class Action(Struct, frozen=True):
    """A button to be. Its `id` names the thing and not its place, since a list may change under a click."""

    id: str
    key: str
    label: str
    intent: Intent
    detail: str = ""
    role: Role = "plain"
    minor: bool = False
    confirm: str = ""


class Entry(Struct, frozen=True):
    button: Button
    intent: Intent
    aliases: tuple[str, ...] | None  # None where it cannot be typed at all
    with_value: WithValue | None = None

    def answers_to(self, folded: str) -> bool:
        button = self.button
        return self.aliases is not None and folded in (
            button.key,
            fold(button.id),
            fold(button.label),
            *self.aliases,
        )


class Menu:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._numbered = 0
        self._keys: set[str] = set()

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """Once the menu is whole."""
        return tuple(as_choice(entry.button) for entry in self.entries.values())

    def add(
        self,
        id: str,
        label: str,
        intent: Intent,
        detail: str = "",
        *,
        key: str = "",
        aliases: tuple[str, ...] = (),
        chosen: bool = False,
        typed: bool = True,
        with_value: WithValue | None = None,
        role: Role = "plain",
        confirm: str = "",
        shortcut: Literal["", "left", "right", "home", "end"] = "",
        minor: bool = False,
    ) -> Button:
        """Entries without a key are numbered."""
        if not key:
            self._numbered += 1
            key = str(self._numbered)
        while id in self.entries:  # games name their own options, and so may have taken it
            id += "+"
        if typed:
            assert key not in self._keys, f"the key {key} is taken"
            self._keys.add(key)
        leads_to = intent.address if isinstance(intent, Go | Open) else ""
        button = Button(id, key, label, detail, chosen, leads_to, role, confirm, shortcut, minor)
        self.entries[id] = Entry(button, intent, aliases if typed else None, with_value)
        return button

    def offer(self, actions: Iterable[Action]) -> tuple[Button, ...]:
        return tuple(
            self.add(
                a.id, a.label, a.intent, a.detail, key=a.key, role=a.role, minor=a.minor, confirm=a.confirm
            )
            for a in actions
        )

    def back(self, intent: Intent | None = None) -> Button:
        return self.add("back", "Back", intent or Back(), key=BACK_KEY, aliases=("0",), role="back")

    def find(self, text: str) -> Entry | None:
        """A key comes first, since a label may be a nickname, and so look like another entry's key."""
        wanted = fold(text).strip("().")
        matches = [entry for entry in self.entries.values() if entry.answers_to(wanted)]
        return max(matches, key=lambda entry: entry.button.key == wanted, default=None)

    def refuse(self, text: str) -> Refusal:
        keys = ", ".join(choice.key for choice in self.choices)
        wanted = f"one of {keys}" if len(self.choices) <= MOST_KEYS_NAMED else "the key before an entry"
        return Refusal(Code.NOT_UNDERSTOOD, f"{quoted(text)} is not in this menu. Type {wanted}, or /help.")


TEXT_ID = "text"  # of a page's `Input` or `Moves`, whose value goes to `Screen.on_text`


class Screen(Struct, frozen=True):
    """A page as the server holds it: its parts, and what its choices do."""

    title: str
    prompt: str
    menu: Menu
    parts: tuple[AnySection, ...]
    default: str | None = None  # the entry that Enter takes
    on_text: WithValue | None = None  # for a line that is no entry and no command
    takes: Callable[[str], bool] | None = None  # whether a line is for `on_text`, where it could be chat
    on_file: Callable[[str, bytes], Intent] | None = None  # with its name, from the page's `FileBox`
    subtitle: str = ""
    wide: bool = False
    game: str | None = None  # that it is about, for /rules and /top
    live: bool = False  # drawn again when what waits for the player changes
    lists_calls: bool = False
    address: str = ""  # in place of the one that was asked for
    over_table: str = ""  # whoever opens it from this table stays there
    home: bool = False
    goodbye: bool = False
    ref: str = ""  # what it belongs to, as a table's `ref`. The chat of a table does not go on there.
    dress: Callable[[Page], Page] | None = None  # fills in the protocol's fields for that
    resumes: str = ""  # the table that a reconnection should return to instead

    @property
    def is_returned_to(self) -> bool:
        """By Back. A form is not, nor a page whose own Back is fixed, since that could lead in a circle."""
        entry = self.menu.entries.get("back")
        return self.default == "back" and entry is not None and isinstance(entry.intent, Back)

"""Menus: what can be chosen on a page or at a table, what each choice does, and what a typed line picks."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from duelhall_server.ui.intents import Go, Intent
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.numbered import as_choice
from duelhall_shared.pages import AnySection, Button
from duelhall_shared.scene import BACK_KEY, Choice, Role
from duelhall_shared.text import fold, quoted

WithValue = Callable[[str], Intent | None]
MOST_KEYS_NAMED = 12  # in an error


class Entry(Struct, frozen=True):
    button: Button
    intent: Intent
    words: tuple[str, ...]  # what can be typed for it, folded
    with_value: WithValue | None = None


class Menu:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.choices: tuple[Choice, ...] = ()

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
    ) -> Button:
        """The key is the entry's place in the menu, unless given. Scripts type keys, so none may change."""
        key = key or str(len(self.entries) + 1)
        while id in self.entries:  # games name their own options, and so may have taken it
            id += "+"
        rivals = (other for other, entry in self.entries.items() if entry.words and entry.button.key == key)
        assert not typed or next(rivals, id) == id, f"the key {key} is taken"
        leads_to = intent.address if isinstance(intent, Go) else ""
        button = Button(id, key, label, detail, chosen, leads_to, role, confirm, shortcut)
        words = (key, fold(id), fold(label), *aliases) if typed else ()
        self.entries[id] = Entry(button, intent, words, with_value)
        self.choices += (as_choice(button),)
        return button

    def back(self, intent: Intent) -> Button:
        return self.add("back", "Back", intent, key=BACK_KEY, aliases=("0",), role="back")

    def find(self, text: str) -> Entry | None:
        """A key comes first, since a label may be a nickname, and so look like another entry's key."""
        wanted = fold(text).strip("().")
        matches = [entry for entry in self.entries.values() if wanted in entry.words]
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
    subtitle: str = ""
    wide: bool = False
    game: str | None = None  # that it is about, for /rules and /top
    live: bool = False  # drawn again when one of the player's tables changes
    over_table: str = ""  # whoever opens it from this table stays there
    home: bool = False
    goodbye: bool = False
    tournament: str = ""  # the code of the one that it shows
    resumes: str = ""  # the table that a reconnection should return to instead

"""Menus as data: what a typed line picks, and the two lists that several menus share."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import BACK_KEY, Choice
from duelhall_shared.text import fold, quoted


class Entry(Struct, frozen=True):
    """`word` is what the entry means. It can be typed too, like the key, the label and the aliases."""

    word: str
    label: str
    detail: str = ""
    key: str = ""  # its place in the menu, unless given
    aliases: tuple[str, ...] = ()
    chosen: bool = False


def as_choices(entries: Iterable[Entry]) -> tuple[Choice, ...]:
    return tuple(
        Choice(entry.key or str(number), entry.label, entry.detail, entry.chosen)
        for number, entry in enumerate(entries, 1)
    )


def find_entry(entries: Sequence[Entry], text: str) -> str | None:
    wanted = fold(text).strip("().")
    for number, entry in enumerate(entries, 1):
        if wanted in (entry.key or str(number), fold(entry.word), fold(entry.label), *entry.aliases):
            return entry.word
    return None


def pick_entry(entries: Sequence[Entry], text: str) -> str:
    word = find_entry(entries, text)
    if word is None:
        keys = ", ".join(choice.key for choice in as_choices(entries))
        raise Refusal(
            Code.NOT_UNDERSTOOD, f"{quoted(text)} is not in this menu. Type one of {keys}, or /help."
        )
    return word


BACK = Entry("back", "Back", key=BACK_KEY, aliases=("0",))


@cache
def game_entries() -> tuple[Entry, ...]:
    return tuple(Entry(name, load_game(name).title, load_game(name).blurb) for name in GAME_NAMES)


@cache
def level_entries() -> tuple[Entry, ...]:
    return tuple(
        Entry(level, level.capitalize(), character.blurb, aliases=tuple(map(fold, character.names)))
        for level, character in CHARACTERS.items()
    )

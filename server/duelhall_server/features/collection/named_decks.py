"""A player's named decks for one game. Only the deck in use is with the person, and so in records."""

from itertools import count

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, fold, quoted

MOST_DECKS = 8
LONGEST_NAME = 24


class NamedDecks(Struct, frozen=True):
    """As it is stored, the text of the deck in use may be out of date: see `holding`."""

    decks: dict[str, str] = {}  # texts by name
    in_use: str = ""  # empty before the first deck has a name, and while another is being taken into use

    @property
    def text(self) -> str:
        return self.decks[self.in_use]

    def holding(self, text: str) -> "NamedDecks":
        """With the text that the player's tables are given, which is the one that counts."""
        same = (name for name, stored in self.decks.items() if stored == text)
        name = self.in_use or next(same, "") or self._free_name()
        return NamedDecks({**self.decks, name: text}, name)

    def find(self, name: str) -> str:
        for known in self.decks:
            if fold(known) == fold(name):
                return known
        raise Refusal(Code.NOT_UNDERSTOOD, f"You have no deck {quoted(name)}.")

    def using(self, name: str) -> "NamedDecks":
        return replace(self, in_use=self.find(name))

    def with_new(self, name: str) -> "NamedDecks":
        if len(self.decks) >= MOST_DECKS:
            raise Refusal(Code.NOT_ALLOWED, f"You can keep {MOST_DECKS} decks. Delete one first.")
        name = self._checked(name or self._free_name())
        return NamedDecks({**self.decks, name: ""}, name)

    def renamed(self, name: str) -> "NamedDecks":
        name = self._checked(name, self.in_use)
        decks = {name if old == self.in_use else old: text for old, text in self.decks.items()}
        return NamedDecks(decks, name)

    def without(self, name: str) -> "NamedDecks":
        name = self.find(name)
        left = {known: text for known, text in self.decks.items() if known != name}
        if not left:
            return NamedDecks().holding("")
        return NamedDecks(left, self.in_use if self.in_use in left else next(iter(left)))

    def _free_name(self) -> str:
        taken = set(map(fold, self.decks))
        return next(f"Deck {number}" for number in count(1) if f"deck {number}" not in taken)

    def _checked(self, name: str, replacing: str = "") -> str:
        name = " ".join(name.split())
        if len(name) > LONGEST_NAME:
            raise Refusal(Code.TOO_LONG, f"A deck's name has at most {LONGEST_NAME} characters.")
        if unsafe := first_unsafe(name):
            raise Refusal(Code.NOT_ALLOWED, f"The character {unsafe} cannot be shown in a deck's name.")
        if not fold(name):
            raise Refusal(Code.NOT_UNDERSTOOD, "A deck needs a name.")
        if any(fold(known) == fold(name) for known in self.decks if known != replacing):
            raise Refusal(Code.NOT_ALLOWED, f"You already have a deck {quoted(name)}.")
        return name


def _key(game: str) -> str:
    return f"decks:{game}"


def read_decks(session: Session, game: str) -> NamedDecks:
    stored = msgspec.convert(session.player.preferences.get(_key(game), {}), NamedDecks)
    return stored.holding(session.player.person.decks.get(game, ""))


async def save_decks(session: Session, game: str, named: NamedDecks) -> None:
    players, player, before = session.hall.players, session.player, read_decks(session, game)
    if named.text != before.text:
        # With no deck named as in use, a crash between these writes overwrites none.
        await players.remember(player, _key(game), msgspec.to_builtins(replace(before, in_use="")))
        await players.save_deck(player, game, named.text)
    await players.remember(player, _key(game), msgspec.to_builtins(named))

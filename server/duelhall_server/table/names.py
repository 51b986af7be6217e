"""Nicknames: what is one, and how look-alikes are told apart."""

import re
import unicodedata

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.table.state import Person
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, fold

# Cyrillic and Greek letters and digits that pass for Latin ones, after folding.
_LOOKALIKES = str.maketrans("авекмнорстухѕіјԁɡαβεηικμνορτυχ01i5", "abekmhopctyxsljdgabehlkmnoptyxolls")


def skeleton(name: str) -> str:
    folded = fold(name).translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, folded)) or folded


_RESERVED = {skeleton(name) for character in CHARACTERS.values() for name in character.names}
_RESERVED |= {skeleton(name) for name in ("Duel", "server", "system", "admin", "bot", "GOAT", "Hacker")}


def check_name(text: str | None, longest: int) -> str:
    name = re.sub(" +", " ", (text or "").strip())
    if unsafe := first_unsafe(name):
        raise Refusal(Code.BAD_NAME, f"A nickname cannot hold the control character {unsafe}.")
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Refusal(Code.BAD_NAME, "A nickname needs at least one visible character.")
    if len(name) > longest:
        raise Refusal(
            Code.BAD_NAME, f"A nickname has at most {longest} characters, and this has {len(name)}."
        )
    if re.search(r"#\d+$", fold(name)):
        raise Refusal(Code.BAD_NAME, "A nickname cannot end in #number: that tells namesakes apart.")
    return name


def shown_name(player: int, name: str, among_namesakes: bool = False) -> str:
    """With the player's number where the name alone could be somebody else's."""
    return f"{name}#{player}" if among_namesakes or skeleton(name) in _RESERVED else name


def seat_name(person: Person, opponent: Person | None) -> str:
    namesakes = opponent is not None and skeleton(opponent.name) == skeleton(person.name)
    return shown_name(person.id, person.name, namesakes)

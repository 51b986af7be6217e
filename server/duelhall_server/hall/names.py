"""Nicknames: what is one, and which ones need their player's number."""

import re
import unicodedata
from typing import Any

from duelhall_server.bots.characters import CAST
from duelhall_server.table.namesakes import marked, skeleton, with_number, without_blanks
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, fold

DELETED_NAME = "A former player"
_RESERVED = {skeleton(name) for character in CAST.values() for name in character.names}
_RESERVED |= {skeleton(name) for name in ("Duel", "server", "system", "admin", "bot", "GOAT", "Hacker")}
_RESERVED.add(skeleton(DELETED_NAME))


def check_name(text: str | None, longest: int) -> str:
    name = re.sub(" +", " ", (text or "").strip())
    if len(name) > longest:
        raise Refusal(
            Code.BAD_NAME, f"A nickname has at most {longest} characters, and this has {len(name)}."
        )
    if unsafe := first_unsafe(name):
        raise Refusal(Code.BAD_NAME, f"A nickname cannot hold the control character {unsafe}.")
    if not _is_visible(name):
        raise Refusal(Code.BAD_NAME, "A nickname needs at least one visible character.")
    if fold(name).startswith("/"):
        raise Refusal(Code.BAD_NAME, "A nickname cannot start with /, as commands do.")
    if re.search(r"#\d+$", fold(without_blanks(name))):
        raise Refusal(Code.BAD_NAME, "A nickname cannot end in #number: that tells namesakes apart.")
    return name


def _is_visible(name: str) -> bool:
    return any(unicodedata.category(letter)[0] in "LNPS" for letter in without_blanks(name))


def shown_name(player: int, name: str, among_namesakes: bool = False) -> str:
    """With the player's number where the name alone could be somebody else's, or nobody's."""
    if not _is_visible(name):  # taken before such names were refused
        return with_number(player, "Player")
    return with_number(player, name) if among_namesakes or skeleton(name) in _RESERVED else name


def person_name(row: Any) -> str:
    """The one place where a name is made for a list. The row has `store.people.person_columns`."""
    return marked(shown_name(row.id, row.name, row.has_namesake), row.program)

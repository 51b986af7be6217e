"""Telling apart names that look alike."""

import re
import unicodedata

from duelhall_server.table.state import Person
from duelhall_shared.text import fold

# Cyrillic and Greek letters and digits that pass for Latin ones, after folding.
_LOOKALIKES = str.maketrans("авекмнорстухѕіјԁɡαβεηικμνορτυχ01i5", "abekmhopctyxsljdgabehlkmnoptyxolls")
# Letters that folding leaves, as one types them on a keyboard without them.
_PLAIN = str.maketrans(dict(zip("łøđðħŧıæœþ", [*"loddhti", "ae", "oe", "th"], strict=True)))
# Letters and symbols that draw as nothing: fillers, the blank Braille cell, an empty note head, stand-ins.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442]")

PROGRAM_MARK = " (bot)"


def without_blanks(name: str) -> str:
    return "".join(c for c in _BLANKS.sub("", name) if unicodedata.category(c) not in ("Cf", "Mn"))


def skeleton(name: str) -> str:
    """The same for names that a reader would take for each other."""
    folded = fold(without_blanks(name)).translate(_PLAIN).translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, folded)) or folded


def with_number(player: int, name: str) -> str:
    return f"{name.removesuffix(f'#{player}')}#{player}"


def marked(name: str, is_program: bool) -> str:
    """For a list or a sentence. A seat in a view has a field for it."""
    return name + PROGRAM_MARK * is_program


def seat_name(person: Person, opponent: Person | None) -> str:
    namesakes = opponent is not None and skeleton(opponent.name) == skeleton(person.name)
    return with_number(person.id, person.name) if namesakes else person.name

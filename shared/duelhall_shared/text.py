"""Keeping people's text as text, and comparing what they type."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

# Controls, line separators, bidi overrides and lone surrogates. Joiners stay: emoji and scripts need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PIECE = 32  # characters normalised at a time
_LONGEST_REMEMBERED = 2000


def first_unsafe(text: str) -> str | None:
    """The first character that could steer a terminal or a log, as "U+001B"."""
    found = _UNSAFE.search(text)
    return f"U+{ord(found.group()):04X}" if found else None


def printable(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def quoted(text: str, most: int = 40) -> str:
    """Somebody's input, fit to be repeated in an error."""
    return f'"{printable(text[:most])}{"..." if len(text) > most else ""}"'


def fold(text: str) -> str:
    """Without case, accents or stray spaces, for comparing."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _fold_again(text) if len(text) <= _LONGEST_REMEMBERED else _fold(text)


def _fold(text: str) -> str:
    # In pieces, because normalising sorts each run of accents in quadratic time.
    pieces = (unicodedata.normalize("NFKD", text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))
    return " ".join("".join(filterfalse(unicodedata.combining, "".join(pieces))).casefold().split())


_fold_again = lru_cache(maxsize=32)(_fold)  # a typed line is compared with many things


def is_quit(text: str) -> bool:
    return fold(text) in ("quit", "/quit")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def time_left(seconds: float) -> str:
    for length, unit in ((86_400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 1.5 * length:
            return f"{counted(round(seconds / length), unit)} left."
    return f"{counted(max(0, round(seconds)), 'second')} left."

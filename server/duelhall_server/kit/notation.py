"""Comparing what a person typed with a game's notation, less its decorations: "Qxf7#" is also "qf7"."""

import re
from functools import lru_cache

Tokens = tuple[str, ...]

_MOVE_NUMBER = re.compile(r"^\d+\.+ ?(?=\D)")
_REMARKS = re.compile(r"(?:[ +#!?†‡]| ?e\.p\.?| ep)+$")
_BETWEEN = re.compile(r"(?<=\w)(?! -\d) ?(?:->| to |[xX](?= ?[a-zA-Z]?\d)|[-–—×:=/→]) ?(?=\w)|[\s,;()*]")
_TOKEN = re.compile(r"\d+|\S")
CASTLING = re.compile(r"[0oO](?:[-–—][0oO])+[+#!?]*")


@lru_cache(maxsize=8192)  # a big board has hundreds, for each typed line
def tokens(text: str) -> Tokens:
    """Its letters, numbers and signs. A word keeps its question mark, so "pass?" is no move."""
    text = _MOVE_NUMBER.sub("", text.strip())
    if CASTLING.fullmatch(text):
        text = text.replace("0", "O")
    if re.search(r"[\d-]", text):
        text = _REMARKS.sub("", text)
    return tuple(_TOKEN.findall(_BETWEEN.sub(" ", text)))


@lru_cache(maxsize=8192)
def caseless(text: str) -> Tokens:
    return tuple(token.casefold() for token in tokens(text))


def shape(text: str) -> Tokens:
    """Whatever its numbers."""
    return tuple("0" if token.isdigit() else token for token in caseless(text))


def is_short_for(typed: str, whole: str) -> bool:
    """Whether it lacks only an end ("e8" for "e8=Q") or something inside ("Nd2" for "Nbd2")."""
    short, long = caseless(typed), caseless(whole)
    if not 1 < len(short) < len(long):
        return False
    missing = len(long) - len(short)
    return any(long[:at] + long[at + missing :] == short for at in range(1, len(short) + 1))


def spells_out(typed: str, written: str, cells: str) -> bool:
    """Whether it adds to a piece's letter more of the cells than it need: "Ngf3" or "Ng1-f3" for "Nf3"."""
    if not (written[:1].isupper() and written != cells and is_short_for(written, typed)):
        return False
    return caseless(typed) == caseless(written[0] + cells) or is_short_for(typed, written[0] + cells)

"""Comparing what a person typed with a game's notation, less its decorations: "Qxf7#" is also "qf7"."""

import re
from functools import lru_cache

Tokens = tuple[str, ...]

_MOVE_NUMBER = re.compile(r"^\d+\.+ ?(?=\D)")
_REMARKS = re.compile(r"(?:[ +#!?†‡]| ?e\.p\.?| ep)+$")
_BETWEEN = re.compile(r"(?<=\w)(?! -\d) ?(?:->| to |[xX](?= ?[a-zA-Z]?\d)|[-–—×:=/→]) ?(?=\w)|[\s,;()*]")
_TOKEN = re.compile(r"\d+|\S")
_ENDING = re.compile(r"\D*$")  # what follows the last cell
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


def spells_out(typed: str, written: str, labelled: str) -> bool:
    """Whether it mixes an action's notation with its cells.

    So "Ngf3" and "Ng1-f3" are "Nf3", and "e7e8n" is "e8=N", though that action is "e7 e8 knight".
    """
    if written == labelled or _ENDING.fullmatch(written):  # "O-O" names no cell
        return False
    cells, piece = _ENDING.sub("", labelled), written[0] * written[0].isupper()
    whole = piece + cells + written[len(_ENDING.sub("", written)) :]
    is_between = piece and is_short_for(written, typed) and is_short_for(typed, whole)
    return bool(cells) and (bool(is_between) or caseless(typed) == caseless(whole))

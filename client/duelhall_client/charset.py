"""Text that is safe for this terminal: no control characters, and ASCII where it knows no more."""

import os
import sys
import unicodedata
from collections.abc import Mapping

from duelhall_shared.text import printable

_LIKE = {
    "-": "─━═┄┈╌–—▔▁",
    "|": "│┃║┆┊╎▏▕▌▐",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╠╣╦╩╬┏┓┗┛┣┫┳┻╋",
    "#": "▅▆▇█▓■◼▀▄▮▚▞▛▜▙▟",
    ":": "▒",
    ".": "▂▃░·∙˙…▯▘▝▖▗",
    "*": "★☆✦✧✶✱●•◆♦",
    "o": "○◯◦°◇□",
    ">": "▶▸►→›»",
    "<": "◀◂◄←‹«",
    "^": "▲↑",
    "v": "▼↓✓",
    "/": "╱",
    "\\": "╲",
    "x": "×╳✗",
    "~": "♪♫≈",
    "'": "‘’",
    '"': "“”",
}
_ASCII = {ord(letter): plain for plain, letters in _LIKE.items() for letter in letters}


def asks_for_ascii(environment: Mapping[str, str]) -> bool:
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf")
    return environment.get("DUEL_ASCII", "0") not in ("", "0") or "utf" not in locale.lower()


def ascii_only() -> bool:
    """Python writes UTF-8 even in the C locale, and then sets LC_CTYPE, so the other names are asked too."""
    environment = {**os.environ, "LC_CTYPE": ""} if sys.flags.utf8_mode else os.environ
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf"
    return asks_for_ascii(environment) or "utf" not in encoding.lower()


def displayable(text: str, as_ascii: bool) -> str:
    text = printable(text)
    if not as_ascii or text.isascii():
        return text
    decomposed = "".join(unicodedata.normalize("NFKD", c) for c in text.translate(_ASCII))  # singly: linear
    return "".join(
        c if c.isascii() else "?" for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf")
    )

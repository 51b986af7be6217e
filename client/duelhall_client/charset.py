"""Text that is safe for this terminal: no control characters, and ASCII where it knows no more."""

import os
import sys
import unicodedata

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


def ascii_only() -> bool:
    """Python writes UTF-8 even in the C locale, so the locale's name has to be asked too."""
    names = ("LC_ALL", "LANG") if sys.flags.utf8_mode else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next((os.environ[name] for name in names if os.environ.get(name)), "utf")
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf"
    return os.environ.get("DUEL_ASCII", "0") not in ("", "0") or not all(
        "utf" in x.lower() for x in (locale, encoding)
    )


def displayable(text: str, as_ascii: bool) -> str:
    text = printable(text)
    if not as_ascii or text.isascii():
        return text
    decomposed = "".join(unicodedata.normalize("NFKD", c) for c in text.translate(_ASCII))  # singly: linear
    return "".join(
        c if c.isascii() else "?" for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf")
    )

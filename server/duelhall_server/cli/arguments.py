"""What people give on the command line: files to read and write, and KEY=VALUE."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import printable, quoted

if TYPE_CHECKING:
    from duelhall_server.games.triad.cards import Cards

MOST_BYTES = 5 * 1024 * 1024


def read_limited(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"cannot read {path}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise Refusal(Code.BAD_FILE, f"{path} is larger than the limit of 5 MiB")
    return data


def read_card_list(path: Path) -> "tuple[bytes, Cards]":
    """The file and its cards. Columns that it ignores are named on standard error."""
    from duelhall_server.games.triad.card_file import read_card_file

    data = read_limited(path)
    try:
        cards, warning = read_card_file(data)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal.reason}") from None
    if warning:
        warn(path, warning)
    return data, cards


def write_new(path: Path, data: bytes) -> None:
    try:
        with path.expanduser().open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise Refusal(Code.BAD_FILE, f"{path} exists already: name another file") from None
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"cannot write {path}: {error.strerror}") from None


def warn(path: Path, words: str) -> None:
    print(printable(f"duel: {path}: {words}"), file=sys.stderr)


def read_pairs(texts: Sequence[str], flag: str) -> dict[str, str]:
    pairs = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise Refusal(Code.BAD_OPTION, f"{flag} takes KEY=VALUE, not {quoted(text)}.")
        pairs[key.strip()] = value.strip()
    return pairs

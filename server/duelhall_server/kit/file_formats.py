"""Other programs' files of a game, which it lists as `FORMATS` in a module `formats` beside its own.

`scoresheet.py` leads to and from the records that a format reads and writes.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_server.kit.game import Game
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.record import Record
from duelhall_server.kit.variations import Tree
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted


class FileFormat(Struct, frozen=True):
    # The game with that number, from 1, and how many the file holds. None for a file of another format.
    read: Callable[[bytes, int], tuple[Record, int] | None]
    write: Callable[[Record], str] | None = None  # refuses a game that the format cannot hold
    # The same with variations and comments, for the analysis board. These are not public.
    read_tree: Callable[[bytes, int], tuple[Tree, int] | None] | None = None
    write_tree: Callable[[Tree], str] | None = None


def formats_of(game: Game[Any]) -> dict[str, FileFormat]:
    """By their extensions."""
    return getattr(optional_module(game, "formats"), "FORMATS", {})


def writers_of(game: Game[Any]) -> dict[str, Callable[[Record], str]]:
    return {extension: one.write for extension, one in formats_of(game).items() if one.write}


def record_text(record: Record) -> str:
    """As JSON, one field to a line."""
    fields = msgspec.to_builtins(record).items()
    lines = (f' "{key}": {msgspec.json.encode(value).decode()}' for key, value in fields)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_record(game: Game[Any], record: Record, extension: str) -> str:
    """The text of a file with that extension."""
    if extension == "json":
        return record_text(record)
    formats = writers_of(game)
    if extension not in formats:
        kinds = " or ".join(["json", *formats])
        raise Refusal(Code.BAD_OPTION, f"{game.name} is saved as {kinds}, not as {quoted(extension)}")
    return formats[extension](record)

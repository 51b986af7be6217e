"""Checks of a game's own words: its sides' names, its notation and its files."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from duelhall_server.kit.actions import Spellings
from duelhall_server.kit.checks.fault import FILES, NAMES, WORDS, Fault, require
from duelhall_server.kit.checks.rules import unchanging
from duelhall_server.kit.file_formats import FileFormat, formats_of
from duelhall_server.kit.game import Game
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Refusal
from duelhall_shared.scene import Side
from duelhall_shared.text import first_unsafe, fold

LONGEST_SIDE, LONGEST_NOTATION, LONGEST_DESCRIPTION = 10, 60, 200
_TRIED = 3  # of the legal actions in each position
_FOREIGN_FILES = (b"Shopping: eggs, milk\n", b"<html><body>Not found</body></html>\n")


def _is_line(text: object, most: int) -> bool:
    return isinstance(text, str) and len(text) <= most and not first_unsafe(text)


def check_sides(game: Game[Any]) -> None:
    sides = game.sides
    require(isinstance(sides, BySide), WORDS, f'sides is {sides!r}, not like BySide("White", "Black")')
    for name in (sides.x, sides.o):
        is_sound = _is_line(name, LONGEST_SIDE) and name.strip()
        require(is_sound, WORDS, f"a side's name is 1 to {LONGEST_SIDE} characters, not {name!r}")
    require(fold(sides.x) != fold(sides.o), WORDS, f"both sides are called {sides.x!r}")


def check_notation(game: Game[Any], state: Any, side: Side, dice: Random) -> None:
    """With secrets a notation may say less than its action, and then need not lead back to it."""
    spellings = Spellings(game, state, side)
    for action in dice.sample(spellings.legal, min(_TRIED, len(spellings.legal))):
        for method, most in (("notate", LONGEST_NOTATION), ("describe", LONGEST_DESCRIPTION)):
            text = unchanging(game, state, method, partial(getattr(game, method), state, action))
            cause = f"{method} gives {text!r} for {action!r}, which is not one short line of text"
            require(_is_line(text, most), WORDS, cause)
        for text in spellings.of(action)[-1 if game.has_secrets else 0 :]:
            try:
                read = spellings.read(text)
            except Refusal as refusal:
                raise Fault(WORDS, f"{action!r} is written {text!r}, which is refused: {refusal}") from None
            require(read == action, WORDS, f"{action!r} is written {text!r}, which is read as {read!r}")


def check_formats(game: Game[Any], records: Sequence[Record]) -> None:
    """`records` are of finished games. A format may refuse to hold some."""
    for extension, one in formats_of(game).items():
        is_sound = isinstance(one, FileFormat) and extension.isalnum() and extension == extension.lower()
        require(is_sound and extension != "json", FILES, f'FORMATS has {extension!r}: give it like "pgn"')
        for data in _FOREIGN_FILES:
            cause = f"the reader of .{extension} claims {data!r}: give None for a file of another format"
            require(not _claims(one, data), FILES, cause)
        for record in records if one.write else ():
            _check_round_trip(game, extension, one, record)


def _claims(one: FileFormat, data: bytes) -> bool:
    try:
        return one.read(data, 1) is not None
    except Refusal:
        return True


def _check_round_trip(game: Game[Any], extension: str, one: FileFormat, record: Record) -> None:
    assert one.write is not None
    try:
        text = one.write(record)
    except Refusal:
        return
    require(isinstance(text, str), FILES, f"the writer of .{extension} gives {type(text).__name__}, not text")
    what = f"this .{extension} file, as it was written,"
    try:
        found = one.read(text.encode(), 1)
        is_one = isinstance(found, tuple) and isinstance(found[0], Record) and found[1:] == (1,)
        require(is_one, FILES, f"{what} is not read as (record, 1): {text[:200]!r}")
        assert found is not None
        is_same = _end(game, found[0]) == _end(game, record)
    except Refusal as refusal:
        raise Fault(FILES, f"{what} is refused ({refusal}): {text[:200]!r}") from None
    require(is_same, FILES, f"{what} is read back with another board or winner: {text[:200]!r}")


def _end(game: Game[Any], record: Record) -> object:
    *_, last = play_back(game, record)
    result = last.position.result
    return draw_scene(game, last.position.state, None, NAMES, True).board.rows, result and (result.winner,)

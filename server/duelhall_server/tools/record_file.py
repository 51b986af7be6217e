"""A game from a file, whatever its name: our JSON, or a format that a game brings, such as SGF."""

import re

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.file_formats import formats_of
from duelhall_server.kit.record import RECORD_FORMAT, Record
from duelhall_server.kit.text_files import bad_file, convert, decode_text, is_json, read_json

_NOTHING = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # spaces and byte order marks, in any encoding


def read_record(data: bytes, number: int = 1) -> tuple[Record, int]:
    """The game with that number, and how many the file holds. Its contents tell its format."""
    first = data.lstrip(_NOTHING)[:1]
    if not first:
        raise bad_file("the file is empty")
    record, count = (_from_json(decode_text(data)), 1) if first == b"{" else _from_any_format(data, number)
    if number > count:
        raise bad_file(f"it has no game {number}: the last is {count}")
    return record, count


def _from_any_format(data: bytes, number: int) -> tuple[Record, int]:
    formats = [entry for name in GAME_NAMES for entry in formats_of(load_game(name)).items()]
    for _, one in formats:
        if found := one.read(data, number):
            return found
    if is_json(text := decode_text(data)):
        return _from_json(text), 1
    others = " or ".join(f".{extension}" for extension, _ in formats)
    raise bad_file(f"it is not JSON, {others}, so it holds no game that Duel can read")


def _from_json(text: str) -> Record:
    fields = read_json(text)
    if isinstance(fields, dict):
        fields = {key: value for key, value in fields.items() if value is not None}
        if re.fullmatch(r"-?\d+(\.0)?", given := str(fields.get("format"))) and float(given) != RECORD_FORMAT:
            raise bad_file(f"it has format {given[:20]}, and this Duel reads {RECORD_FORMAT}")
    return convert(fields, Record, "it is damaged, or not a record")

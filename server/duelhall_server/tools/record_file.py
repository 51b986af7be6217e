"""A game from a file, whatever its name: our JSON, or a format that a game brings, such as SGF."""

import json

import msgspec

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.damage import explain
from duelhall_server.kit.file_formats import formats_of
from duelhall_server.kit.record import RECORD_FORMAT, Record
from duelhall_server.kit.spreadsheet import decode_text
from duelhall_shared.errors import Code, Refusal


def bad_file(reason: str) -> Refusal:
    return Refusal(Code.BAD_FILE, reason)


def read_record(data: bytes, number: int = 1) -> tuple[Record, int]:
    """The game with that number, and how many the file holds. Its contents tell its format."""
    if data.startswith(b"PK\x03\x04"):
        raise bad_file("it is an archive: unpack it first")
    text = decode_text(data)
    if not text.strip():
        raise bad_file("the file is empty")
    record, count = (_from_json(text), 1) if text.lstrip()[0] in "{[" else _from_other_format(data, number)
    if number > count:
        raise bad_file(f"it has no game {number}: the last is {count}")
    return record, count


def _from_other_format(data: bytes, number: int) -> tuple[Record, int]:
    formats = [entry for name in GAME_NAMES for entry in formats_of(load_game(name)).items()]
    for _, one in formats:
        if found := one.read(data, number):
            return found
    others = " or ".join(f".{extension}" for extension, _ in formats)
    raise bad_file(f"it is not JSON, {others}, so it holds no game that Duel can read")


def _from_json(text: str) -> Record:
    try:
        fields = json.loads(text)
        msgspec.json.encode(fields)  # refuses broken Unicode
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        trouble = "cut short" if cut else "damaged"
        raise bad_file(
            f"it is not JSON: it is {trouble} at line {error.lineno}, column {error.colno}"
        ) from None
    except UnicodeError:
        raise bad_file("it is damaged: it holds a broken character") from None
    except (ValueError, RecursionError):
        raise bad_file("it is damaged: a number is too long, or brackets are nested too deeply") from None
    if isinstance(fields, dict):
        fields = {key: value for key, value in fields.items() if value is not None}
        if type(fields.get("format")) is int and fields["format"] != RECORD_FORMAT:
            raise bad_file(f"it has format {str(fields['format'])[:20]}, and this Duel reads {RECORD_FORMAT}")
    try:
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise bad_file(f"it is damaged, or not a record: {explain(error, 'the file')}") from None

"""A game from a file, whatever its name: our JSON, Piskvork's .psq or SGF."""

import json

import msgspec

from duelhall_server.games.gomoku.formats import psq, sgf
from duelhall_server.games.gomoku.formats.transcript import bad_file, to_record
from duelhall_server.kit.damage import explain
from duelhall_server.kit.record import RECORD_FORMAT, Record
from duelhall_server.kit.spreadsheet import decode_text

_NO_GAME = "it is not JSON, SGF or .psq, so it holds no game that Duel can read"


def read_record(data: bytes, number: int = 1) -> tuple[Record, int]:
    """The game with that number, and how many the file holds. Only SGF can hold several."""
    if data.startswith(b"PK\x03\x04"):
        raise bad_file("it is an archive: unpack it first")
    text = sgf.declared_text(data) or decode_text(data)
    if not psq.is_psq(text) and sgf.is_sgf(text):
        transcript, count = sgf.read_sgf(text, number)
        return to_record(transcript), count
    if number > 1:
        raise bad_file(f"it has no game {number}: only an SGF file holds several")
    return to_record(psq.read_psq(text)) if psq.is_psq(text) else _from_json(text), 1


def _from_json(text: str) -> Record:
    if not text.strip():
        raise bad_file("the file is empty")
    if not text.lstrip().startswith(("{", "[")):
        raise bad_file(_NO_GAME)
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

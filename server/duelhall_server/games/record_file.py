"""A game from a file, whatever its name: our JSON, or a format that a game brings, such as SGF."""

import re

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.file_formats import formats_of
from duelhall_server.kit.record import RECORD_FORMAT, Record
from duelhall_server.kit.text_files import bad_file, convert, decode_text, is_json, read_json
from duelhall_shared.errors import Refusal

_NOTHING = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # spaces and byte order marks, in any encoding
_PGN_COMMENT = re.compile(r"\s*\{[^\"}]+\}\s*[\[\w]")  # starts with a brace too


def read_record(data: bytes, number: int = 1, name: str = "") -> tuple[Record, int]:
    """The game with that number, and how many the file holds.

    Its contents tell its format. Where several could read it, the extension of its `name` decides.
    """
    first = data.lstrip(_NOTHING)[:1]
    if not first:
        raise bad_file("the file is empty")
    if first == b"{" and not _PGN_COMMENT.match(text := decode_text(data)):
        record, count = _from_json(text), 1
    else:
        record, count = _from_any_format(data, number, name.rpartition(".")[2].lower())
    if number > count:
        raise bad_file(f"it has no game {number}: the last is {count}")
    return record, count


def _from_any_format(data: bytes, number: int, extension: str) -> tuple[Record, int]:
    formats = [(name, *entry) for name in GAME_NAMES for entry in formats_of(load_game(name)).items()]
    # Plug-ins first among those of its extension: gomoku reads SGF that names any game.
    named = [entry for entry in reversed(formats) if entry[1] == extension]
    refusals: dict[str, Refusal] = {}
    for name, _, one in (*named, *(entry for entry in formats if entry not in named)):
        try:
            if found := one.read(data, number):
                return found
        except Refusal as refusal:
            refusals.setdefault(name, refusal)
        except Exception as error:  # one game's reader must not keep another's files shut
            refusals.setdefault(name, bad_file(f"the reader of {name} failed on it ({type(error).__name__})"))
    if is_json(text := decode_text(data)):
        return _from_json(text), 1
    if refusals:
        raise next(iter(refusals.values()))
    others = " or ".join(dict.fromkeys(f".{entry[1]}" for entry in formats))
    raise bad_file(f"it is not JSON, {others}, so it holds no game that Duel can read")


def _from_json(text: str) -> Record:
    fields = read_json(text)
    if isinstance(fields, dict):
        fields = {key: value for key, value in fields.items() if value is not None}
        if re.fullmatch(r"-?\d+(\.0)?", given := str(fields.get("format"))) and float(given) != RECORD_FORMAT:
            raise bad_file(f"it has format {given[:20]}, and this Duel reads {RECORD_FORMAT}")
    return convert(fields, Record, "it is damaged, or not a record")

"""From the bytes of a user's file to its text or its JSON, and the errors for one that is damaged."""

import json
import re
from typing import Any, TypeVar

import msgspec

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import printable

T = TypeVar("T")
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_MOST_MESS = 2  # the library's 0.2 is for prose: lists of moves are all punctuation
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LONGEST_CAUSE = 150
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # of Markdown, around text that was copied from a page
_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)


def bad_file(cause: str) -> Refusal:
    return Refusal(Code.BAD_FILE, cause)


def bad_line(line: int, cause: str) -> Refusal:
    return bad_file(f"line {line}: {cause}")


def decode_text(data: bytes) -> str:
    """A text file in any encoding that editors and spreadsheets save."""
    from charset_normalizer import from_bytes  # 16 ms, which only those who open a file should wait for

    if data.startswith(_WORKBOOKS):
        raise bad_file("this is a workbook or an archive: save the sheet as CSV, or unpack it")
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
    if not fitting:
        raise bad_file("this is not text in UTF-8, UTF-16 or Windows-1252")
    # The likeliest that fits. The library's `best` reads "naïve €5", in a short UTF-8 file, as Windows-1252.
    best = min(fitting, key=lambda match: (match.encoding != "utf_8", match.encoding != "cp1252", match))
    return _FENCE.sub("", str(best).replace("\ufeff", "").rstrip("\x1a"))


def is_json(text: str) -> bool:
    """Whether it starts like an object or a list of them. A spreadsheet's title may start with a bracket."""
    return re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[{\]])', _COMMENT.sub("", text)) is not None


def read_json(text: str) -> Any:
    try:
        value = json.loads(_COMMENT.sub("", text), strict=False)
        msgspec.json.encode(value)  # refuses broken Unicode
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
    return value


def convert(value: object, kind: type[T], what: str, code: Code = Code.BAD_FILE) -> T:
    """JSON's values as a struct. A refusal starts with `what`, and names the field that does not fit."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(code, f"{what}: {printable(str(error)[:_LONGEST_CAUSE])}") from None

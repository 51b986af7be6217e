"""Reading a table however a spreadsheet saved it: any encoding, separator and line end, under any title."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator, Sequence

from duelhall_shared.errors import Code, Refusal

Row = tuple[int, list[str]]  # the line that it starts on, from 1, and its cells

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 200
_MARKS = (  # UTF-32 comes first: its mark begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")


def bad_line(line: int, cause: str) -> Refusal:
    return Refusal(Code.BAD_FILE, f"line {line}: {cause}")


def read_rows(data: bytes, likeness: Callable[[list[str]], int]) -> Iterator[Row]:
    """The header, which is the first line with the highest `likeness`, then each row that is not empty."""
    lines = _LINE.findall(_decode(data).replace("\ufeff", "").rstrip("\x1a"))
    candidates = [
        (likeness(_cells(line, separator)), -index, separator)
        for index, line in enumerate(lines[:_MOST_TITLE_LINES])
        for separator in _SEPARATORS
        if line.strip()
    ]
    if not candidates:
        raise Refusal(Code.BAD_FILE, "the file is empty")
    _, index, separator = max(candidates, key=lambda candidate: candidate[:2])
    return _rows(lines[-index:], separator, 1 - index)


def _decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refusal(Code.BAD_FILE, "this is a workbook or an archive: save the sheet as CSV")
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 8:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
    raise bad_line(line, "this is not text in UTF-8, UTF-16 or Windows-1252")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _rows(lines: Sequence[str], separator: str, first_line: int) -> Iterator[Row]:
    # Only a quote that is never closed can swallow the empty line added at the end.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise bad_line(line, 'a quote (") is opened and never closed')
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        raise bad_line(line, f"this cannot be read as CSV ({error})") from None

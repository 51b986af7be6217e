"""Reading a table however a spreadsheet saved it: any encoding, separator and line end, under any title."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator, Sequence

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold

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
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,3}\n|\r)|[^\r\n]+")  # a file converted twice ends its lines in CR CR LF
_LONGEST_HEADING = 100


def bad_line(line: int, cause: str) -> Refusal:
    return Refusal(Code.BAD_FILE, f"line {line}: {cause}")


def read_lines(data: bytes) -> list[str]:
    """With their line ends."""
    return _LINE.findall(decode_text(data))


def heading(cell: str) -> str:
    """A header's cell as plain words: "Card_Name:" is "card name"."""
    return " ".join(re.findall(r"[^\W_]+", fold(cell))) if 0 < len(cell.strip()) <= _LONGEST_HEADING else ""


def read_rows(lines: Sequence[str], likeness: Callable[[list[str]], int]) -> Iterator[Row]:
    """The header, which is the first line with the highest `likeness`, then each row that is not empty.

    Rows come without their empty cells at the end.
    """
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


def decode_text(data: bytes) -> str:
    """A text file in any encoding that editors and spreadsheets save."""
    if data.startswith(_WORKBOOKS):
        raise Refusal(Code.BAD_FILE, "this is a workbook or an archive: save the sheet as CSV")
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 8:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding).replace("\ufeff", "").rstrip("\x1a")
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
    raise bad_line(line, "this is not text in UTF-8, UTF-16 or Windows-1252")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return _trimmed(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
    except csv.Error:
        return []


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _rows(lines: Sequence[str], separator: str, first_line: int) -> Iterator[Row]:
    # Only a quote that is never closed can swallow the empty line added at the end.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise bad_line(line, 'a quote (") is opened and never closed')
            if _trimmed(cells):
                yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        raise bad_line(line, f"this cannot be read as CSV ({error})") from None

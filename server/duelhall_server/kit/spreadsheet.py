"""Reading a table however a spreadsheet saved it, under any title, and writing one that it opens safely."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from duelhall_server.kit.text_files import bad_file, bad_line
from duelhall_shared.text import fold

Row = tuple[int, list[str]]  # the line that it starts on, from 1, and its cells

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 200
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,3}\n|\r)|[^\r\n]+")  # a file converted twice ends its lines in CR CR LF
_LONGEST_HEADING = 100
# What a spreadsheet takes for a truth value or a date, although it begins with a letter.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTHS = "january|february|march|april|june|july|august|sept|september|october|november|december"
_NOT_TEXT = re.compile(rf"true|false|({_MONTH}|{_MONTHS})[ ./-]*\d[\d ,./-]*", re.IGNORECASE)


def split_lines(text: str) -> list[str]:
    """With their line ends."""
    return _LINE.findall(text)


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
        raise bad_file("the file is empty")
    _, index, separator = max(candidates, key=lambda candidate: candidate[:2])
    return _rows(lines[-index:], separator, 1 - index)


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


def as_text_cell(text: str) -> str:
    """With an apostrophe in front, where a spreadsheet would run it or make a number of it."""
    return text if not text or (text[0].isalpha() and not _NOT_TEXT.fullmatch(text)) else f"'{text}"


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """With the mark by which Excel knows UTF-8."""
    return "\ufeff" + csv_lines(rows)


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """Text is in quotes, so that a row's first is one cell even where the separator is taken to be ";"."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()

"""Reading a table however a spreadsheet saved it: any separator and line end, under any title."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from duelhall_server.kit.text_files import bad_file, bad_line
from duelhall_shared.text import fold

Row = tuple[int, list[str]]  # the line that it starts on, from 1, and its cells

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 200
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,3}\n|\r)|[^\r\n]+")  # a file converted twice ends its lines in CR CR LF
_LONGEST_HEADING = 100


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

"""Card lists as people write them in spreadsheets, or find them as JSON."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from duelhall_server.games.triad.card_json import json_rows
from duelhall_server.games.triad.cards import ACE, DIRECTIONS, LONGEST_TEXT, MOST_STARS, Card, Cards
from duelhall_server.games.triad.decks import shortage
from duelhall_server.kit.spreadsheet import Row, heading, read_rows, split_lines
from duelhall_server.kit.text_files import bad_file, decode_text, is_json
from duelhall_shared.errors import Refusal
from duelhall_shared.text import first_unsafe, fold, quoted

_REQUIRED = ("name", "stars", *DIRECTIONS)
# A looser heading counts only where the column has no closer one: "Card" may be a number beside "Name".
_EXACT_HEADINGS = {
    **{column: column for column in (*_REQUIRED, "type")},
    **{"up": "top", "down": "bottom", "north": "top", "east": "right", "south": "bottom", "west": "left"},
}
_EDGES = {words for words, column in _EXACT_HEADINGS.items() if column in DIRECTIONS}
_LOOSE_HEADINGS = {"card name": "name", "star": "stars", "rarity": "stars", "card type": "type"}
_LOOSEST_HEADINGS = {"card": "name", "rank": "stars", "element": "type"}
_MOST_NAMED = 10  # of the ignored columns
_NO_TYPE = ("", "-", "–", "—", "none", "null", "n/a", "#n/a", "na")
_STAR = "[★⭐*]\ufe0f?"


class CardFile(NamedTuple):
    cards: Cards
    warning: str  # names the columns that were ignored, if any


def read_card_file(data: bytes) -> CardFile:
    """Refuses the first mistake, with its place and its cause."""
    return read_card_text(decode_text(data))


def read_card_text(text: str) -> CardFile:
    if is_json(text):
        return _read_table("card", json_rows(text, _EDGES, _likeness))
    return _read_table("line", read_rows(split_lines(text), _likeness))


def _likeness(header: list[str]) -> int:
    return len(set(_REQUIRED) & _find_columns(header).keys())


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise bad_file(f"{place}: {refusal.reason}") from None


def _read_table(unit: str, rows: Iterator[Row]) -> CardFile:
    """`unit` is what the rows' numbers count."""
    number, header = next(rows, (1, [""]))
    with _at(f"{unit} {number}"):
        columns = _check_header(header)
    cards: list[Card] = []
    numbers_by_name: dict[str, int] = {}
    kinds: dict[str, str] = {}
    filled = {index for index, cell in enumerate(header) if cell.strip()}
    for number, cells in rows:
        if cells == header:  # two lists, one pasted below the other
            continue
        with _at(f"{unit} {number}"):
            if len(cells) > len(header):
                raise bad_file(
                    "more cells than the header has. Put quotes around text with a separator in it"
                )
            named = {column: cells[index] if index < len(cells) else "" for column, index in columns.items()}
            card = _read_card(named, kinds)
            if (earlier := numbers_by_name.setdefault(fold(card.name), number)) != number:
                raise bad_file(f"duplicate name: {quoted(card.name)} is already on {unit} {earlier}")
        filled.update(index for index, cell in enumerate(cells) if cell.strip())
        cards.append(card)
    if problem := shortage(cards):
        raise bad_file(f"{unit} {number}: the list ends with {problem}")
    return CardFile(tuple(cards), _ignoring(header, sorted(filled - set(columns.values()))))


def _ignoring(header: list[str], indexes: list[int]) -> str:
    if not indexes:
        return ""
    names = [
        quoted(header[at].strip()) if header[at].strip() else str(at + 1) for at in indexes[:_MOST_NAMED]
    ]
    more = f" and {len(indexes) - len(names)} more" * (len(indexes) > len(names))
    return f"ignored the column{'s' * (len(names) > 1)} {', '.join(names)}{more}"


def _find_columns(header: list[str]) -> dict[str, list[int]]:
    headings = [(index, heading(cell)) for index, cell in enumerate(header) if cell]
    columns: dict[str, list[int]] = {}
    for known in (_EXACT_HEADINGS, _LOOSE_HEADINGS, _LOOSEST_HEADINGS):
        settled = set(columns)
        for index, words in headings:
            if words in known and known[words] not in settled:
                columns.setdefault(known[words], []).append(index)
    return columns


def _check_header(header: list[str]) -> dict[str, int]:
    columns = _find_columns(header)
    if missing := [column for column in _REQUIRED if column not in columns]:
        if len(missing) == len(_REQUIRED):
            raise bad_file(f"no header was found. A row must name the columns {', '.join(_REQUIRED)}")
        raise bad_file(f"missing column{'s' * (len(missing) > 1)} in the header: {', '.join(missing)}")
    for column, indexes in columns.items():
        if len(indexes) > 1:
            both = " and ".join(quoted(header[index].strip()) for index in indexes[:2])
            raise bad_file(f"the columns {both} both give the {column}. Remove or rename one")
    return {column: indexes[0] for column, indexes in columns.items()}


def _read_card(cells: dict[str, str], kinds: dict[str, str]) -> Card:
    name, kind = _read_text("name", cells["name"]), _read_text("type", cells.get("type", ""))
    if not name:
        raise bad_file("the card has no name")

    def checked(column: str, number: int, most: int, allowed: str) -> int:
        if 1 <= number <= most:
            return number
        found = quoted(cells[column].strip()) if cells[column].strip() else "empty"
        raise bad_file(f"{column} of {quoted(name)} is {found}, but must be {allowed}")

    stars = checked("stars", _read_stars(cells["stars"]), MOST_STARS, "from 1 to 5")
    values = tuple(checked(side, _read_value(cells[side]), ACE, "from 1 to 10, or A") for side in DIRECTIONS)
    # "Beast" and "beast." are one type, in the spelling that came first.
    same_type = fold(kind).rstrip(".")
    return Card(name, stars, values, "" if same_type in _NO_TYPE else kinds.setdefault(same_type, kind))


def _read_text(column: str, cell: str) -> str:
    # Cut first, since normalising can take quadratic time. It joins at most four characters into one.
    text = unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split())[: 5 * LONGEST_TEXT])
    if unsafe := first_unsafe(text):
        raise bad_file(f"the {column} holds the character {unsafe}, which cannot be shown")
    if len(text) > LONGEST_TEXT:
        raise bad_file(f"the {column} {quoted(text)} is longer than {LONGEST_TEXT} characters")
    return text


def _read_number(text: str) -> int:
    """0 for what is no whole number."""
    try:
        number = float(text.removeprefix("'").replace(",", "."))  # an apostrophe marks a cell as text
    except ValueError:
        return 0
    return int(number) if number.is_integer() else 0


def _read_value(cell: str) -> int:
    text = fold(cell)
    return ACE if text == "a" else _read_number(text)


def _read_stars(cell: str) -> int:
    text = fold(cell)
    if re.fullmatch(f"(?:{_STAR} ?)+[☆ ]*", text):
        return len(re.findall(_STAR, text))
    if set(text) == {"☆"}:
        return len(text)
    return _read_number(re.sub(f" ?(?:{_STAR}|stars?)$", "", text))

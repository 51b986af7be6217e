"""Card lists as people write them in spreadsheets."""

import re
import unicodedata
from typing import NamedTuple

from duelhall_server.games.triad.cards import ACE, DIRECTIONS, LONGEST_TEXT, MOST_STARS, Card, Cards
from duelhall_server.games.triad.decks import shortage
from duelhall_server.kit.spreadsheet import bad_line, heading, read_lines, read_rows
from duelhall_shared.text import first_unsafe, fold, quoted

_REQUIRED = ("name", "stars", *DIRECTIONS)
# A looser heading counts only where the column has no closer one: "Card" may be a number beside "Name".
_EXACT_HEADINGS = {
    **{column: column for column in (*_REQUIRED, "type")},
    **{"up": "top", "down": "bottom", "north": "top", "east": "right", "south": "bottom", "west": "left"},
}
_LOOSE_HEADINGS = {"card name": "name", "star": "stars", "rarity": "stars", "card type": "type"}
_LOOSEST_HEADINGS = {"card": "name", "rank": "stars", "element": "type"}
_MOST_NAMED = 10  # of the ignored columns
_NO_TYPE = ("", "-", "–", "—", "none", "null", "n/a", "#n/a", "na")
_STAR = "[★⭐*]\ufe0f?"


class CardFile(NamedTuple):
    cards: Cards
    warning: str  # names the columns that were ignored, if any


def read_card_file(data: bytes) -> CardFile:
    """Refuses the first mistake, with its line and its cause."""
    rows = read_rows(read_lines(data), lambda cells: len(set(_REQUIRED) & _find_columns(cells).keys()))
    line, header = next(rows, (1, [""]))
    columns = _check_header(line, header)
    cards: list[Card] = []
    lines_by_name: dict[str, int] = {}
    kinds: dict[str, str] = {}
    filled = {index for index, cell in enumerate(header) if cell.strip()}
    for line, cells in rows:
        if cells == header:  # two lists, one pasted below the other
            continue
        if len(cells) > len(header):
            raise bad_line(
                line, "more cells than the header has. Put quotes around text with a separator in it"
            )
        filled.update(index for index, cell in enumerate(cells) if cell.strip())
        named = {column: cells[index] if index < len(cells) else "" for column, index in columns.items()}
        card = _read_card(line, named, kinds)
        earlier = lines_by_name.setdefault(fold(card.name), line)
        if earlier != line:
            raise bad_line(line, f"duplicate name: {quoted(card.name)} is already on line {earlier}")
        cards.append(card)
    if problem := shortage(cards):
        raise bad_line(line, f"the list ends with {problem}")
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


def _check_header(line: int, header: list[str]) -> dict[str, int]:
    columns = _find_columns(header)
    if missing := [column for column in _REQUIRED if column not in columns]:
        if len(missing) == len(_REQUIRED):
            raise bad_line(line, f"no header was found. A row must name the columns {', '.join(_REQUIRED)}")
        raise bad_line(line, f"missing column{'s' * (len(missing) > 1)} in the header: {', '.join(missing)}")
    for column, indexes in columns.items():
        if len(indexes) > 1:
            both = " and ".join(quoted(header[index].strip()) for index in indexes[:2])
            raise bad_line(line, f"the columns {both} both give the {column}. Remove or rename one")
    return {column: indexes[0] for column, indexes in columns.items()}


def _read_card(line: int, cells: dict[str, str], kinds: dict[str, str]) -> Card:
    name, kind = _read_text(line, "name", cells["name"]), _read_text(line, "type", cells.get("type", ""))
    if not name:
        raise bad_line(line, "the card has no name")

    def checked(column: str, number: int, most: int, allowed: str) -> int:
        if 1 <= number <= most:
            return number
        found = quoted(cells[column].strip()) if cells[column].strip() else "empty"
        raise bad_line(line, f"{column} of {quoted(name)} is {found}, but must be {allowed}")

    stars = checked("stars", _read_stars(cells["stars"]), MOST_STARS, "from 1 to 5")
    values = tuple(checked(side, _read_value(cells[side]), ACE, "from 1 to 10, or A") for side in DIRECTIONS)
    # "Beast" and "beast." are one type, in the spelling that came first.
    same_type = fold(kind).rstrip(".")
    return Card(name, stars, values, "" if same_type in _NO_TYPE else kinds.setdefault(same_type, kind))


def _read_text(line: int, column: str, cell: str) -> str:
    # Cut first, since normalising can take quadratic time. It joins at most four characters into one.
    text = unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split())[: 5 * LONGEST_TEXT])
    if unsafe := first_unsafe(text):
        raise bad_line(line, f"the {column} holds the character {unsafe}, which cannot be shown")
    if len(text) > LONGEST_TEXT:
        raise bad_line(line, f"the {column} {quoted(text)} is longer than {LONGEST_TEXT} characters")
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

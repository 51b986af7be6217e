"""A card list in JSON, as the rows that a spreadsheet would have."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from duelhall_server.kit.spreadsheet import Row, heading
from duelhall_server.kit.text_files import bad_file, read_json

_MOST_COLUMNS = 100
_DEEPEST = 4


def json_rows(text: str, edges: Collection[str], likeness: Callable[[list[str]], int]) -> Iterator[Row]:
    """The header, then each card, from the list whose first entry has the highest `likeness`."""
    lists = _lists(read_json(text), _DEEPEST)
    listed = max(lists, key=lambda one: likeness(list(_cells(one[0], edges))), default=None)
    if listed is None:
        raise bad_file('it holds no list of cards, such as [{"name": "Imp", "stars": 1, "top": 4, ...}]')
    cards = [_cells(entry, edges) for entry in listed]
    header = list({field: None for card in cards for field in card})[:_MOST_COLUMNS]
    yield 1, header
    for number, card in enumerate(cards, 1):
        yield number, [card.get(field, "") for field in header]


def _lists(value: Any, depth: int) -> Iterator[list[Any]]:
    """Each list of objects in it. An object of objects is one too, of cards by their names or numbers."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        yield value
    elif isinstance(value, dict) and value and depth:
        for inner in value.values():
            yield from _lists(inner, depth - 1)
        if all(isinstance(inner, dict) for inner in value.values()):
            yield [
                card if "name" in map(heading, card) else card | {"name": key} for key, card in value.items()
            ]


def _cells(card: Any, edges: Collection[str]) -> dict[str, str]:
    """Its fields, with the edges of the first object in it that has them."""
    cells: dict[str, str] = {}
    for field, value in card.items() if isinstance(card, dict) else ():
        if nested := _edges_in(value, edges, _DEEPEST):
            cells = nested | cells
        else:
            cells[heading(field)] = _text(value)
    return cells


def _edges_in(value: Any, edges: Collection[str], depth: int) -> dict[str, str]:
    if not (isinstance(value, dict) and depth):
        return {}
    own = {heading(field): _text(inner) for field, inner in value.items() if heading(field) in edges}
    return own or next(filter(None, (_edges_in(inner, edges, depth - 1) for inner in value.values())), {})


def _text(value: Any) -> str:
    """An object stands for its name, or for its English."""
    if isinstance(value, dict):
        value = value.get("name", value.get("en"))
    return "" if value is None or isinstance(value, dict | list) else str(value)

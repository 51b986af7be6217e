"""A card, and the JSON form that cards take in records and in `Setup.cards`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from duelhall_server.kit.text_files import convert
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, fold, quoted

ACE = 10
HAND = 5
MOST_STARS = 5
COMMON_STARS = 3  # a card with more is rare
LONGEST_TEXT = 60  # of a name or a type
DIRECTIONS = ("top", "right", "bottom", "left")

Values = tuple[int, ...]  # in the order of DIRECTIONS


class Card(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    name: str
    stars: int
    values: Values
    kind: str = ""

    @property
    def rare(self) -> bool:
        return self.stars > COMMON_STARS


Cards = tuple[Card, ...]
FACE_DOWN = Card("", 0, (0, 0, 0, 0))

_Value = Annotated[int, Meta(ge=1, le=ACE)]


class _Recorded(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]
    stars: Annotated[int, Meta(ge=1, le=MOST_STARS)]
    top: _Value
    right: _Value
    bottom: _Value
    left: _Value
    type: Annotated[str, Meta(max_length=LONGEST_TEXT)] | None = None


def with_bonus(values: Values, bonus: int) -> Values:
    return tuple(min(ACE, max(1, value + bonus)) for value in values) if bonus else values


def value_text(value: int) -> str:
    return "A" if value == ACE else str(value)


@lru_cache(maxsize=1024)
def values_text(values: Values) -> str:
    return " ".join(map(value_text, values))


def to_json(cards: Iterable[Card]) -> list[dict[str, Any]]:
    fields = ("name", "stars", *DIRECTIONS, "type")
    rows = [(card.name, card.stars, *card.values, card.kind or None) for card in cards]
    return [dict(zip(fields, row, strict=True)) for row in rows]


def from_json(listed: object, code: Code, what: str) -> Cards:
    """Refuses with `code` whatever is not a list of well-formed cards with different names."""
    if not isinstance(listed, list):
        raise Refusal(code, f"{what} must be a list of cards")
    cards: dict[str, Card] = {}
    for number, entry in enumerate(listed, 1):
        read = convert(entry, _Recorded, f"{what}, card {number}", code)
        if unsafe := first_unsafe(read.name + (read.type or "")):
            raise Refusal(code, f"{what}, card {number}: the character {unsafe} cannot be shown")
        if fold(read.name) in cards:
            raise Refusal(code, f"{what}, card {number}: the name {quoted(read.name)} is there twice")
        values = (read.top, read.right, read.bottom, read.left)
        cards[fold(read.name)] = Card(read.name, read.stars, values, read.type or "")
    return tuple(cards.values())

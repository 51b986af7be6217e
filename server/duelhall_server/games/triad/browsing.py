"""Finding cards in a list: the search, the filters and the page."""

import re
from collections import Counter
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.triad.card_list import listed_cards
from duelhall_server.games.triad.cards import MOST_STARS, Card
from duelhall_server.kit.workshop import DeckDraft, Filter
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold

CARDS_A_PAGE = 12  # rows of 3, 4 or 6
LONGEST_SEARCH = 60
_MOST_TYPES = 12  # in the filter; the search finds the others
_ANY = "any"
_BY_STARS = {_ANY: "Any"} | {str(stars): f"{stars}★" for stars in range(1, MOST_STARS + 1)}
_STARS = re.compile(r"([1-5]) ?(?:\*|★|stars?)|([*★]{1,5})")

Numbered = tuple[int, Card]  # by its place in the whole list, so that a number means one card on every page


class Browsing(Struct, frozen=True, omit_defaults=True):
    search: str = ""
    page: int = 0
    stars: str = _ANY
    type: str = _ANY  # else its place among `_types`, from 1

    def kept_in(self, draft: DeckDraft) -> DeckDraft:
        return replace(draft, browsing="" if self == Browsing() else msgspec.json.encode(self).decode())

    def filters(self, cards: str) -> tuple[Filter, ...]:
        by_stars = Filter("stars", "Stars", self.stars if self.stars in _BY_STARS else _ANY, _BY_STARS)
        types = {_ANY: "Any"} | _types(cards)
        by_type = Filter("type", "Type", self.type if self.type in types else _ANY, types)
        return (by_stars, by_type) if _types(cards) else (by_stars,)

    def pages(self, cards: str) -> list[list[Numbered]]:
        found = self.find(cards)
        return [found[start : start + CARDS_A_PAGE] for start in range(0, len(found), CARDS_A_PAGE)]

    def find(self, cards: str) -> list[Numbered]:
        search = fold(self.search)
        check_length(search)
        found = _searchable(cards)
        if stars := {int(digit or len(drawn)) for digit, drawn in _STARS.findall(search)}:
            found = [entry for entry in found if entry[1][1].stars in stars]
        if (wanted := self.filters(cards)[0].value) != _ANY:
            found = [entry for entry in found if entry[1][1].stars == int(wanted)]
        if kind := _types(cards).get(self.type):
            found = [entry for entry in found if entry[1][1].kind == kind]
        for word in sorted(set(_STARS.sub(" ", search).split()), key=len, reverse=True):
            found = [entry for entry in found if word in entry[0]]
        return [numbered for _, numbered in found]


def read_browsing(draft: DeckDraft) -> Browsing:
    try:
        browsing = msgspec.json.decode(draft.browsing or "{}", type=Browsing)
    except msgspec.DecodeError:  # it travels in an address, which anybody can change
        raise Refusal(Code.NOT_UNDERSTOOD, "There is no such page of the card list.") from None
    return browsing if len(browsing.search) <= LONGEST_SEARCH else Browsing()  # stored before the limit


def check_length(text: str, most: int = LONGEST_SEARCH) -> None:
    if len(text) > most:
        raise Refusal(Code.TOO_LONG, f"A search has at most {LONGEST_SEARCH} characters.")


@lru_cache(maxsize=8)
def _searchable(cards: str) -> list[tuple[str, Numbered]]:
    """Each card with its folded words."""
    return [(fold(f"{card.name} {card.kind}"), (n, card)) for n, card in enumerate(listed_cards(cards), 1)]


@lru_cache(maxsize=8)
def _types(cards: str) -> dict[str, str]:
    commonest = Counter(card.kind for card in listed_cards(cards) if card.kind).most_common(_MOST_TYPES)
    return {str(number): kind for number, (kind, _) in enumerate(sorted(commonest), 1)}

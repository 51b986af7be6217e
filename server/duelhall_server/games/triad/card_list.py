"""A table's card list and a player's deck, between the texts that are stored and the cards themselves."""

from collections.abc import Iterable
from functools import cache, lru_cache

import msgspec

from duelhall_server.games.triad.card_file import read_card_file, read_card_text
from duelhall_server.games.triad.cards import Card, Cards, from_json, to_json
from duelhall_server.games.triad.decks import fault, shortage
from duelhall_server.games.triad.own_cards import OWN_LIST
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted


@cache
def own_cards() -> Cards:
    return read_card_text(OWN_LIST).cards


@lru_cache(maxsize=4)
def list_text(data: bytes | None) -> str:
    return msgspec.json.encode(to_json(own_cards() if data is None else read_card_file(data).cards)).decode()


@lru_cache(maxsize=8)
def listed_cards(text: str) -> Cards:
    """The cards of `Setup.cards`, which may come from a record that somebody edited."""
    if not text:
        return own_cards()
    cards = from_json(msgspec.json.decode(text), Code.BAD_FILE, "the card list")
    if problem := shortage(cards):
        raise Refusal(Code.BAD_FILE, f"the card list has {problem}")
    return cards


@lru_cache(maxsize=8)
def cards_by_name(text: str) -> dict[str, Card]:
    return {fold(card.name): card for card in listed_cards(text)}


def deck_text(deck: Iterable[Card]) -> str:
    """What is stored with a player: the names of their deck's cards, one on each line."""
    return "\n".join(card.name for card in deck)


@lru_cache(maxsize=256)
def read_deck(text: str, cards: str, deck_rule: str) -> tuple[Cards, str]:
    """Those of its cards that the list has, and why the deck cannot be played, if so."""
    by_name, names = cards_by_name(cards), text.splitlines()
    deck = tuple(by_name[fold(name)] for name in names if fold(name) in by_name)
    if missing := [name for name in names if fold(name) not in by_name]:
        return deck, f"{quoted(missing[0])} is not in this card list"
    return deck, fault(deck, deck_rule)

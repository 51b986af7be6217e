"""A table's card list, between a host's file, the text that a table stores, and the cards themselves."""

from functools import cache, lru_cache

import msgspec

from duelhall_server.games.triad.card_file import read_card_file, read_card_text
from duelhall_server.games.triad.cards import Card, Cards, from_json, to_json
from duelhall_server.games.triad.decks import shortage
from duelhall_server.games.triad.own_cards import OWN_LIST
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold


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

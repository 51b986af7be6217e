"""The text that is stored with a player: the names of their deck's cards, one on each line."""

from collections.abc import Iterable

from duelhall_server.games.triad.card_list import cards_by_name
from duelhall_server.games.triad.cards import Card, Cards
from duelhall_server.games.triad.decks import fault
from duelhall_shared.text import fold, quoted


def deck_text(deck: Iterable[Card]) -> str:
    return "\n".join(card.name for card in deck)


def read_deck(text: str, cards: str, deck_rule: str) -> tuple[Cards, str]:
    """Those of its cards that the list has, and why the deck cannot be played, if so."""
    by_name, names = cards_by_name(cards), text.splitlines()
    deck = tuple(by_name[fold(name)] for name in names if fold(name) in by_name)
    if missing := [name for name in names if fold(name) not in by_name]:
        return deck, f"{quoted(missing[0])} is not in this card list"
    return deck, fault(deck, deck_rule)

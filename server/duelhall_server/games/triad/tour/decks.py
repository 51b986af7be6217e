"""The tour's decks, cut from any card list by rank."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from duelhall_server.games.triad.card_list import listed_cards
from duelhall_server.games.triad.cards import HAND, Card, Cards
from duelhall_server.games.triad.decks import strength

_KIN_AMONG = 25  # the cards of about the right rank among which a deck of one type is sought


@lru_cache(maxsize=4)
def _ranked(cards: str) -> tuple[Cards, Cards]:
    """The common cards and the rare ones, each from the weakest."""
    ranked = sorted(listed_cards(cards), key=lambda card: (strength(card, False), card.name))
    return tuple(card for card in ranked if not card.rare), tuple(card for card in ranked if card.rare)


def starting_deck(cards: str) -> Cards:
    common, rare = _ranked(cards)
    return (common[:HAND] + rare[:1])[:HAND]


def _window(ranked: Cards, rank: float, count: int) -> Cards:
    start = round(rank * max(0, len(ranked) - count))
    return ranked[start : start + count]


def opponents_deck(cards: str, rank: float, rare_rank: float | None, one_type: bool) -> Cards:
    """Ranks go from 0, the weakest that a player does not start with, to 1. A short list is shared."""
    common, rare = _ranked(cards)
    star = () if rare_rank is None and len(common) >= HAND else _window(rare, rare_rank or 0, 1)
    count = HAND - len(star)
    common = common[max(0, min(HAND, len(common) - count)) :]
    if not one_type:
        return _window(common, rank, count) + star
    near = _window(common, rank, _KIN_AMONG)
    kinds = Counter(card.kind for card in near if card.kind)
    return tuple(sorted(near, key=lambda card: (-kinds[card.kind], card.kind))[:count]) + star


def best_deck(owned: Iterable[Card], reverse: bool) -> Cards:
    ranked = sorted(owned, key=lambda card: (-strength(card, reverse), card.name))
    star = next((card for card in ranked if card.rare), None)
    return tuple(card for card in ranked if not card.rare or card is star)[:HAND]

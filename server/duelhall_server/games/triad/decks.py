"""Which decks are legal, and how the server makes one."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from duelhall_server.games.triad.cards import ACE, COMMON_STARS, HAND, MOST_STARS, Card, Cards
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.levels import Level
from duelhall_shared.text import counted, fold

DECK_RULES = {
    "standard": "At most one card above three stars",
    "ffxiv": "Two cards above three stars, at most one with five",
}
# Where a bot's deck comes from, in the list ranked from the weakest card (0) to the strongest (1).
_BOT_RANKS: dict[Level, tuple[float, float]] = {
    "beginner": (0.0, 0.3),
    "amateur": (0.3, 0.6),
    "pro": (0.55, 0.85),
    "hacker": (0.75, 0.95),
    "legend": (0.9, 1.0),
}


def most_rare(deck_rule: str) -> int:
    return 2 if deck_rule == "ffxiv" else 1


def shortage(cards: Sequence[Card]) -> str:
    """Why no deck can be made from a list, if so."""
    if len(cards) < HAND:
        return f"too few cards for a deck: {len(cards)}, and a deck needs {HAND}"
    common = sum(not card.rare for card in cards)
    if common < HAND - 1:
        return f"too few cards of three stars or fewer: {common}, and a deck needs {HAND - 1}"
    return ""


def clash(deck: Sequence[Card], deck_rule: str) -> str:
    """Why these cards cannot be in one deck, if so. The deck need not be full."""
    names = Counter(fold(card.name) for card in deck)
    if twice := [card.name for card in deck if names[fold(card.name)] > 1]:
        return f"a deck may hold {twice[0]} only once"
    rare = [card for card in deck if card.rare]
    if len(rare) > most_rare(deck_rule):
        allowed = "two cards" if deck_rule == "ffxiv" else "one card"
        return f"only {allowed} may have more than three stars, and {_listed(rare)} do"
    top = [card for card in deck if card.stars == MOST_STARS]
    return f"only one card may have five stars, and {_listed(top)} do" if len(top) > 1 else ""


def fault(deck: Sequence[Card], deck_rule: str) -> str:
    """Why a deck cannot be played, if so."""
    if len(deck) != HAND:
        return f"it has {counted(len(deck), 'card')} and needs {HAND}"
    return clash(deck, deck_rule)


def _listed(cards: Sequence[Card]) -> str:
    return ", ".join(card.name for card in cards[:-1]) + f" and {cards[-1].name}"


def random_sources(cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """What a random deck draws from: the 3-star and the 5-star cards, or the nearest that the list has."""
    rare = [card for card in cards if card.stars == MOST_STARS] or [card for card in cards if card.rare]
    common: list[Card] = []
    for stars in range(COMMON_STARS, 0, -1):
        if len(common) < HAND - bool(rare):
            common += [card for card in cards if card.stars == stars]
    return common, rare


_kept_sources = lru_cache(maxsize=8)(random_sources)


def random_deck(cards: Cards, chance: Chance, label: str) -> Cards:
    common, rare = _kept_sources(cards)
    deck = chance.sample(label, common, HAND - bool(rare)) + chance.sample(label, rare, bool(rare))
    return tuple(chance.shuffled(label, deck))  # or the slot would give the rare card away


def strength(card: Card, reverse: bool) -> int:
    """Squares, because two high sides hold a corner better than four middling ones."""
    return sum((ACE + 1 - value if reverse else value) ** 2 for value in card.values)


def bot_deck(cards: Cards, level: Level, deck_rule: str, reverse: bool, chance: Chance, label: str) -> Cards:
    """A bot's answer to a built deck: the higher its level, the stronger."""
    power = partial(strength, reverse=reverse)

    def draw(among: list[Card], count: int) -> list[Card]:
        count = min(count, len(among))
        low, high = (round(rank * len(among)) for rank in _BOT_RANKS[level])
        low = min(low, len(among) - count)
        return chance.sample(label, sorted(among, key=power)[low : max(high, low + count)], count)

    offered = draw([card for card in cards if not card.rare], HAND)
    offered += draw([card for card in cards if card.rare], 1)
    if most_rare(deck_rule) > 1:
        offered += draw([card for card in cards if card.stars == 4 and card not in offered], 1)
    return tuple(chance.shuffled(label, sorted(offered, key=power)[-HAND:]))

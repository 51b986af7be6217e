"""The cards that a hidden one could be, packed small because the state is logged after every move."""

from functools import lru_cache

from duelhall_server.games.triad.card_list import listed_cards, own_cards
from duelhall_server.games.triad.cards import Card, Cards

# For each type, its cards without their names: five hexadecimal digits each, the stars and the sides.
# The list that Duel ships with packs to nothing.
Pool = tuple[tuple[str, str], ...]

_MOST_CARDS = 600  # of a longer list, an even spread is kept
_DIGITS = 5


@lru_cache(maxsize=8)
def pack(card_list: str) -> Pool:
    cards = listed_cards(card_list)
    if cards == own_cards():
        return ()
    if len(cards) > _MOST_CARDS:
        ranked = sorted(cards, key=lambda card: card.stars)
        spread = (ranked[index * len(ranked) // _MOST_CARDS] for index in range(1, _MOST_CARDS))
        cards = (*ranked[:4], *spread)  # the first four, so that a deck can still be made
    digits: dict[str, str] = {}
    for card in cards:
        digits[card.kind] = digits.get(card.kind, "") + "".join(f"{n:x}" for n in (card.stars, *card.values))
    return tuple(digits.items())


@lru_cache(maxsize=8)
def unpack(pool: Pool) -> Cards:
    cards = []
    for kind, digits in pool:
        for start in range(0, len(digits), _DIGITS):
            stars, *values = (int(digit, 16) for digit in digits[start : start + _DIGITS])
            cards.append(Card("", stars, tuple(values), kind))
    return tuple(cards) or own_cards()

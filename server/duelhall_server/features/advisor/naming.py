"""Finding a card by a few letters of its name, or by its four numbers."""

import re
from functools import lru_cache

from duelhall_server.games.triad.browsing import check_length
from duelhall_server.games.triad.card_list import listed_cards
from duelhall_server.games.triad.cards import ACE, COMMON_STARS, Card, Cards, values_text
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

_VALUE = r"(10|[1-9a])"
_NUMBERS = re.compile(r"[ ,;/.-]*".join([_VALUE] * 4) + r"(?: ([^,;]+))?")  # and perhaps a type
_MOST_NAMED = 5


def _letters(text: str) -> str:
    """Y'shtola is found as yshtola."""
    return re.sub(r"[^\w ]", "", fold(text).replace("-", " "))


@lru_cache(maxsize=8)
def _names(cards: str) -> list[tuple[str, Card]]:
    return sorted(((_letters(card.name), card) for card in listed_cards(cards)), key=lambda one: len(one[0]))


def _by_numbers(found: re.Match[str], cards: str) -> Cards:
    """A card that the list lacks is named by its numbers."""
    values, typed = tuple(ACE if text == "a" else int(text) for text in found.groups()[:4]), found[5] or ""
    kinds = (card.kind for card in listed_cards(cards) if typed and fold(card.kind).startswith(typed))
    kind = next(kinds, typed.title())
    listed = tuple(card for card in listed_cards(cards) if card.values == values and kind in ("", card.kind))
    return listed or (Card(values_text(values), COMMON_STARS, values, kind),)


def _ranked(text: str, cards: str) -> list[Cards]:
    """Those that fit, from the closest kind of fit to the loosest."""
    check_length(text)
    if found := _NUMBERS.fullmatch(fold(text)):
        return [_by_numbers(found, cards)]
    wanted = " ".join(_letters(text).split())
    fitting = [one for one in _names(cards) if wanted and all(word in one[0] for word in wanted.split())]
    tiers: list[list[Card]] = [[], [], [], []]
    for name, card in fitting:
        starts_words = all(f" {word}" in f" {name}" for word in wanted.split())
        tiers[(name == wanted, name.startswith(wanted), starts_words, True).index(True)].append(card)
    return [tuple(tier) for tier in tiers if tier]


def search(text: str, cards: str, likely: Cards = ()) -> Cards:
    """The `likely` ones that fit come first."""
    found = [card for tier in _ranked(text, cards) for card in tier]
    return tuple(sorted(found, key=lambda card: card not in likely))


def the_card(text: str, cards: str, likely: Cards = ()) -> Card:
    """Refuses where that would be a guess."""
    closest = next(iter(_ranked(text, cards)), ())
    expected = [card for card in search(text, cards) if card in likely]
    expected = expected or [
        card for card in likely if _letters(text) in _letters(card.name)
    ]  # of another list
    is_whole = bool(closest) and _letters(closest[0].name) == _letters(text)
    found = closest if is_whole or not expected else expected
    if len({(card.values, card.kind) for card in found}) == 1:
        return found[0]
    if not found:
        reason = f"No card is called {quoted(text)}. Give its numbers, clockwise from the top, like 4 2 A 3."
        raise Refusal(Code.NOT_UNDERSTOOD, reason)
    names = ", ".join(card.name for card in found[:_MOST_NAMED]) + ", …" * (len(found) > _MOST_NAMED)
    raise Refusal(Code.NOT_UNDERSTOOD, f"{quoted(text)} could be {names}. Type more of it.")


def the_cards(text: str, cards: str) -> Cards:
    """Several, with commas between them."""
    several = [text] if _NUMBERS.fullmatch(fold(text)) else re.split(r"[,;]", text)
    return tuple(the_card(one.strip(), cards) for one in several if one.strip())

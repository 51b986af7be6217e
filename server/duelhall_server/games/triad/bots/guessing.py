"""Filling in face-down cards with ones that they could be."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from duelhall_server.games.triad.cards import COMMON_STARS, FACE_DOWN, MOST_STARS, Card
from duelhall_server.games.triad.decks import most_rare, random_sources
from duelhall_server.games.triad.pool import unpack
from duelhall_server.games.triad.state import State


def guesses(seen: State, random: Random) -> Iterator[State]:
    """Endless deals that agree with what one player sees."""
    hidden = [number for number, card in enumerate(seen.cards) if card == FACE_DOWN]
    sources = _sources(seen, hidden) if hidden else []
    while True:
        drawn = []
        for among, count in sources:
            drawn += random.sample(among, count) if count <= len(among) else random.choices(among, k=count)
        random.shuffle(drawn)
        guessed = dict(zip(hidden, drawn, strict=True))
        yield replace(seen, cards=tuple(guessed.get(number, card) for number, card in enumerate(seen.cards)))


def _sources(seen: State, hidden: list[int]) -> list[tuple[list[Card], int]]:
    """Lists to draw from, and how many from each.

    Nobody is told whether the opponent built a deck, so it is taken for a random one until a card shows
    that it is not. A built deck is expected to hold as many rare cards as it may.
    """
    pool, origin = unpack(seen.pool), seen.origins[hidden[0]]
    known = [
        card
        for card, source in zip(seen.cards, seen.origins, strict=True)
        if source == origin and card != FACE_DOWN
    ]
    known_rare = [card for card in known if card.rare]
    common, rare = random_sources(pool)
    rare_sources = [] if known_rare or not rare else [rare]
    if len(known_rare) > 1 or not {card.stars for card in known} <= {card.stars for card in common + rare}:
        fewest = min(card.stars for card in known + common)
        common = [card for card in pool if fewest <= card.stars <= COMMON_STARS]
        if most_rare(seen.deck_rule) > max(1, len(known_rare)):
            four = [card for card in pool if card.stars == MOST_STARS - 1]
            has_five = any(card.stars == MOST_STARS for card in known)
            rare_sources.append(rare if known_rare and not has_five else four)
    rare_sources = [among for among in rare_sources if among][: len(hidden)]
    counted = [*((among, 1) for among in rare_sources), (common, len(hidden) - len(rare_sources))]
    shown = {(card.stars, card.values, card.kind) for card in known}
    return [
        ([card for card in among if (card.stars, card.values, card.kind) not in shown] or among, count)
        for among, count in counted
    ]

"""The tour of `triad`, whose decks are cut from any card list by rank."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

import msgspec

from duelhall_server.games.triad.card_list import cards_by_name, listed_cards, read_deck
from duelhall_server.games.triad.cards import HAND, Card, Cards, to_json
from duelhall_server.games.triad.decks import strength
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.games.triad.scene import draw_card
from duelhall_server.games.triad.tour.stops import OCCASIONS, STOPS, Stop
from duelhall_server.games.triad.workshop import DeckWorkshop
from duelhall_server.kit.levels import Character
from duelhall_server.kit.tours import Names, Opponent, Tour
from duelhall_server.kit.workshop import DeckDraft
from duelhall_shared import scene
from duelhall_shared.text import fold

DECK_RULE = "standard"
_KIN_AMONG = 25  # the cards of about the right rank among which a deck of one type is sought
_STOPS = {stop.id: stop for stop in STOPS}


def _opponent(stop: Stop) -> Opponent:
    said = dict(zip(OCCASIONS, stop.lines, strict=True))
    said |= {"rematch": said["greeting"], "prank": said["chat"], "no_draw": "We play it out, {name}."}
    known = {rule for earlier in STOPS[: STOPS.index(stop)] for rule in earlier.rules}
    new = [f"New here, {rule_title(rule)}: {RULES[rule]}." for rule in stop.rules if rule not in known]
    return Opponent(
        id=stop.id,
        region=stop.region,
        character=Character((stop.name,), stop.blurb, {occasion: (line,) for occasion, line in said.items()}),
        portrait=stop.portrait,
        strength=stop.strength,
        options={"rules": list(stop.rules), "deck_rule": DECK_RULE},
        rules=", ".join(map(rule_title, stop.rules)) or "No special rules",
        lesson=new[0] if new else "New here: both hands lie face down.",
    )


class TourWorkshop(DeckWorkshop):
    """Where free play would deal a random deck, the tour picks the best."""

    label = "Your tour deck"

    def status(self, draft: DeckDraft) -> str:
        if not draft.deck:
            return "Your best cards are picked for each opponent. Or choose five yourself."
        if problem := read_deck(draft.deck, draft.cards, DECK_RULE)[1]:
            return f"Your best cards are picked for now: {problem}."
        return "You play these on the tour. Empty the deck to have your best ones picked."


@lru_cache(maxsize=4)
def _ranked(cards: str) -> tuple[Cards, Cards]:
    """The common cards and the rare ones, each from the weakest."""
    ranked = sorted(listed_cards(cards), key=lambda card: (strength(card, False), card.name))
    return tuple(card for card in ranked if not card.rare), tuple(card for card in ranked if card.rare)


def _window(ranked: Cards, rank: float, count: int) -> Cards:
    start = round(rank * max(0, len(ranked) - count))
    return ranked[start : start + count]


def _names(cards: Iterable[Card]) -> Names:
    return tuple(card.name for card in cards)


def _named(cards: str, names: Iterable[str]) -> Cards:
    by_name = cards_by_name(cards)
    return tuple(by_name[fold(name)] for name in names)


class TriadTour(Tour):
    title = "The tour"
    blurb = "Start with five weak cards, and win better ones."
    opponents = tuple(map(_opponent, STOPS))
    workshop = TourWorkshop()

    def starting_cards(self, cards: str) -> Names:
        common, rare = _ranked(cards)
        return _names(common[:HAND] + rare[:1])[:HAND]

    def deck_of(self, cards: str, opponent: Opponent) -> Names:
        """Ranks go from 0, the weakest that a player does not start with, to 1. A short list is shared."""
        stop = _STOPS[opponent.id]
        rank, rare_rank = stop.ranks
        common, rare = _ranked(cards)
        star = () if rare_rank is None and len(common) >= HAND else _window(rare, rare_rank or 0, 1)
        count = HAND - len(star)
        common = common[max(0, min(HAND, len(common) - count)) :]
        if "ascension" not in stop.rules:
            return _names(_window(common, rank, count) + star)
        near = _window(common, rank, _KIN_AMONG)
        kinds = Counter(card.kind for card in near if card.kind)
        return _names(sorted(near, key=lambda card: (-kinds[card.kind], card.kind))[:count]) + _names(star)

    def own_deck(self, cards: str, owned: Collection[str], built: str, opponent: Opponent) -> Names:
        deck, problem = read_deck(built, cards, DECK_RULE)
        if problem or not all(card.name in owned for card in deck):
            reverse = "reverse" in opponent.options["rules"]
            ranked = sorted(_named(cards, owned), key=lambda card: (-strength(card, reverse), card.name))
            star = next((card for card in ranked if card.rare), None)
            deck = tuple(card for card in ranked if not card.rare or card is star)[:HAND]
        return _names(deck)

    def deck_text(self, names: Names) -> str:
        return "\n".join(names)

    def listed_name(self, cards: str, name: str) -> str:
        card = cards_by_name(cards).get(fold(name))
        return card.name if card else ""

    def picture(self, cards: str, name: str) -> scene.Card:
        card = cards_by_name(cards)[fold(name)]
        return draw_card(card)

    def only(self, cards: str, owned: Collection[str]) -> str:
        ordered = sorted(_named(cards, owned), key=lambda card: (-card.stars, card.name))
        return msgspec.json.encode(to_json(ordered)).decode()


TOUR = TriadTour()

"""The tour of `triad`."""

from collections.abc import Collection, Iterable

import msgspec

from duelhall_server.games.triad.card_list import cards_by_name
from duelhall_server.games.triad.cards import Card, Cards, to_json
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.games.triad.saved_deck import read_deck
from duelhall_server.games.triad.scene import draw_card
from duelhall_server.games.triad.tour.decks import best_deck, opponents_deck, starting_deck
from duelhall_server.games.triad.tour.stops import STOPS, Stop
from duelhall_server.games.triad.workshop import DeckWorkshop
from duelhall_server.kit.levels import Character
from duelhall_server.kit.tours import Names, Opponent, Tour
from duelhall_server.kit.workshop import DeckDraft
from duelhall_shared import scene
from duelhall_shared.text import fold

DECK_RULE = "standard"
_STOPS = {stop.id: stop for stop in STOPS}


def _opponent(stop: Stop) -> Opponent:
    greeting, win, loss, draw, remark, chat = stop.lines
    known = {rule for earlier in STOPS[: STOPS.index(stop)] for rule in earlier.rules}
    new = [f"New here, {rule_title(rule)}: {RULES[rule]}." for rule in stop.rules if rule not in known]
    character = Character(
        (stop.name,),
        stop.blurb,
        {
            "greeting": (greeting,),
            "rematch": (greeting,),
            "win": (win,),
            "loss": (loss,),
            "draw": (draw,),
            "remark": (remark,),
            "chat": (chat,),
            "prank": (chat,),
            "no_draw": ("We play it out, {name}.",),
        },
    )
    return Opponent(
        id=stop.id,
        region=stop.region,
        character=character,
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
        return _names(starting_deck(cards))

    def deck_of(self, cards: str, opponent: Opponent) -> Names:
        stop = _STOPS[opponent.id]
        return _names(opponents_deck(cards, *stop.ranks, one_type="ascension" in stop.rules))

    def own_deck(self, cards: str, owned: Collection[str], built: str, opponent: Opponent) -> Names:
        deck, problem = read_deck(built, cards, DECK_RULE)
        if problem or not all(card.name in owned for card in deck):
            deck = best_deck(_named(cards, owned), "reverse" in opponent.options["rules"])
        return _names(deck)

    def deck_text(self, names: Names) -> str:
        return "\n".join(names)

    def listed_name(self, cards: str, name: str) -> str:
        card = cards_by_name(cards).get(fold(name))
        return card.name if card else ""

    def picture(self, cards: str, name: str) -> scene.Card:
        card = cards_by_name(cards)[fold(name)]
        return draw_card(card, card.values)

    def only(self, cards: str, owned: Collection[str]) -> str:
        ordered = sorted(_named(cards, owned), key=lambda card: (-card.stars, card.name))
        return msgspec.json.encode(to_json(ordered)).decode()


TOUR = TriadTour()

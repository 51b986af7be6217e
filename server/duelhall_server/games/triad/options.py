"""The options of `triad`: the special rules, the deck rule, and decks given outright."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec

from duelhall_server.games.triad.cards import Cards, from_json, to_json
from duelhall_server.games.triad.decks import DECK_RULES
from duelhall_server.kit.options import OneOf, Option, Options, SomeOf
from duelhall_server.kit.sides import SIDES
from duelhall_shared.errors import Code
from duelhall_shared.scene import Side

RULES = {
    "all_open": "Both hands lie face up",
    "three_open": "Three cards of each hand lie face up",
    "order": "Play your cards from first to last",
    "chaos": "Chance picks the card that you must play",
    "same": "Match two neighbours' sides to take them",
    "plus": "Make one sum with two neighbours to take them",
    "reverse": "The lower side wins",
    "fallen_ace": "A placed 1 takes an A",
    "ascension": "Cards gain 1 per card of their type in play",
    "descension": "Cards lose 1 per card of their type in play",
    "swap": "One card of each hand changes owner first",
    "sudden_death": "A draw is played again, up to five rounds",
    "roulette": "Chance adds one more rule",
    "ouroboros": "Beating a card of your own scores a point",
}
EXCLUSIVE = (("all_open", "three_open"), ("order", "chaos"), ("ascension", "descension"))


@dataclass(frozen=True)
class GivenDecks(Option):
    def parse(self, value: object) -> dict[str, Any]:
        try:
            decks = msgspec.json.decode(value) if isinstance(value, str) else value
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise self.refuse(value) from None
        if not isinstance(decks, dict) or not {str(side).upper() for side in decks} <= set(SIDES):
            raise self.refuse(value)
        return {side.upper(): to_json(_given(side.upper(), deck)) for side, deck in decks.items()}

    def allowed(self) -> str:
        return 'JSON like {"X": [five cards], "O": [five cards]}'


def rule_title(rule: str) -> str:
    return rule.replace("_", " ").title()


OPTIONS = (
    SomeOf(
        "rules",
        "Twists on how cards are shown, played and taken.",
        [],
        RULES,
        label="Special rules",
        presets={rule: rule_title(rule) for rule in RULES},
    ),
    OneOf(
        "deck_rule",
        "How many cards above three stars a deck may hold.",
        "standard",
        DECK_RULES,
        label="Rare cards in a deck",
        presets={"standard": "One", "ffxiv": "Two"},
    ),
)
OFFLINE_OPTIONS = (GivenDecks("decks", "The cards of each side", None),)


def conflict(rules: Collection[str]) -> tuple[str, str] | None:
    return next((pair for pair in EXCLUSIVE if pair[0] in rules and pair[1] in rules), None)


def addable(rules: Collection[str]) -> list[str]:
    return [rule for rule in RULES if rule not in rules and not conflict([*rules, rule])]


def given_deck(options: Options, side: Side) -> Cards | None:
    decks = options.get("decks") or {}
    return _given(side, decks[side]) if side in decks else None


def _given(side: str, deck: object) -> Cards:
    return from_json(deck, Code.BAD_OPTION, f"The deck of {side}")

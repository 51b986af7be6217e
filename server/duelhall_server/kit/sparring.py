"""Strengths between the rungs, and how the sparring partner's follows a player.

A strength is a number from 1 (Beginner) to 5 (Legend). Between two rungs each move is left to one of the
two, so every `Brain` has all strengths without knowing of them.
"""

from random import Random
from typing import Final, Literal

from msgspec import Struct

from duelhall_server.kit.levels import LEVELS, Level, find_level
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

SPARRING: Final = "sparring"
BotName = Level | Literal["sparring"]
WEAKEST, STRONGEST = 1.0, float(len(LEVELS))
FIRST_STEP, SHRINKING, LEAST_STEP = 0.6, 0.87, 0.1
FADING = 1.4


class Pace(Struct, frozen=True):
    """Where the partner stands against one player in one game."""

    strength: float = 2.0
    games: int = 0

    def after(self, score: float) -> "Pace":
        """`score` is the player's: 1, 0.5 or 0. Long steps find their strength, and short ones follow it."""
        step = max(LEAST_STEP, FIRST_STEP * SHRINKING**self.games)
        strength = round(self.strength + step * (2 * score - 1), 1)
        return Pace(min(STRONGEST, max(WEAKEST, strength)), self.games + 1)


def level_for_move(strength: float, random: Random) -> Level:
    """One weak move can lose a game, so the last few of them fade out slowly."""
    lower, past = divmod(strength - WEAKEST, 1)
    return LEVELS[int(lower) + int(random.random() >= (1 - past) ** FADING)]


def nearest_level(strength: float) -> Level:
    return LEVELS[int(strength - WEAKEST + 0.5)]


def find_bot(text: str) -> BotName:
    if fold(text) == SPARRING:
        return SPARRING
    try:
        return find_level(text)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.reason} Or {SPARRING}, which follows you.") from None


def read_strength(text: str) -> float:
    try:
        if WEAKEST <= (strength := float(text.replace(",", "."))) <= STRONGEST:
            return strength
    except ValueError:
        pass
    reason = f"A strength is a number from 1 (beginner) to 5 (legend), like 2.5, not {quoted(text)}."
    raise Refusal(Code.UNKNOWN_LEVEL, reason)

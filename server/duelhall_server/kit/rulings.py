"""Rulings: what the referee decides whatever the game, and the codes for how a game ends.

A game's action is its own text, and a ruling is never text, so no spelling of one passes for the other.
"""

from enum import Enum


class Ruling(Enum):
    """Each value is the ruling's spelling in a record."""

    PASS = "pass"
    TIME_UP = "time-up"
    RESIGN = "resign"
    AGREE_DRAW = "draw"
    OUT_OF_TIME = "out-of-time"
    ABANDON = "abandon"
    FORFEIT = "/forfeit"  # as by an illegal move. No game's action starts with "/"
    ABORT = "abort"
    HACK = "hack"
    FORCE_WIN = "/jegagnesijeveux"
    FORCE_DRAW = "/matchnul"
    EXCHANGE = "/inverser"
    # In a puzzle or a lesson: that side reached its goal, or went wrong.
    SOLVED = "solved"
    MISSED = "missed"


Action = str  # spelled as in `Game.legal`
Move = Action | Ruling
POWERS = (Ruling.FORCE_WIN, Ruling.FORCE_DRAW, Ruling.EXCHANGE)


class Ending(Enum):
    """Why a game ended. Logic reads this, and people read `Result.reason`."""

    RULES = "rules"
    PASSES = "passes"
    TOO_LONG = "too-long"
    RESIGNATION = "resignation"
    TIME = "time"
    ABANDONMENT = "abandonment"
    FORFEIT = "forfeit"
    AGREEMENT = "agreement"
    ABORTED = "aborted"
    HACK = "hack"
    POWER = "power"
    # In a puzzle or a lesson: that side reached its goal, or went wrong.
    SOLVED = "solved"
    MISSED = "missed"


def is_turn(move: Move) -> bool:
    """Whether the player took their turn with it, which a resignation or a timeout does not."""
    return not isinstance(move, Ruling) or move is Ruling.PASS


def spell(move: Move) -> str:
    return move.value if isinstance(move, Ruling) else move

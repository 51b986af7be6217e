"""The five rungs of the ladder, and what the character on each is made of."""

from typing import Literal, get_args

from msgspec import Struct

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

Level = Literal["beginner", "amateur", "pro", "hacker", "legend"]
LEVELS: tuple[Level, ...] = get_args(Level)
# How often the bot gets X. Part of the fairness recipe, so it never changes.
TOSS_PERCENT: dict[Level, int] = {"beginner": 30, "amateur": 40, "pro": 50, "hacker": 65, "legend": 80}

Occasion = Literal[
    "greeting", "rematch", "win", "loss", "draw", "chat", "remark", "no_draw", "no_cheats", "prank"
]


class Character(Struct, frozen=True):
    names: tuple[str, ...]
    blurb: str
    lines: dict[Occasion, tuple[str, ...]]


class Persona(Struct, frozen=True):
    """A bot that is on no rung: the sparring partner, or an opponent of a tour."""

    id: str
    strength: float  # as in `kit.sparring`


def find_level(text: str) -> Level:
    for level in LEVELS:
        if level == fold(text):
            return level
    raise Refusal(Code.UNKNOWN_LEVEL, f"There is no level {quoted(text)}. The levels: {', '.join(LEVELS)}.")


def level_above(level: Level) -> Level | None:
    return None if level == LEVELS[-1] else LEVELS[LEVELS.index(level) + 1]

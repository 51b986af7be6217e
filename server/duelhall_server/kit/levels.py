"""The five rungs of the ladder."""

from typing import Literal, get_args

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

Level = Literal["beginner", "amateur", "pro", "hacker", "legend"]
LEVELS: tuple[Level, ...] = get_args(Level)


def find_level(text: str) -> Level:
    for level in LEVELS:
        if level == fold(text):
            return level
    raise Refusal(Code.UNKNOWN_LEVEL, f"There is no level {quoted(text)}. The levels: {', '.join(LEVELS)}.")

"""What a game may say of the ladder, in its `ladder` module: `STYLES`, and `UNBEATABLE`."""

from collections.abc import Mapping
from typing import Any

from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import LEVELS, Level
from duelhall_server.kit.optional_modules import optional_module

_ANY_GAME: dict[Level, str] = {
    "beginner": "Clément hardly looks before he moves.",
    "amateur": "Yacine takes one look, and trusts his gut.",
    "pro": "Kates and Douglas weigh each move in turn.",
    "hacker": "The Hacker looks far ahead.",
    "legend": "The GOAT thinks longest of all.",
}


def styles_of(game: Game[Any]) -> Mapping[Level, str]:
    """How each level's character plays this game, in at most 48 characters."""
    return _ANY_GAME | getattr(optional_module(game, "ladder"), "STYLES", {})


def clears(game: Game[Any], level: Level, wins: int, draws: int) -> bool:
    """A draw will do against a level that the game calls `UNBEATABLE`."""
    return bool(wins or (draws and level in getattr(optional_module(game, "ladder"), "UNBEATABLE", ())))


def level_above(level: Level) -> Level | None:
    return None if level == LEVELS[-1] else LEVELS[LEVELS.index(level) + 1]

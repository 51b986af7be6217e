"""The games. Each is a folder whose `game` module has `GAME`, and whose `bots` module has `BRAIN`."""

from functools import cache
from importlib import import_module
from typing import Any

from duelhall_server.kit.brain import Brain
from duelhall_server.kit.game import Game
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

GAME_NAMES = ("classic", "party", "gomoku", "tactics", "triad")


@cache
def load_game(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"duelhall_server.games.{name}.game").GAME
    return game


@cache
def load_brain(name: str) -> Brain[Any]:
    brain: Brain[Any] = import_module(f"duelhall_server.games.{name}.bots").BRAIN
    return brain


def find_game(text: str) -> Game[Any]:
    """By its name or its title, as a person typed it."""
    wanted = fold(text)
    if wanted in GAME_NAMES:
        return load_game(wanted)
    for name in GAME_NAMES:
        if fold(load_game(name).title) == wanted:
            return load_game(name)
    raise Refusal(Code.UNKNOWN_GAME, f"There is no game {quoted(text)}. The games: {', '.join(GAME_NAMES)}.")

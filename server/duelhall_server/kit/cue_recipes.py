"""Cues that the log stores as the few values from which they are drawn. For the built-in games.

A cue with cards or a stage is many times the size of the rest of a move's row. Recipes stay in logs, so a
maker keeps its name and its parameters.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVarTuple, get_type_hints

import msgspec

from duelhall_server.kit.game import Recipe, Tell
from duelhall_shared.cues import Cue

Values = TypeVarTuple("Values")
_MAKERS: dict[str, "CueMaker[*tuple[Any, ...]]"] = {}


class CueMaker(Generic[*Values]):
    def __init__(self, name: str, draw: Callable[[*Values], Cue], kept: int) -> None:
        self._name = name
        self._draw: Callable[..., Cue] = lru_cache(kept)(draw) if kept else draw
        types = [kind for parameter, kind in get_type_hints(draw).items() if parameter != "return"]
        self._types: Any = tuple.__class_getitem__(tuple(types))
        _MAKERS[name] = self

    def tell(self, text: str, *values: *Values) -> Tell:
        return Tell(text, self._draw(*values), None, (self._name, values))


class cue_recipe:
    """Decorates a function that draws a cue. `name` is "GAME.word", and `kept` so many of its cues."""

    def __init__(self, name: str, kept: int = 0) -> None:
        self._name, self._kept = name, kept

    def __call__(self, draw: Callable[[*Values], Cue]) -> CueMaker[*Values]:
        return CueMaker(self._name, draw, self._kept)


def game_of(recipe: Recipe) -> str:
    return recipe[0].partition(".")[0]


def drawn_again(recipe: Recipe) -> Tell:
    """With no words, from a recipe as JSON gives it back. Its game must have been loaded."""
    name, values = recipe
    maker = _MAKERS[name]
    return maker.tell("", *msgspec.convert(values, maker._types))

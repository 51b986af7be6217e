"""Variants: each game with its usual rules, and with each set of options that it gives a title.

A variant has its own rating, quick matches, lessons and puzzles. The usual one has its game's name, and any
other a name like "gomoku:renju".
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from duelhall_server.kit.game import Game
from duelhall_server.kit.options import Options, keyword


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    game: Game[Any]
    options: Options = field(compare=False)

    @property
    def settings(self) -> dict[str, str]:
        """Its options, as a person would type them."""
        return {
            one.key: one.show(self.options[one.key]) for one in self.game.options if one.key in self.options
        }


@cache
def variants_of(game: Game[Any]) -> tuple[Variant, ...]:
    """The usual one first."""
    named = (
        Variant(f"{game.name}:{keyword(title)}", title, game, its) for title, its in game.variants.items()
    )
    return Variant(game.name, game.title, game, {}), *named


def variant_of(game: Game[Any], options: Mapping[str, object]) -> Variant:
    """The first whose own options are all in force, whatever the others are."""
    usual, *named = variants_of(game)
    return next(
        (one for one in named if all(options.get(key) == its for key, its in one.options.items())), usual
    )

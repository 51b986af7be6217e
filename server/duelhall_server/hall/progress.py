"""How far a player has climbed the ladder of one game."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from duelhall_server.kit.game import Game
from duelhall_server.kit.ladder import clears, level_above
from duelhall_server.kit.levels import LEVELS, Level


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Climb:
    def __init__(self, game: Game[Any], rows: Iterable[Any]) -> None:
        """From the player's tallies, of all games."""
        self._tallies = {
            row.level: Tally(row.wins, row.draws, row.losses) for row in rows if row.game == game.name
        }
        self.cleared = tuple(level for level in LEVELS if clears(game, level, *self.against(level)[:2]))

    def against(self, bot: str) -> Tally:
        return self._tallies.get(bot, Tally())

    @property
    def next(self) -> Level | None:
        """Above the highest that is cleared. None at the summit."""
        return level_above(self.cleared[-1]) if self.cleared else LEVELS[0]

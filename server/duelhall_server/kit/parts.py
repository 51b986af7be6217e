"""What only some games have. A game takes a part by inheriting from it, before `Game`.

They are no ABCs, since `isinstance` is slow with those, and is asked at every move.
"""

from abc import abstractmethod
from typing import Any, Generic

from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, S, Step
from duelhall_server.kit.options import Options
from duelhall_server.kit.workshop import Workshop
from duelhall_shared.scene import Side


class TimedDecisions(Generic[S]):
    """Some decisions have a time limit of their own, whatever the table's clock."""

    @abstractmethod
    def time_limit(self, state: S) -> float | None:
        """Seconds that the decision just opened may take, after which `time_up` is called."""

    def first_time_limit(self, state: S, against_bot: bool) -> float | None:
        """In place of `time_limit`, for the first such decision at a table: it may be new to its players."""
        return self.time_limit(state)

    @abstractmethod
    def time_up(self, state: S, chance: Chance) -> Step[S]: ...

    def bot_pause(self, seen: S, side: Side, luck: float) -> float | None:
        """Seconds before a bot acts, or None to wait for the other side. `luck` is uniform in [0, 1)."""
        return 0


class OpeningCeremony:
    """The game, not a toss, decides who starts.

    The loser of the table's last game gets X. Where there is none, `Setup.open_start` is set, and the game
    swaps sides so that whoever wins its ceremony is X.
    """


class Decks:
    """It is played with a list of cards, from which players build decks."""

    workshop: Workshop

    @abstractmethod
    def read_cards(self, data: bytes | None) -> str:
        """`Setup.cards` from a host's file, or the game's own list."""

    @abstractmethod
    def check_cards(self, cards: str) -> None:
        """Refuses a damaged `Setup.cards`."""


def read_cards(game: Game[Any], data: bytes | None = None) -> str:
    """Empty for a game without a list."""
    return game.read_cards(data) if isinstance(game, Decks) else ""


def check_setup(game: Game[Any], options: Options, cards: str) -> None:
    game.check_options(options)
    if isinstance(game, Decks):
        game.check_cards(cards)

"""What a game's `bots` module offers, as `BRAIN`. Only workers and tools import it."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Generic

from msgspec import Struct

from duelhall_server.kit.game import S
from duelhall_server.kit.levels import Level
from duelhall_shared.scene import Side

NO_ACTION = ""  # what `weigh` is told was played, for a pass
DECISIVE = 0.8  # a weight beyond this, either way, counts as won or lost


class Budget(Struct, frozen=True):
    """The most that one call may take; low levels need far less."""

    seconds: float = 1.0
    by_nodes: bool = False  # spend the nodes that `seconds` is worth and ignore the clock: repeatable


class Brain(ABC, Generic[S]):
    exact: ClassVar[bool] = False
    share_at_a_table: ClassVar[float] = 1  # of a server's time for a bot's move, where less is strong enough

    def warm(self) -> None:
        """Compiles or loads all that any later call needs."""

    @abstractmethod
    def choose(self, seen: S, side: Side, level: Level, random: Random, budget: Budget) -> str:
        """One legal action, from `Game.observe`. Any worker may get the next call."""

    def stand_in(self, seen: S, side: Side, random: Random) -> str | None:
        """An action for a level whose engine is not ready. None leaves it to the best of `light_levels`."""
        return None

    @abstractmethod
    def expects_to_win(self, seen: S, side: Side, budget: Budget) -> bool:
        """Whether a draw offer is worth refusing. Either side may be to move."""

    @abstractmethod
    def weigh(self, state: S, side: Side, played: str, budget: Budget) -> dict[str, float]:
        """For the review, with nothing hidden: what actions are worth to `side`, from -1 (lost) to 1 (won).

        Holds `played` (which may be NO_ACTION) and the best alternatives: all actions where `exact`.
        Empty where the decision is one of luck.
        """

    def is_exact(self, state: S) -> bool:
        """Whether `weigh` proves its values from this position on."""
        return self.exact

"""What a game's `bots` module offers, as `BRAIN`. Only workers and tools import it."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Generic

from msgspec import Struct

from duelhall_server.kit.game import S
from duelhall_server.kit.levels import Level
from duelhall_shared.scene import Side

NO_ACTION = ""  # what `weigh` is told was played, for a pass
MOST_TRIES = 20_000  # of actions in the search for a winning turn, after which longer turns are left
DECISIVE = 0.8  # a weight beyond this, either way, counts as won or lost


class Budget(Struct, frozen=True):
    """The most that one call may take; low levels need far less."""

    seconds: float = 1.0
    by_nodes: bool = False  # spend the nodes that `seconds` is worth and ignore the clock: repeatable


class Line(Struct, frozen=True):
    """An action, what it is worth to the side that plays it, and how the game would go on."""

    action: str
    value: float  # from -1 (lost) to 1 (won), and 0 for a proved draw
    line: tuple[str, ...]  # `action`, and what follows it for as long as no chance comes in
    wins_in: int | None = None  # proved: won within so many of the side's own turns, or lost if negative


class Analysis(Struct, frozen=True):
    best: tuple[Line, ...]  # best first. Empty where the decision is one of luck.
    exact: bool = False  # every value is proved, so more time would change nothing
    depth: int = 0  # in actions, where the search knows it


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

    def most_tries(self, budget: Budget) -> int:
        """How many actions the review may apply, in search of a turn that wins at once."""
        return MOST_TRIES

    def is_exact(self, state: S) -> bool:
        """Whether `weigh` proves its values from this position on."""
        return self.exact

    def analyse(self, state: S, side: Side, budget: Budget, count: int = 3) -> Analysis:
        """For the analysis board, with nothing hidden: the `count` best actions of a side that is to move.

        It is asked again with longer budgets, from 0.05 s, and must keep to each.
        """
        weights = self.weigh(state, side, self.choose(state, side, "beginner", Random(0), budget), budget)
        ranked = sorted(weights, key=lambda action: -weights[action])[:count]
        return Analysis(tuple(Line(one, weights[one], (one,)) for one in ranked), self.is_exact(state))

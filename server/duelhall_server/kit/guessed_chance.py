"""A search's own dice. They know nothing of the table's."""

from collections.abc import Callable, Iterator
from math import prod
from random import Random
from typing import TypeVar

from duelhall_server.kit.chance import Chance

T = TypeVar("T")
MOST_OUTCOMES = 36  # two dice. Of an action with more, some are sampled.
SAMPLES = 12


class GuessedChance(Chance):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self.rolls, self.label = 0, ""  # how many draws there have been, and the last
        self._random = random.random

    def _outcome(self, label: str, outcomes: int) -> int:
        self.rolls, self.label = self.rolls + 1, label
        return int(self._random() * outcomes)

    def below(self, label: str, outcomes: int) -> int:
        return self._outcome(label, outcomes)  # no record is kept


class _Odometer(GuessedChance):
    """Gives the outcomes in `given`, and then the first of each draw, until there are too many to list."""

    def __init__(self, given: list[int], random: Random) -> None:
        super().__init__(random)
        self.given, self.sizes, self.odds = given, list[int](), 1.0

    @property
    def is_listable(self) -> bool:
        return prod(self.sizes) <= MOST_OUTCOMES

    def _next(self, outcomes: int) -> int:
        if len(self.given) == len(self.sizes):
            self.given.append(0)
        self.sizes.append(outcomes)
        return self.given[len(self.sizes) - 1] if self.is_listable else super()._outcome("", outcomes)

    def _outcome(self, label: str, outcomes: int) -> int:
        self.odds /= outcomes
        return self._next(outcomes)

    def happens(self, label: str, probability: float) -> bool:
        if not 0 < probability < 1:
            return probability >= 1
        happens = not self._next(2)
        self.odds *= probability if happens else 1 - probability
        return happens


def every_outcome(play: Callable[[Chance], T], random: Random) -> list[tuple[float, T]] | None:
    """All that `play` may give, each with its probability. None if that is too much."""
    given: list[int] = []
    found: list[tuple[float, T]] = []
    while True:
        chance = _Odometer(given, random)
        outcome = play(chance)
        if not chance.is_listable:
            return None
        found.append((chance.odds, outcome))
        while given and given[-1] + 1 == chance.sizes[len(given) - 1]:
            given.pop()
        if not given:
            return found
        given[-1] += 1


def some_outcomes(play: Callable[[Chance], T], seed: int) -> Iterator[tuple[float, T]]:
    """Actions that are compared under one seed have the same luck."""
    for sample in range(SAMPLES):
        yield 1 / SAMPLES, play(GuessedChance(Random(seed + sample)))

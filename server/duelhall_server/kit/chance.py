"""Chance, handed to the rules as an argument. docs/fairness.md gives the recipe."""

import hmac
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from operator import countOf, itemgetter
from typing import TypeVar

from duelhall_shared.errors import Code, Refusal

T = TypeVar("T")
Draw = tuple[str, int, int]  # label, how many outcomes, the outcome
_MOST_FIRST_OUTCOMES = 1000


def keyed_draw(key: bytes, label: str, counter: int, outcomes: int) -> int:
    digest = hmac.new(key, f"{label}:{counter}".encode(), "sha256").digest()
    return int.from_bytes(digest, "big") % outcomes


class Chance(ABC):
    """Each draw has a label that says what it decides. `drawn` lists them, for the record."""

    def __init__(self) -> None:
        self.drawn: list[Draw] = []

    @abstractmethod
    def _outcome(self, label: str, outcomes: int) -> int: ...

    def below(self, label: str, outcomes: int) -> int:
        outcome = self._outcome(label, outcomes)
        self.drawn.append((label, outcomes, outcome))
        return outcome

    def happens(self, label: str, probability: float) -> bool:
        return self.below(label, 10_000) < round(probability * 10_000)

    def choice(self, label: str, among: Sequence[T]) -> T:
        return among[self.below(label, len(among))]

    def sample(self, label: str, among: Iterable[T], count: int) -> list[T]:
        left = list(among)
        return [left.pop(self.below(label, len(left))) for _ in range(count)]

    def shuffled(self, label: str, items: Sequence[T]) -> list[T]:
        return self.sample(label, items, len(items))


class KeyedChance(Chance):
    """Draws from a secret key, going on after the `earlier` draws of the same game."""

    def __init__(self, key: bytes, earlier: Iterable[Draw] = ()) -> None:
        self.drawn = []
        self._key = key
        self._earlier = earlier
        self._counters: dict[str, int] = {}

    def _outcome(self, label: str, outcomes: int) -> int:
        if label not in self._counters:  # counted late: most moves draw nothing
            self._counters[label] = countOf(map(itemgetter(0), self._earlier), label)
        self._counters[label] += 1
        return keyed_draw(self._key, label, self._counters[label] - 1, outcomes)


class GivenChance(Chance):
    """These outcomes, and then the first of each draw."""

    def __init__(self, outcomes: Iterable[int] = ()) -> None:
        super().__init__()
        self._left = iter(outcomes)

    def _outcome(self, label: str, outcomes: int) -> int:
        if len(self.drawn) > _MOST_FIRST_OUTCOMES:  # the rules may be drawing until a tie is broken
            return keyed_draw(b"", label, len(self.drawn), outcomes)
        return next(self._left, 0)


class RecordedChance(Chance):
    """Gives back recorded draws, in their order within each label."""

    def __init__(self, draws: Iterable[Draw]) -> None:
        super().__init__()
        self._left: dict[str, deque[Draw]] = {}
        for draw in draws:
            self._left.setdefault(draw[0], deque()).append(draw)

    def _outcome(self, label: str, outcomes: int) -> int:
        if not self._left.get(label):
            raise Refusal(Code.BAD_FILE, f'the game needs a draw of "{label}" that the record does not have')
        _, recorded_outcomes, outcome = self._left[label].popleft()
        if recorded_outcomes != outcomes or not 0 <= outcome < outcomes:
            raise Refusal(Code.BAD_FILE, f'the record\'s draw of "{label}" is not one of {outcomes} outcomes')
        return outcome

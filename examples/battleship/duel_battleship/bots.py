"""A bot that hunts. It counts the ways in which the ships that are afloat could lie on each square."""

from collections import Counter
from random import Random

from duelhall_kit import Brain, Budget, Level, Side, other

from .art import HIT, MISS
from .game import RANDOM, READY, UNKNOWN, Sea, State
from .sea import CELLS, berths

# How often a level counts, when it knows of a ship that is hit and when it does not. Else it guesses.
CARE: dict[Level, tuple[float, float]] = {
    "beginner": (0.1, 0),
    "amateur": (0.28, 0),
    "pro": (0.9, 0.05),
    "hacker": (1, 0.35),
    "legend": (1, 1),
}
LEAD = 100  # how much likelier a berth is for each hit that it explains


def wounds(sea: Sea) -> set[int]:
    """The hits on ships that are still afloat."""
    return {at for at, shot in enumerate(sea.shots) if shot == HIT}.difference(*sea.fleet)


def likelihoods(sea: Sea) -> Counter[int]:
    hits, counts = wounds(sea), Counter[int]()
    closed = {at for at, shot in enumerate(sea.shots) if shot == MISS}.union(*sea.fleet)
    for _, length in sea.afloat:
        for berth in filter(closed.isdisjoint, berths(length)):
            weight = LEAD ** len(hits.intersection(berth))
            for at in berth:
                counts[at] += weight
    return counts


class Hunter(Brain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        if seen.setting_up:
            return READY if all(seen.seas[side].fleet) else RANDOM
        sea = seen.seas[other(side)]
        targets = [at for at, shot in enumerate(sea.shots) if shot == UNKNOWN]
        random.shuffle(targets)
        if random.random() < CARE[level][not wounds(sea)]:
            targets.sort(key=likelihoods(sea).__getitem__, reverse=True)
        return CELLS[other(side)][targets[0]]

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        return seen.seas[other(side)].shots.count(HIT) + 3 > seen.seas[side].shots.count(HIT)

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        return {}  # with the fleets in view, every miss would look like a blunder


BRAIN = Hunter()

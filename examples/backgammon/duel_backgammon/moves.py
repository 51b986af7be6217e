"""Which checkers may move. Each side counts its own points: from the bar, 25, down to 0, which is off."""

from collections.abc import Iterator
from functools import lru_cache

Points = tuple[int, ...]  # how many of one side's checkers are on each
Dice = tuple[int, ...]  # those that are left to play, the higher first
Outcome = tuple[Points, Points, Dice]  # the mover's checkers, the opponent's, and the dice
BAR, OFF, HOME, CHECKERS = 25, 0, 6, 15


def _moved(points: Points, start: int, end: int) -> Points:
    counts = list(points)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def _steps(own: Points, theirs: Points, dice: Dice) -> Iterator[tuple[int, int, int, Outcome]]:
    """Each die, start and end that is possible by itself, with what comes of it."""
    starts = [BAR] if own[BAR] else [point for point in range(24, OFF, -1) if own[point]]
    for die in dict.fromkeys(dice):
        left = dice[1:] if die == dice[0] else dice[:1]
        for start in starts:
            if (end := start - die) > OFF:
                if (others := theirs[BAR - end]) < 2:
                    hit = _moved(theirs, BAR - end, BAR) if others else theirs
                    yield die, start, end, (_moved(own, start, end), hit, left)
            elif starts[0] <= HOME and (end == OFF or start == starts[0]):
                yield die, start, OFF, (_moved(own, start, OFF), theirs, left)


def _playable(own: Points, theirs: Points, dice: Dice) -> bool:
    return own[OFF] == CHECKERS or any(_steps(own, theirs, dice))


@lru_cache(maxsize=4096)
def single_moves(own: Points, theirs: Points, dice: Dice) -> dict[tuple[int, int], Outcome]:
    """By one die. Both must be played if they can, and else the higher. A double cannot be wasted."""
    steps = list(_steps(own, theirs, dice))
    if len(set(dice)) == 2:
        both = [step for step in steps if _playable(*step[3])]
        steps = both or [step for step in steps if step[0] == steps[0][0]]
    return {(start, end): outcome for _, start, end, outcome in steps}


def all_moves(own: Points, theirs: Points, dice: Dice) -> dict[tuple[int, int], Outcome]:
    """Also those of one checker by several dice, where it hits nothing on the way."""
    found = dict(single_moves(own, theirs, dice))
    for (start, middle), outcome in single_moves(own, theirs, dice).items():
        for (onward, end), further in all_moves(*outcome).items() if outcome[1] == theirs else ():
            if onward == middle:
                found.setdefault((start, end), further)
    return found


def pips(points: Points) -> int:
    return sum([point * count for point, count in enumerate(points)])

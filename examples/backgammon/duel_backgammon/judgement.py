"""How well a side stands, in pips, for the generic search."""

from .moves import BAR, HOME, OFF, Points, pips

_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)  # of 36 rolls, those that hit at each distance
_POINTS = (0, 2, 4, 6, 8, 10, 10, 7, 5, 4, 3, 2, 2, 3, 1, 1, 1, 1, 4, 2, 7, 6, 4, 2, 2)  # what each is worth


def standing(own: Points, theirs: Points, rolls_next: bool) -> float:
    worth: float = 4 * rolls_next - pips(own) + 2 * own[OFF]
    attackers = [BAR - point for point in range(1, BAR + 1) if theirs[point]]  # by our numbers
    if not any(own[attackers[-1] + 1 :]):  # a pure race, in which checkers should come home
        return worth - 2 * sum(own[HOME + 1 :])
    closed = sum([count > 1 for count in theirs[1 : HOME + 1]])
    worth -= own[BAR] * (4 + closed * closed / 2) + sum(own[22:])
    wall = 0
    for point in range(attackers[-1] + 1, BAR):
        wall = wall + 1 if own[point] > 1 else 0
        if wall:
            worth += _POINTS[point] + 1.5 * (wall - 1) - max(0, own[point] - 4) / 2
        elif own[point]:
            shots = min(28, sum([_SHOTS[point - at] for at in attackers if 0 < point - at < len(_SHOTS)]))
            worth -= shots / 36 * (BAR - point + 6 + closed * closed / 2) * (0.3 if rolls_next else 1)
    return worth

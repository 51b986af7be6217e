"""For the bots: how near a side's stones come to joining its two borders."""

from functools import lru_cache

from duelhall_kit import Side

from .cells import WIDTH, beside, borders, group

FAR = 40  # the distance of what cannot be reached


@lru_cache(maxsize=1024)
def _groups(stones: int) -> tuple[tuple[int, int], ...]:
    """Each with the cells around it."""
    if not stones:
        return ()
    first = group(stones, stones & -stones)
    return ((first, beside(first)), *_groups(stones ^ first))


def _rings(own: int, empty: int, border: int) -> list[int]:
    """The empty cells by distance. The opponent can block one way, so a cell needs two nearer neighbours."""
    shores = [(stones & border, around & empty) for stones, around in _groups(own)]
    ring, rings = border & empty, []
    for touches, shore in shores:
        ring |= shore if touches else 0
    reached = once = twice = 0
    while ring:
        rings.append(ring)
        reached |= ring
        for step in (1, WIDTH - 1, WIDTH):
            onward, back = ring << step, ring >> step
            twice |= once & (onward | back) | onward & back
            once |= onward | back
        for _, shore in shores:  # all the cells around a group are neighbours
            if near := shore & ring:
                twice |= shore & (once & ~beside(near) if (shore & reached).bit_count() == 1 else shore)
                once |= shore
        ring = twice & empty & ~reached
    return rings


def routes(own: int, empty: int, size: int, side: Side, count: int) -> tuple[int, list[int]]:
    """The length of the shortest route, and the cells on routes of that length and the next `count` - 1."""
    first, second = (_rings(own, empty, border) for border in borders(size, side))
    found: list[int] = []
    for length in range(len(first) + len(second)):
        steps = range(max(0, length - len(second) + 1), min(length + 1, len(first)))
        cells = sum([first[step] & second[length - step] for step in steps])
        if found or cells:
            found.append(cells)
        if len(found) == count:
            return length - count + 1, found
    return (len(first) + len(second) - len(found), found) if found else (FAR, [0])

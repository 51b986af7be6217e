"""A side's discs as one number, with a bit for each cell along the rows. Quick rules make strong bots."""

from collections.abc import Iterator

SIZE = 8
ALL = 2**64 - 1
CORNERS, EDGES = 0x8100000000000081, 0xFF818181818181FF
_FIRST_COLUMN, _LAST_COLUMN = 0x0101010101010101, 0x8080808080808080
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E  # a line cannot be outflanked across the left or right edge
_DIRECTIONS = ((1, _INNER_COLUMNS), (7, _INNER_COLUMNS), (8, ALL), (9, _INNER_COLUMNS))


def cells_in(discs: int) -> Iterator[int]:
    while discs:
        lowest = discs & -discs
        yield lowest.bit_length() - 1
        discs ^= lowest


def beside(cells: int) -> int:
    """These cells, and all that touch one."""
    cells |= (cells & ~_LAST_COLUMN) << 1 | (cells & ~_FIRST_COLUMN) >> 1
    return (cells | cells << SIZE | cells >> SIZE) & ALL


def moves(own: int, theirs: int) -> int:
    """The empty cells from which a line of theirs leads to an own disc."""
    found = 0
    for step, inner in _DIRECTIONS:
        between = theirs & inner
        onward, back = own << step & between, own >> step & between
        while onward or back:
            onward, back = onward << step, back >> step
            found |= onward | back
            onward, back = onward & between, back & between
    return found & ~(own | theirs) & ALL


def flips(own: int, theirs: int, disc: int) -> int:
    flipped = 0
    for step, inner in _DIRECTIONS:
        between = theirs & inner
        line, at = 0, disc << step
        while at & between:
            line, at = line | at, at << step
        flipped |= line if at & own else 0
        line, at = 0, disc >> step
        while at & between:
            line, at = line | at, at >> step
        flipped |= line if at & own else 0
    return flipped

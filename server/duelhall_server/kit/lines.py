"""Lines on a square board, whose cells are counted from 0 along the rows."""

from functools import cache

Cells = tuple[int, ...]
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def ray(size: int, cell: int, down: int, right: int) -> Cells:
    """The cells from this one, which is left out, to the edge."""
    row, column = divmod(cell, size)
    cells = []
    while 0 <= (row := row + down) < size and 0 <= (column := column + right) < size:
        cells.append(row * size + column)
    return tuple(cells)


@cache
def axes(size: int, cell: int) -> tuple[tuple[Cells, Cells], ...]:
    """For each of DIRECTIONS, the rays from a cell backwards and forwards."""
    return tuple((ray(size, cell, -down, -right), ray(size, cell, down, right)) for down, right in DIRECTIONS)


@cache
def runs(size: int, k: int) -> tuple[Cells, ...]:
    """Every k cells in line."""
    rays = ((cell, *forwards) for cell in range(size * size) for _, forwards in axes(size, cell))
    return tuple(cells[:k] for cells in rays if len(cells) >= k)


def line_at(cells: str, size: int, cell: int, stone: str, k: int, exact: bool = False) -> Cells:
    """The k in a row that this stone has, or would have, at `cell`. Unless `exact`, more will do."""
    for axis in axes(size, cell):
        line = [cell]
        for half in axis:
            for further in half:
                if cells[further] != stone:
                    break
                line.append(further)
        if len(line) == k or (len(line) > k and not exact):
            return tuple(sorted(line))
    return ()

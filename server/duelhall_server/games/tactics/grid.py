"""The 9×9 board: 81 characters along the rows, and its lines."""

import re

from duelhall_server.kit.cells import cell_names, held_by
from duelhall_server.kit.lines import axes, line_at, runs

SIZE = 9
AREA = SIZE * SIZE
LINE = 5
EMPTY = "."
WALL = "#"
NAMES = cell_names(SIZE)
NEIGHBOURS = tuple(
    tuple(sorted(half[0] for axis in axes(SIZE, cell) for half in axis if half)) for cell in range(AREA)
)
RUNS = runs(SIZE, LINE)
# With a byte for each cell, a product with a window counts the stones in the five cells that end at each.
_WINDOWS = [(step, sum(256 ** (step * n) for n in range(LINE))) for step in (1, SIZE - 1, SIZE, SIZE + 1)]
_NEARLY_FULL = re.compile(b"[%c%c]" % (LINE - 1, LINE))


def line_through(cells: str, cell: int, stone: str) -> tuple[int, ...]:
    return line_at(cells, SIZE, cell, stone, LINE)


def near_a_line(cells: str, stone: str) -> set[int]:
    """Some cells, among them all where one more stone would make a line."""
    stones, near = int.from_bytes(held_by(cells, stone), "little"), set[int]()
    for step, window in _WINDOWS:
        counts = (stones * window).to_bytes(2 * AREA, "little")
        for found in _NEARLY_FULL.finditer(counts):
            near.update(range(found.start(), -1, -step)[:LINE])
    return {cell for cell in near if cell < AREA}


def cells_of(cells: str, holders: str) -> list[int]:
    return [cell for cell, holder in enumerate(cells) if holder in holders]

"""The 9×9 board: 81 characters along the rows, and its lines."""

from duelhall_server.kit.cells import cell_names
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


def line_through(cells: str, cell: int, stone: str) -> tuple[int, ...]:
    return line_at(cells, SIZE, cell, stone, LINE)


def cells_of(cells: str, holders: str) -> list[int]:
    return [cell for cell, holder in enumerate(cells) if holder in holders]

"""The 9×9 board: 81 characters along the rows, and its lines."""

from duelhall_server.kit.cells import index_name

SIZE = 9
AREA = SIZE * SIZE
LINE = 5
EMPTY = "."
WALL = "#"
NAMES = tuple(index_name(cell, SIZE) for cell in range(AREA))
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def ray(cell: int, down: int, right: int) -> tuple[int, ...]:
    """The cells from this one, which is left out, to the edge."""
    row, column = divmod(cell, SIZE)
    cells = []
    while 0 <= (row := row + down) < SIZE and 0 <= (column := column + right) < SIZE:
        cells.append(row * SIZE + column)
    return tuple(cells)


_AXES = tuple(
    tuple((ray(cell, -down, -right), ray(cell, down, right)) for down, right in DIRECTIONS)
    for cell in range(AREA)
)
NEIGHBOURS = tuple(tuple(sorted(half[0] for axis in axes for half in axis if half)) for axes in _AXES)
# The cells of each place where five in a row can lie.
RUNS = [
    (cell, *further[: LINE - 1])
    for cell in range(AREA)
    for direction in DIRECTIONS
    if len(further := ray(cell, *direction)) >= LINE - 1
]


def line_through(cells: str, cell: int, stone: str) -> tuple[int, ...]:
    """The five or more in a row that this stone has, or would have, at `cell`."""
    for axis in _AXES[cell]:
        run = [cell]
        for half in axis:
            for further in half:
                if cells[further] != stone:
                    break
                run.append(further)
        if len(run) >= LINE:
            return tuple(sorted(run))
    return ()


def cells_of(cells: str, holders: str) -> list[int]:
    return [cell for cell, holder in enumerate(cells) if holder in holders]

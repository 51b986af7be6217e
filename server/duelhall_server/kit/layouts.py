"""The usual arrangements of places, and the board that a layout and its pieces make."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase

from msgspec.structs import replace

from duelhall_server.kit.cells import cell_name
from duelhall_server.kit.labels import CELL_NAME
from duelhall_shared.layouts import Layout, Outline, Place
from duelhall_shared.scene import Arrow, Board, Mark
from duelhall_shared.text_layout import is_text

WOOD, PAPER, PENCIL = "#e9c88c", "#f6f0e0", "#ddd3ba"
Places = tuple[Place, ...]
_RISE = round(math.sqrt(3) / 2, 3)  # from one row of hexagons to the next
_MARGIN = 0.72  # from the middle of an outer cell to its label
_TURNED: dict[Outline, Outline] = {"up": "down", "down": "up"}


def caption(text: str, x: float, y: float, colour: str = "") -> Place:
    return Place("", round(x, 3), round(y, 3), colour=colour, width=0.4, height=0.4, label=text)


def line(start: Place, end: Place, colour: str = "", cell: str = "", label: str = "") -> Place:
    """Scenery that joins two places, or with `cell` an edge that can be chosen."""
    x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
    return Place(cell, x, y, "line", colour, end.x - start.x, end.y - start.y, label)


def _grid(
    rows: int,
    columns: int,
    column_labels: Sequence[str],
    row_labels: Sequence[str],
    make: Callable[[int, int], Place],
) -> tuple[Places, Sequence[str], Sequence[str]]:
    """`make` is given a row and a column from 0."""
    across = column_labels or ascii_lowercase[:columns]
    down = row_labels or [str(row + 1) for row in range(rows)]
    if (len(down), len(across)) != (rows, columns):
        raise ValueError(f"{rows} rows of {columns} cannot have {len(down)} and {len(across)} labels")
    cells = tuple(
        replace(make(row, column), cell=cell_name(row + 1, column + 1), label=across[column] + down[row])
        for row in range(rows)
        for column in range(columns)
    )
    return cells, across, down


def _margins(across: Sequence[str], down: Sequence[str], gap: float) -> Places:
    return (
        *(caption(label, x, len(down) - 1 + gap) for x, label in enumerate(across)),
        *(caption(label, -gap, y) for y, label in enumerate(down)),
    )


def squares(
    rows: int,
    columns: int,
    colours: Sequence[str] = (WOOD,),
    column_labels: Sequence[str] = (),
    row_labels: Sequence[str] = (),
) -> Places:
    """The colours alternate, from the top left."""

    def square(row: int, column: int) -> Place:
        return Place("", column, row, colour=colours[(row + column) % len(colours)])

    cells, across, down = _grid(rows, columns, column_labels, row_labels, square)
    return (*cells, *_margins(across, down, _MARGIN))


def hexagons(
    rows: int,
    columns: int,
    colour: str = WOOD,
    borders: tuple[str, str] = ("", ""),
    column_labels: Sequence[str] = (),
    row_labels: Sequence[str] = (),
) -> Places:
    """Each row lies half a cell to the right of the one above. `borders`: above and below, and the sides."""

    def hexagon(row: float, column: float, fill: str = colour) -> Place:
        return Place("", round(column + row / 2, 3), round(row * _RISE, 3), "hexagon", fill, height=1.155)

    cells, across, down = _grid(rows, columns, column_labels, row_labels, hexagon)
    ends, sides = borders
    # A border is what shows of the hexagons that lie half under the outer ones.
    edges = [
        hexagon(y, x + 0.25 * way, ends) for y, way in ((-0.5, 1), (rows - 0.5, -1)) for x in range(columns)
    ]
    edges += [hexagon(y, x, sides) for x in (-0.5, columns - 0.5) for y in range(rows)]
    return (
        *(edge for edge in edges if edge.colour),
        *cells,
        *(caption(label, x, -1.4 if ends else -0.85) for x, label in enumerate(across)),
        *(caption(label, y / 2 - (1.45 if sides else 0.9), y * _RISE) for y, label in enumerate(down)),
    )


def lattice(rows: int, columns: int, colour: str = PAPER) -> Places:
    """So many boxes, with their edges and corners: all are cells, of twice as many rows and columns and one.

    A corner's row and column are both odd, a box's both even, and an edge has one of each.
    """

    def place(row: int, column: int) -> Place:
        if row % 2 != column % 2:
            return Place("", column, row, "line", PENCIL, 2 * (column % 2), 2 * (row % 2))
        if row % 2:
            return Place("", column, row, width=1.6, height=1.6)
        return Place("", column, row, "dot", "#3a3d4a", 0.9, 0.9)

    cells, across, down = _grid(2 * rows + 1, 2 * columns + 1, (), (), place)
    sheet = Place("", columns, rows, colour=colour, width=2 * columns + 1, height=2 * rows + 1)
    order = ("square", "line", "dot")
    return (sheet, *sorted(cells, key=lambda cell: order.index(cell.shape)), *_margins(across, down, 0.85))


def _row_and_column(place: Place) -> tuple[int, int]:
    row, column = place.cell.split(",")
    return int(row), int(column)


def _span(places: Iterable[Place], axis: str) -> tuple[float, float]:
    size = {"x": "width", "y": "height"}[axis]
    ends = [getattr(one, axis) + way * getattr(one, size) / 2 for one in places for way in (1, -1)]
    return min(ends), max(ends)


def side_by_side(boards: Mapping[str, Sequence[Place]]) -> Places:
    """Several boards under their titles, from the left. Each one's columns count on from the one before."""
    places: list[Place] = []
    columns = 0
    for title, board in boards.items():
        (left, right), (top, _) = _span(board, "x"), _span(board, "y")
        shift = math.ceil(_span(places, "x")[1] - left + 1) if places else 0
        for place in board:
            if place.cell:
                row, column = _row_and_column(place)
                place = replace(place, cell=cell_name(row, columns + column), words=place.words or title)
            places.append(replace(place, x=place.x + shift))
        places.append(caption(title, (left + right) / 2 + shift, top - 0.35))
        columns = max(_row_and_column(place)[1] for place in places if place.cell)
    return tuple(places)


@lru_cache(maxsize=64)
def _turned(layout: Layout) -> Layout:
    """Half a turn. Labels that fill one margin stay in it, as a board's letters do below it."""
    solid, texts = [one for one in layout.places if not is_text(one)], list(filter(is_text, layout.places))
    spans = {axis: _span(solid, axis) for axis in "xy"}

    def margin(place: Place, axis: str) -> int:
        low, high = spans[axis]
        return int(getattr(place, axis) > high) - int(getattr(place, axis) < low)

    in_margins = all(margin(text, "x") or margin(text, "y") for text in texts)
    stay = [axis for axis in "xy" if in_margins and not {1, -1} <= {margin(text, axis) for text in texts}]

    def across(place: Place, axis: str) -> float:
        value: float = getattr(place, axis)
        return value if axis in stay and margin(place, axis) else round(sum(spans[axis]) - value, 3)

    places = (
        replace(one, x=across(one, "x"), y=across(one, "y"), shape=_TURNED.get(one.shape, one.shape))
        for one in layout.places
    )
    return Layout(tuple(places), layout.pieces)


@lru_cache(maxsize=64)
def _empty_rows(layout: Layout) -> tuple[tuple[str, ...], ...]:
    cells = set(map(_row_and_column, layout.cells.values()))
    rows, columns = map(max, zip(*cells, strict=True))
    return tuple(
        tuple("." if (row, column) in cells else "#" for column in range(1, columns + 1))
        for row in range(1, rows + 1)
    )


def _cells(given: Iterable[str]) -> tuple[str, ...]:
    """Several, or as an action spells them: "7,5 5,5"."""
    return tuple(CELL_NAME.findall(given) if isinstance(given, str) else given)


def place_pieces(
    layout: Layout,
    stacks: Mapping[str, Sequence[str]],
    *,
    turned: bool = False,
    last: Iterable[str] = (),
    line: Iterable[str] = (),
    marks: Iterable[Mark] = (),
    arrows: Iterable[Arrow] = (),
) -> Board:
    """`stacks` has the letters of each cell's pieces, from the bottom. A cell is held by its top piece."""
    rows, whole = list(map(list, _empty_rows(layout))), {}
    for cell, stack in stacks.items():
        letters = (stack,) if isinstance(stack, str) and layout.piece(stack) else tuple(stack)
        if not letters:
            continue
        if cell not in layout.cells or None in (pieces := list(map(layout.piece, letters))):
            raise ValueError(
                f"{stack!r} at {cell!r}: the layout lacks that cell, or a piece with that letter"
            )
        row, column = _row_and_column(layout.cells[cell])
        whole[cell], rows[row - 1][column - 1] = letters, (pieces[-1] and pieces[-1].side) or "."
    return Board(
        tuple(map("".join, rows)),
        last=_cells(last),
        line=_cells(line),
        marks=tuple(marks),
        layout=_turned(layout) if turned else layout,
        stacks=whole,
        arrows=tuple(arrows),
    )

"""A layout in characters: the largest scale at which it fits, and where each place then lies."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from duelhall_shared.layouts import Layout, Place

ROOM = (49, 20)  # the columns and rows that a board has at 80×24
Point = tuple[int, int]  # a column and a row
_HAIR = 1e-3  # keeps a border that falls on a character's middle to one side of it


@dataclass(eq=False)
class TextLayout:
    """Counted from its top left corner."""

    layout: Layout
    across: float  # characters to a unit
    down: float
    left: float  # the point that falls on the middle of the first character
    top: float
    width: int = 0
    height: int = 0
    texts: list[tuple[Point, Place]] = field(default_factory=list)

    def at(self, x: float, y: float) -> Point:
        column, row = (x - self.left) * self.across, (y - self.top) * self.down
        return math.floor(column + 0.5 + _HAIR), math.floor(row + 0.5 + _HAIR)

    def box(self, place: Place, fringe: float = 0) -> tuple[int, int, int, int]:
        """Column, row, width and height of the characters whose middles it holds, and at least of one."""
        share = 0.8 if place.shape == "line" else 1  # its ends belong to what it joins
        column, row = self.at(place.x, place.y)
        x, half = (place.x - self.left) * self.across - _HAIR, abs(place.width) * self.across * share / 2
        first, last = min(column, math.ceil(x - half)), max(column, math.floor(x + half))
        y, half = (place.y - self.top) * self.down - _HAIR, abs(place.height) * self.down * share / 2 + fringe
        top, bottom = min(row, math.ceil(y - half)), max(row, math.floor(y + half))
        return first, top, last - first + 1, bottom - top + 1

    def stroke(self, line: Place) -> dict[Point, str]:
        columns, rows = line.width * self.across, line.height * self.down
        steps = max(2, round(abs(rows) if abs(rows) >= 0.5 else abs(columns)))
        letter = "─" if abs(rows) < 0.5 else "│" if abs(columns) < 0.5 else "╲" if columns * rows > 0 else "╱"
        shares = (step / steps - 0.5 for step in range(1, steps))
        return {self.at(line.x + one * line.width, line.y + one * line.height): letter for one in shares}

    @property
    def is_crowded(self) -> bool:
        """Whether two cells have no column between them."""
        middles = sorted(self.at(place.x, place.y)[::-1] for place in self.layout.cells.values())
        return any(a[0] == b[0] and b[1] - a[1] < 2 for a, b in pairwise(middles))


def is_text(place: Place) -> bool:
    return bool(place.label) and not place.cell


def _pitch(values: Iterable[float]) -> float:
    gaps = (after - before for before, after in pairwise(sorted(values)))
    return min([1, *(gap for gap in gaps if gap > 0.01)])


def _scales(layout: Layout, tallest: int) -> Iterator[tuple[float, float]]:
    """From the largest. First those that put whole characters between any two cells, so that all is even."""
    cells = layout.cells.values()
    even_x, even_y = _pitch(place.x for place in cells), _pitch(place.y for place in cells)
    for pitch_x, pitch_y in dict.fromkeys([(even_x, even_y), (even_x, 1), (1, even_y), (1, 1)]):
        for rows in range(tallest, 0, -1):
            square = max(1, round(2 * rows * pitch_x / pitch_y))  # a row is about two columns tall
            yield from ((columns / pitch_x, rows / pitch_y) for columns in (square + 1, square))


def _lay_out(layout: Layout, across: float, down: float, labelled: bool) -> TextLayout:
    first = next(iter(layout.cells.values()), layout.places[0])
    text = TextLayout(layout, across, down, first.x, first.y)
    boxes = [text.box(place, fringe=0.25) for place in layout.places if not is_text(place)]
    middles = [text.at(place.x, place.y) for place in layout.cells.values()]
    boxes += [(column - 1, row, 3, 1) for column, row in middles]  # with the cursor's brackets
    texts = []
    for place in filter(is_text, layout.places if labelled else ()):
        column, row = text.at(place.x, place.y)
        length, start = len(place.label), column - len(place.label) // 2
        for other in (x for x, y in middles if y == row):  # it gives way to a cell
            if start - 1 <= other <= start + length:
                start = other - 1 - length if column <= other else other + 2
        texts.append(((start, row), place))
        boxes.append((start, row, length, 1))
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    text.left, text.top = first.x + left / across, first.y + top / down
    text.width = max(box[0] + box[2] for box in boxes) - left
    text.height = max(box[1] + box[3] for box in boxes) - top
    text.texts = [((column - left, row - top), place) for (column, row), place in texts]
    return text


@lru_cache(maxsize=64)
def fit_layout(
    layout: Layout, width: int, height: int, tallest: int = 4, labelled: bool = True
) -> TextLayout:
    """The smallest that is not crowded, where none fits. `tallest` is the most rows for a cell."""
    tried = []
    for across, down in _scales(layout, tallest):
        text = _lay_out(layout, across, down, labelled)
        if text.width <= width and text.height <= height and not text.is_crowded:
            return text
        tried.append(text)
    return min(tried, key=lambda text: (text.is_crowded, text.width * text.height))

"""A layout in characters: the largest scale at which it fits, and where each place then lies."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, product

from duelhall_shared.layouts import Layout, Place

ROOM = (49, 20)  # the columns and rows that a board has at 80×24
Point = tuple[int, int]  # a column and a row
Area = tuple[int, int, int, int]  # and a width and a height
_HAIR = 1e-3  # keeps a border that falls on a character's middle to one side of it
_OWN = {"line": (0.8, 0.8), "dot": (0.3, 0.3), "hexagon": (1, 0.74)}  # the share that no neighbour has too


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

    def point(self, column: float, row: float) -> tuple[float, float]:
        return self.left + (column + _HAIR) / self.across, self.top + (row + _HAIR) / self.down

    def box(self, place: Place, whole: bool = False) -> Area:
        """Its own characters, or with `whole` all that it colours."""
        wide, tall = (1, 1) if whole and place.shape not in ("line", "dot") else _OWN.get(place.shape, (1, 1))
        column, row = self.at(place.x, place.y)
        x, half = (place.x - self.left) * self.across - _HAIR, abs(place.width) * self.across * wide / 2
        first, last = min(column, math.ceil(x - half)), max(column, math.floor(x + half))
        y, half = (
            (place.y - self.top) * self.down - _HAIR,
            abs(place.height) * self.down * tall / 2 + whole / 4,
        )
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


def _pitches(values: Iterable[float]) -> list[float]:
    """The usual gap between cells, and then others to try."""
    gaps = [min(1, after - before) for before, after in pairwise(sorted(values)) if after - before > 0.01]
    gaps = sorted(gaps) or [1]
    return list(dict.fromkeys(round(gap, 3) for gap in (gaps[len(gaps) // 2], gaps[0], 1)))


def _scales(layout: Layout, tallest: int) -> Iterator[tuple[float, float]]:
    """From the largest. First those that put whole characters between the cells, so that all is even."""
    cells = layout.cells.values()
    for pitch_x, pitch_y in product(_pitches(one.x for one in cells), _pitches(one.y for one in cells)):
        for rows in range(tallest, 0, -1):
            square = max(1, round(2 * rows * pitch_x / pitch_y))  # a row is about two columns tall
            yield from ((columns / pitch_x, rows / pitch_y) for columns in (square + 1, square))


def _place_texts(text: TextLayout, boxes: list[Area], middles: list[Point]) -> list[tuple[Point, Place]]:
    """Each gives way to the board and to its cells. One that would run into the last is left out."""
    solid = [place for place in text.layout.places if not is_text(place)]
    high, low = (
        min(one.y - abs(one.height) / 2 for one in solid),
        max(one.y + abs(one.height) / 2 for one in solid),
    )
    above, below = min(box[1] for box in boxes) - 1, max(box[1] + box[3] for box in boxes)
    texts: list[tuple[Point, Place]] = []
    for place in filter(is_text, text.layout.places):
        column, row = text.at(place.x, place.y)
        row = min(row, above) if place.y < high else max(row, below) if place.y > low else row
        length, start = len(place.label), column - len(place.label) // 2
        for other in (x for x, y in middles if y == row):
            if start - 1 <= other <= start + length:
                start = other - 1 - length if column <= other else other + 2
        if not any(y == row and start - len(one.label) <= x <= start + length for (x, y), one in texts):
            texts.append(((start, row), place))
    return texts


def _lay_out(layout: Layout, across: float, down: float, labelled: bool) -> TextLayout:
    first = next(iter(layout.cells.values()), layout.places[0])
    text = TextLayout(layout, across, down, first.x, first.y)
    boxes = [text.box(place, whole=True) for place in layout.places if not is_text(place)]
    middles = [text.at(place.x, place.y) for place in layout.cells.values()]
    boxes += [(column - 1, row, 3, 1) for column, row in middles]  # with the cursor's brackets
    texts = _place_texts(text, boxes, middles) if labelled else []
    boxes += [(column, row, len(place.label), 1) for (column, row), place in texts]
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

"""A grid of character cells to draw on, and the spots on it that can be chosen."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment
from rich.style import Style

from duelhall_client.charset import displayable
from duelhall_client.tui.actions import Action
from duelhall_client.wording import time_left

COLOURS = {
    "plain": "#e4e2dc",
    "dim": "#858a9c",
    "faint": "#4d5266",
    "X": "#ff8a70",
    "O": "#5ccfe6",
    "red": "#ff5f6d",
    "orange": "#ffad5c",
    "yellow": "#ffd866",
    "green": "#8fe388",
    "blue": "#73a9ff",
    "purple": "#c9a0ff",
    "brown": "#c08a5b",
    "grey": "#b0b4c0",
    "paper": "#151722",
    "bar": "#252a3d",
    "lit": "#363d5a",
    "gold": "#4a4220",
    "black": "#000000",
    "white": "#ffffff",
    "X-tint": "#40262a",
    "O-tint": "#1c3644",
}

_CODE = re.compile("#[0-9a-fA-F]{6}")

FRAME_SECONDS = 1 / 15
TALL = 10_000  # the rows of a box that may grow as it likes
Target = tuple[str, str]  # the kind of a spot, and which of that kind


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    def beside(self, columns: int) -> "Box":
        return Box(self.x + columns, self.y, max(0, self.width - columns), self.height)

    def below(self, rows: int) -> "Box":
        return Box(self.x, self.y + rows, self.width, max(0, self.height - rows))

    def centred(self, width: int, height: int) -> "Box":
        left, top = max(0, self.width - width) // 2, max(0, self.height - height) // 2
        return Box(self.x + left, self.y + top, width, height)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.y + self.height


class Spot(NamedTuple):
    box: Box
    action: Action
    about: str  # for the status row
    window: Box | None  # through which it is seen, if it scrolls
    mouse_only: bool


@dataclass
class Scroll:
    offset: int = 0
    most: int = 0

    def by(self, rows: int) -> None:
        self.offset = max(0, min(self.most, self.offset + rows))


def colour_code(colour: str) -> str:
    """Of a name, or of "#rrggbb" from a game."""
    return colour if _CODE.fullmatch(colour) else COLOURS.get(colour, COLOURS["plain"])


@lru_cache(maxsize=4096)
def _style(ink: str, bold: bool, ground: str, colour: bool) -> Style:
    if not colour:
        return Style(color="default", bgcolor="default", bold=bold, reverse=ink == "paper" or ground == "lit")
    return Style(color=colour_code(ink), bgcolor=colour_code(ground), bold=bold)


@lru_cache(maxsize=4096)
def _cells_of(text: str, as_ascii: bool) -> tuple[str, ...]:
    """One entry for each column. A wide character is followed by an empty one."""
    text = displayable(text, as_ascii)
    if text.isascii():
        return tuple(text)
    pieces = ((text[start:end], width) for start, end, width in split_graphemes(text)[0] if width)
    return tuple(cell for piece, width in pieces for cell in (piece, *[""] * (width - 1)))


@lru_cache(maxsize=1024)
def _wrapped(text: str, width: int, as_ascii: bool) -> tuple[str, ...]:
    text = displayable(text, as_ascii)
    if cell_len(text) <= width:
        return (text,)
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return tuple(lines)


@dataclass
class Canvas:
    width: int
    height: int
    as_ascii: bool = False
    colour: bool = True
    focus: Target | None = None

    def __post_init__(self) -> None:
        self.spots: dict[Target, Spot] = {}
        self.stale_in: float | None = None  # seconds until something on it changes by itself
        self.scroller: tuple[Scroll, Box] | None = None  # the topmost
        self.log_scrolled = 0  # as far as the log allowed
        self._window: Box | None = None
        self._rows = range(self.height)  # that can be drawn on
        self._letters = [[" "] * self.width for _ in self._rows]
        self._inks = [[("plain", False)] * self.width for _ in self._rows]
        self._grounds = [["paper"] * self.width for _ in self._rows]

    def measure(self, text: str) -> int:
        return len(_cells_of(text, self.as_ascii))

    def letter_at(self, x: int, y: int) -> str:
        return self._letters[y][x] if 0 <= x < self.width and 0 <= y < self.height else " "

    def ground_at(self, x: int, y: int) -> str:
        return self._grounds[y][x] if 0 <= x < self.width and 0 <= y < self.height else "paper"

    def changes_in(self, seconds: float) -> None:
        self.stale_in = seconds if self.stale_in is None else min(seconds, self.stale_in)

    def countdown(self, seconds: float) -> str:
        """The time that is left, which is drawn again as it runs."""
        if seconds > 0:
            self.changes_in(seconds % 1 + 0.01)
        return time_left(seconds)

    def shows(self, box: Box) -> bool:
        return box.y < self._rows.stop and box.y + box.height > self._rows.start

    def offer(
        self, target: Target, box: Box, action: Action, about: str = "", mouse_only: bool = False
    ) -> bool:
        """Makes the box choosable, and says whether it has the focus."""
        while target in self.spots:  # a page may show one button twice
            target = (target[0], f"{target[1]}'")
        self.spots[target] = Spot(box, action, about, self._window, mouse_only)
        return target == self.focus

    def enlarge_last_spot(self, box: Box) -> None:
        target = next(reversed(self.spots))
        self.spots[target] = self.spots[target]._replace(box=box)

    def spot_at(self, x: int, y: int) -> Target | None:
        for target, spot in self.spots.items():
            if spot.box.holds(x, y) and (spot.window is None or spot.window.holds(x, y)):
                return target
        return None

    def measure_rows(self, width: int, draw: Callable[[Box], int]) -> int:
        """The rows that `draw` would use. Nothing is drawn."""
        kept, self._rows, self.spots = (self._rows, self.spots), range(0), {}
        rows = draw(Box(0, 1, width, TALL))
        self._rows, self.spots = kept
        return rows

    def draw_scrolled(self, window: Box, scroll: Scroll, draw: Callable[[Box], int]) -> None:
        """`draw` gives its height. The scroll bar stands in the column after the window."""
        self._window, self._rows = window, range(window.y, min(self.height, window.y + window.height))
        rows = draw(window._replace(y=window.y - scroll.offset, height=TALL))
        self._window, self._rows, self.scroller = None, range(self.height), (scroll, window)
        scroll.most = max(0, rows - window.height)
        if scroll.offset > scroll.most:
            scroll.offset = scroll.most
            self.changes_in(0)
        if scroll.most:
            size = max(1, window.height**2 // rows)
            start = round((window.height - size) * scroll.offset / scroll.most)
            self.write_lines(window.right, window.y, "│" * window.height, "faint")
            self.write_lines(window.right, window.y + start, "█" * min(size, window.height), "dim")

    def write(
        self,
        x: int,
        y: int,
        text: str,
        ink: str = "plain",
        ground: str | None = None,
        *,
        bold: bool = False,
        room: int = 999,
    ) -> int:
        """Gives the column after the text. What does not fit in `room` is cut, and ends in an ellipsis."""
        if room <= 0 or not text:
            return x
        cells = _cells_of(text, self.as_ascii)
        if len(cells) > room:
            kept = room - 1 - (not cells[room - 1])
            cells = cells[:kept] + _cells_of("…", self.as_ascii)
        start, end = max(0, x), min(self.width, x + len(cells))
        if y in self._rows and start < end:
            row = self._letters[y]
            # Half of a wide character cannot stay.
            if not row[start]:
                row[start - 1] = " "
            if end < self.width and not row[end]:
                row[end] = " "
            row[start:end] = cells[start - x : end - x]
            row[start] = row[start] or " "
            if end - x < len(cells) and not cells[end - x]:
                row[end - 1] = " "
            self._inks[y][start:end] = [(ink, bold)] * (end - start)
            if ground:
                self._grounds[y][start:end] = [ground] * (end - start)
        return x + len(cells)

    def write_lines(self, x: int, y: int, lines: Iterable[str], ink: str, ground: str | None = None) -> None:
        for row, line in enumerate(lines, y):
            self.write(x, row, line, ink, ground)

    def centre(self, box: Box, row: int, text: str, ink: str = "plain", *, bold: bool = False) -> None:
        self.write(box.centred(self.measure(text), 1).x, box.y + row, text, ink, bold=bold, room=box.width)

    def fill(self, box: Box, ground: str = "paper") -> None:
        self.write_lines(box.x, box.y, [" " * box.width] * box.height, "plain", ground)

    def heading(self, room: Box, title: str, ink: str = "grey") -> int:
        """Gives the rows used: none for no title."""
        if title:
            self.write(room.x, room.y, "─" * room.width, "faint")
            self.write(room.x, room.y, f"{title} ", ink, bold=True, room=room.width)
        return int(bool(title))

    def frame(self, box: Box, ink: str = "faint", title: str = "", strong: bool = False) -> None:
        corners, across, down = ("╔╗╚╝", "=" if self.as_ascii else "═", "║") if strong else ("╭╮╰╯", "─", "│")
        self.write(box.x, box.y, corners[0] + across * (box.width - 2) + corners[1], ink)
        self.write(box.x, box.y + box.height - 1, corners[2] + across * (box.width - 2) + corners[3], ink)
        for x in (box.x, box.right - 1):
            self.write_lines(x, box.y + 1, down * (box.height - 2), ink)
        if title:
            self.write(box.x + 2, box.y, f" {title} ", "yellow", bold=True, room=box.width - 4)

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        """A line that fits keeps its spacing, since it may be part of a table."""
        return _wrapped(text, max(2, width), self.as_ascii)

    def paragraphs(self, box: Box, texts: Iterable[str], ink: str = "plain") -> int:
        """Gives the rows used."""
        lines = [line for text in texts for line in self.wrap(text, box.width)][: box.height]
        self.write_lines(box.x, box.y, lines, ink)
        return len(lines)

    def changed_rows(self, before: "Canvas") -> list[int]:
        is_resized = (before.width, before.height) != (self.width, self.height)
        return [y for y in self._rows if is_resized or self._row(y) != before._row(y)]

    def _row(self, y: int) -> object:
        return self._letters[y], self._inks[y], self._grounds[y]

    def segments(self, y: int) -> list[Segment]:
        segments, x = [], 0
        for (ink, ground), run in groupby(zip(self._inks[y], self._grounds[y], strict=True)):
            end = x + len(list(run))
            segments.append(Segment("".join(self._letters[y][x:end]), _style(*ink, ground, self.colour)))
            x = end
        return segments

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._letters)


def half_blocks(pixels: list[list[bool]]) -> list[str]:
    """Two rows of pixels to a line."""
    pixels = pixels + [[False] * len(pixels[0])] * (len(pixels) % 2)
    return [
        "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]

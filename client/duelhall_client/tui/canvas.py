"""A grid of character cells to draw on, and the spots on it that can be chosen."""

from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment
from rich.style import Style

from duelhall_client.charset import displayable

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

Target = tuple[Literal["cell", "item", "choice", "copy"], str]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def below(self, rows: int) -> "Box":
        return Box(self.x, self.y + rows, self.width, max(0, self.height - rows))

    def centred(self, width: int, height: int) -> "Box":
        return Box(
            self.x + max(0, self.width - width) // 2,
            self.y + max(0, self.height - height) // 2,
            width,
            height,
        )

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


@cache
def _style(ink: str, ground: str, bold: bool) -> Style:
    return Style(color=COLOURS.get(ink, COLOURS["plain"]), bgcolor=COLOURS[ground], bold=bold)


class Canvas:
    def __init__(self, width: int, height: int, as_ascii: bool = False, colour: bool = True) -> None:
        self.width, self.height = width, height
        self.as_ascii = as_ascii
        self.fancy = colour and not as_ascii  # shapes that only work in colour may be used
        self.spots: dict[Target, Box] = {}
        self.moving = False  # it shows something that changes with time
        self._cells = [[(" ", "plain", "paper", False)] * width for _ in range(height)]

    def measure(self, text: str) -> int:
        return cell_len(displayable(text, self.as_ascii))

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
        if not 0 <= y < self.height or room <= 0:
            return x
        text = displayable(text, self.as_ascii)
        if cell_len(text) > room:
            text = (chop_cells(text, room - 1)[0] if room > 2 else "") + displayable("…", self.as_ascii)
        row = self._cells[y]
        pieces = (
            [(c, 1) for c in text]
            if text.isascii()
            else [(text[a:b], w) for a, b, w in split_graphemes(text)[0]]
        )
        for piece, width in pieces:
            if width and x >= 0 and x + width <= self.width:
                self._split_wide(row, x, x + width)
                row[x] = (piece, ink, ground or row[x][2], bold)
                row[x + 1 : x + width] = [("", *row[x][1:])] * (width - 1)
            x += width
        return x

    def _split_wide(self, row: list[tuple[str, str, str, bool]], start: int, end: int) -> None:
        """Half of a wide character cannot stay."""
        if not row[start][0]:
            row[start - 1] = (" ", *row[start - 1][1:])
        if end < self.width and not row[end][0]:
            row[end] = (" ", *row[end][1:])

    def centre(
        self,
        box: Box,
        row: int,
        text: str,
        ink: str = "plain",
        ground: str | None = None,
        *,
        bold: bool = False,
    ) -> None:
        self.write(
            box.x + max(0, box.width - self.measure(text)) // 2,
            box.y + row,
            text,
            ink,
            ground,
            bold=bold,
            room=box.width,
        )

    def fill(self, box: Box, ground: str = "paper") -> None:
        for y in range(box.y, box.y + box.height):
            self.write(box.x, y, " " * box.width, ground=ground)

    def frame(self, box: Box, ink: str = "faint", title: str = "", strong: bool = False) -> None:
        corners, across, down = ("╔╗╚╝", "=" if self.as_ascii else "═", "║") if strong else ("╭╮╰╯", "─", "│")
        self.write(box.x, box.y, corners[0] + across * (box.width - 2) + corners[1], ink)
        self.write(box.x, box.y + box.height - 1, corners[2] + across * (box.width - 2) + corners[3], ink)
        for y in range(box.y + 1, box.y + box.height - 1):
            self.write(box.x, y, down, ink)
            self.write(box.x + box.width - 1, y, down, ink)
        if title:
            self.write(box.x + 2, box.y, f" {title} ", "yellow", bold=True, room=box.width - 4)

    def wrap(self, text: str, width: int) -> list[str]:
        """A line that fits keeps its spacing, since it may be part of a table."""
        text, width = displayable(text, self.as_ascii), max(2, width)
        if cell_len(text) <= width:
            return [text]
        lines: list[str] = []
        for word in text.split():
            if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
                lines[-1] += f" {word}"
            else:
                lines += chop_cells(word, width)
        return lines

    def paragraphs(self, box: Box, texts: tuple[str, ...], ink: str = "plain") -> int:
        """Gives the rows used."""
        lines = [line for text in texts for line in self.wrap(text, box.width)][: box.height]
        for row, line in enumerate(lines):
            self.write(box.x, box.y + row, line, ink)
        return len(lines)

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y], key=lambda cell: cell[1:])
        return [Segment("".join(cell[0] for cell in run), _style(*look)) for look, run in runs]

    def text(self) -> str:
        return "\n".join("".join(cell[0] for cell in row).rstrip() for row in self._cells)


def half_blocks(pixels: list[list[bool]]) -> list[str]:
    """Two rows of pixels to a line."""
    pixels = pixels + [[False] * len(pixels[0])] * (len(pixels) % 2)
    return [
        "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]

"""Large marks and the logo, worked out for any size."""

import math
from functools import cache

from duelhall_client.tui.canvas import Box, Canvas, half_blocks

_LETTERS = (
    "####.  #...#  #####  #....",
    "#...#  #...#  #....  #....",
    "#...#  #...#  ####.  #....",
    "#...#  #...#  #....  #....",
    "####.  .###.  #####  #####",
)


def draw_logo(canvas: Canvas, box: Box) -> int:
    """Gives the rows used."""
    for row, pixels in enumerate(_LETTERS):
        line = "".join("██" if pixel == "#" else "  " for pixel in pixels.replace("  ", " "))
        x = box.x + (box.width - len(line)) // 2
        canvas.write(x, box.y + row, line[:24], "X")
        canvas.write(x + 24, box.y + row, line[24:], "O")
    canvas.centre(box, 6, "Five games. Five bots. One friend at a time.", "dim")
    return 8


def draw_small_logo(canvas: Canvas, x: int, y: int) -> int:
    """Three rows high. Gives its width."""
    pixels = [[pixel == "#" for pixel in row.replace("  ", " ")] for row in ("." * 26, *_LETTERS)]
    lines = ["", "D U E L"] if canvas.as_ascii else half_blocks([row[:23] for row in pixels])
    for row, line in enumerate(lines):
        canvas.write(x, y + row, line[:12], "X", bold=True)
        canvas.write(x + 12, y + row, line[12:], "O")
    return len(lines[-1])


@cache
def large_mark(holder: str, rows: int, as_ascii: bool, room: int) -> list[str]:
    """`rows` lines tall and twice as many columns wide, in the middle of `room` lines."""
    size = 2 * rows
    if holder not in "XO":
        return [holder * size] * rows
    if as_ascii:
        return _ascii_mark(holder, room)
    middle, stroke = (size - 1) / 2, max(1.0, size / 6)

    def lit(x: int, y: int) -> bool:
        if holder == "X":
            return abs(abs(x - middle) - abs(y - middle)) < stroke
        return size / 2 - stroke - 0.2 < math.hypot(x - middle, y - middle) <= size / 2 + 0.05

    margin = [[False] * size] * (room - rows)
    return half_blocks(margin + [[lit(x, y) for x in range(size)] for y in range(size)])


def _ascii_mark(holder: str, rows: int) -> list[str]:
    size = 2 * rows
    if holder == "O":
        inside = size - 2
        return [f"/{'~' * inside}\\", *[f"|{' ' * inside}|"] * (rows - 2), f"\\{'_' * inside}/"]
    lines = []
    for row in range(rows):
        line = [" "] * size
        falling, rising = 2 * row, size - 2 - 2 * row
        line[falling : falling + 2] = "\\\\"
        line[rising : rising + 2] = "XX" if falling == rising else "//"
        lines.append("".join(line))
    return lines

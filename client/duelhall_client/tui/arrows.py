"""Arrows over a board: a trail that covers no piece, and the label at its end."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.colours import readable
from duelhall_shared.scene import Arrow

_HEADS = "→↘↓↙←↖↑↗"
_ASCII_HEADS = r">\v/<\^/"
_FREE = " ·.•─│-|" + _HEADS


def _middle(box: Box) -> tuple[int, int]:
    return box.x + box.width // 2 - (box.width > 2 and box.width % 2 == 0), box.y + (box.height - 1) // 2


def draw_arrows(
    canvas: Canvas, arrows: Iterable[Arrow], boxes: Mapping[str, Box], middles: Mapping[str, tuple[int, int]]
) -> None:
    """`middles` are where pieces stand, if not in the middle of their cells."""
    for arrow in arrows:
        points = [middles.get(cell) or _middle(boxes[cell]) for cell in arrow.cells if cell in boxes]
        head = "*"
        for (x0, y0), (x1, y1) in pairwise(points):
            eighth = round(math.atan2(2 * (y1 - y0), x1 - x0) * 4 / math.pi) % 8
            head = (_ASCII_HEADS if canvas.as_ascii else _HEADS)[eighth]
            steps = max(abs(x1 - x0) // 3, abs(y1 - y0), 2)
            trail = [
                (round(x0 + (x1 - x0) * n / steps), round(y0 + (y1 - y0) * n / steps))
                for n in range(1, steps)
            ]
            free = [point for point in trail if canvas.letter_at(*point) in _FREE]
            # A sign on the border of two cells breaks it, so that is the last resort.
            for x, y in free or [point for point in trail if canvas.letter_at(*point) == "▄"][:1]:
                canvas.write(x, y, head, readable(arrow.colour, canvas.ground_at(x, y)), bold=True)
        if not points or arrow.cells[-1] not in boxes:
            continue
        (x, y), box = points[-1], boxes[arrow.cells[-1]]
        if box.height > 2 and box.width > 7:  # a large cell, which has room beside what it holds
            label = f" {arrow.label or head} "
        elif canvas.letter_at(x, y) in f"{_FREE}+▄":
            label = arrow.label if 0 < len(arrow.label) < box.width else (arrow.label or head)[0]
        else:
            x, label = x + 1, (arrow.label or head)[0]
        canvas.write(x - (len(label) - 1) // 2, y, label, "paper", arrow.colour, bold=True)

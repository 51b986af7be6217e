"""Pictures in characters: the logo, large marks, cards and small boards."""

import math
from functools import cache

from duelhall_client.tui.canvas import Box, Canvas, half_blocks
from duelhall_client.tui.places import draw_places, still_cells
from duelhall_shared.scene import Board, Card, Mark
from duelhall_shared.text_layout import fit_layout

CARD_SIZES = ((19, 9), (15, 7), (11, 5))
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left
_INKS = {"X": "X", "O": "O", ".": "faint"}
_LETTERS = (
    "####. #...# ##### #....",
    "#...# #...# #.... #....",
    "#...# #...# ####. #....",
    "#...# #...# #.... #....",
    "####. .###. ##### #####",
)


def draw_logo(canvas: Canvas, box: Box) -> int:
    """Gives the rows used."""
    for row, pixels in enumerate(_LETTERS):
        line = "".join("██" if pixel == "#" else "  " for pixel in pixels)
        x = box.x + (box.width - len(line)) // 2
        canvas.write(x, box.y + row, line[:24], "X")
        canvas.write(x + 24, box.y + row, line[24:], "O")
    canvas.centre(box, 6, "Many games. Five bots. One friend at a time.", "dim")
    return 8


def draw_small_logo(canvas: Canvas, x: int, y: int) -> int:
    """Three rows high. Gives its width."""
    pixels = [[pixel == "#" for pixel in row] for row in ("." * 23, *_LETTERS)]
    lines = ["", "D U E L"] if canvas.as_ascii else half_blocks(pixels)
    for row, line in enumerate(lines):
        canvas.write(x, y + row, line[:12], "X", bold=True)
        canvas.write(x + 12, y + row, line[12:], "O")
    return len(lines[-1])


@cache
def large_mark(holder: str, room: int, as_ascii: bool) -> list[str]:
    """Twice as many columns wide as it is tall, in the middle of `room` lines."""
    rows = room - (room > 3)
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


def draw_card(
    canvas: Canvas, box: Box, card: Card, *, label: str = "", strong: bool = False, faded: bool = False
) -> None:
    """The owner shows as a letter too, for terminals without colour."""
    ink, star_ink, text_ink = ("dim", "dim", "dim") if faded else (card.owner or "grey", "yellow", "plain")
    inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
    canvas.fill(box)
    canvas.fill(inside, f"{card.owner}-tint" if card.owner and not faded else "bar")
    canvas.frame(box, "yellow" if strong else ink, strong=strong)
    if box.width < 11:  # edge on, in the middle of a flip
        return
    after_label = canvas.write(box.x + 1, box.y, label or card.owner or "", ink, bold=True, room=inside.width)
    if len(card.values) != 4:
        for row in range(inside.height):
            canvas.write(inside.x, inside.y + row, ("╱╲" * box.width)[row % 2 :][: inside.width], "faint")
        return
    # The type stands in the frame: beside a value, it would read as a type with a level.
    spare = inside.right - after_label - 1
    stars_fit = card.stars + canvas.measure(card.kind) <= spare and not (card.kind and box.width == 11)
    end = inside.right - card.stars * stars_fit
    if stars_fit:
        canvas.write(end, box.y, "★" * card.stars, star_ink)
    elif card.stars:
        canvas.write(inside.right - 2, inside.y, f"★{card.stars}", "dim")
    canvas.write(end - min(spare, canvas.measure(card.kind)), box.y, card.kind, text_ink, room=spare)
    middle, centre = inside.height // 2, inside.x + inside.width // 2
    rise, reach = min(middle, 2), min(inside.width // 2 - 1, 4)
    for value, (across, down) in zip(card.values, _SIDES, strict=True):
        canvas.write(centre + across * reach, inside.y + middle + down * rise, value, text_ink, bold=True)
    canvas.centre(inside, middle, card.badge, "green" if card.badge.startswith("+") else "red")
    canvas.centre(Box(inside.x, box.y, inside.width, 1), box.height - 1, card.name, ink)


def miniature_size(board: Board, labelled: bool = False) -> tuple[int, int]:
    if board.layout:
        text = fit_layout(board.layout, 0, 0, 1, labelled)
        return text.width, text.height
    return 2 * max(map(len, board.rows), default=0) + 1, len(board.rows)


def draw_miniature(canvas: Canvas, x: int, y: int, board: Board, labelled: bool = False) -> None:
    if board.layout:
        text = fit_layout(board.layout, 0, 0, 1, labelled)
        draw_places(canvas, Box(x, y, text.width, text.height), board, text, still_cells(board, text))
        return
    marks = {mark.at: mark for mark in board.marks}
    for row, holders in enumerate(board.rows):
        for column, holder in enumerate(holders):
            name, at = f"{row + 1},{column + 1}", x + 2 * column + 1
            mark = marks.get(name) or Mark(name)
            letter, ink = "·" if holder == "." else holder, _INKS.get(holder, "brown")
            if holder == "." and (mark.ghost or mark.hinted or mark.badge):
                letter, ink = mark.badge or mark.ghost.lower() or "?", "purple"
            canvas.write(at, y + row, letter, ink, "gold" if name in board.line else None, bold=holder != ".")
            edges = "{}" if mark.guarded else "()" if name in board.last else ""
            if edges:
                canvas.write(at - 1, y + row, edges[0], "yellow")
                canvas.write(at + 1, y + row, edges[1], "yellow")

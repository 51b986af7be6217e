"""Rich text with its pictures, and tables of text. Each function gives the rows that it used."""

from collections.abc import Sequence

from duelhall_client.tui.canvas import TALL, Box, Canvas
from duelhall_client.tui.pictures import CARD_SIZES, draw_card, draw_miniature, miniature_size
from duelhall_shared.pages import Grid
from duelhall_shared.scene import Item, Passage


def draw_prose(canvas: Canvas, room: Box, passages: Sequence[Passage]) -> int:
    y = room.y
    for passage in passages:
        y += _draw_passage(canvas, Box(room.x, y, room.width, TALL), passage) + 1
    return max(0, y - room.y - 1)


def _draw_passage(canvas: Canvas, room: Box, passage: Passage) -> int:
    board = passage.board
    width, height = miniature_size(board) if board else (0, 0)
    beside = bool(board) and room.width - width >= 36
    text = room._replace(width=room.width - (width + 2) * beside)
    if passage.heading:
        canvas.write(text.x, text.y, passage.heading, "yellow", bold=True, room=text.width)
        text = text.below(1)
    if passage.text:
        text = text.below(canvas.paragraphs(text, (passage.text,)))
    for point in passage.points:
        canvas.write(text.x, text.y, "•", "yellow")
        text = text.below(canvas.paragraphs(text.beside(2), (point,)))
    if board:
        x, y = (room.right - width, room.y) if beside else (room.x + 1, text.y)
        draw_miniature(canvas, x, y, board)
        text = text.below(max(0, y + height - text.y))
    rest = text._replace(width=room.width)
    return rest.y - room.y + _draw_items(canvas, rest, passage.items)


def _draw_items(canvas: Canvas, room: Box, items: Sequence[Item]) -> int:
    """Pictures side by side with their words below; items of words alone as a list."""
    if not any(item.card or item.art for item in items):
        indent, y = min(22, max((canvas.measure(item.label) for item in items), default=0)) + 2, room.y
        for item in items:
            ink = "orange" if item.ink == "plain" else item.ink
            canvas.write(room.x, y, item.label, ink, bold=True, room=room.width)
            y += canvas.measure(item.label) >= indent and bool(item.detail)
            y += canvas.paragraphs(room._replace(y=y).beside(indent), (item.detail,))
        return y - room.y
    card_width, card_height = CARD_SIZES[-1]
    widest = max(card_width, *(canvas.measure(line) for item in items for line in item.art), 0) + 2
    across = max(1, min(len(items), room.width // max(widest, 18)))
    width, y = room.width // across, room.y
    for first in range(0, len(items), across):
        heights = []
        for column, item in enumerate(items[first : first + across]):
            box = Box(room.x + column * width, y, width - 1, TALL)
            if item.card:
                draw_card(canvas, Box(box.x, y, card_width, card_height), item.card)
            for row, line in enumerate(() if item.card else item.art):
                canvas.write(box.x, y + row, line, item.ink, room=box.width)
            box = box.below(card_height if item.card else len(item.art))
            box = box.below(canvas.paragraphs(box, filter(None, [item.label])))
            heights.append(box.y - y + canvas.paragraphs(box, filter(None, [item.detail]), "dim"))
        y += max(heights)
    return y - room.y


def _is_number(text: str) -> bool:
    return not text.strip("0123456789.,+-%?½ ")


def draw_grid(canvas: Canvas, room: Box, grid: Grid) -> int:
    """Numbers stand to the right. Where it is too wide, the widest columns give way."""
    top, rows = room.y, [grid.header, *grid.rows] if any(grid.header) else list(grid.rows)
    columns = range(max(map(len, rows), default=0))
    widths = [max(canvas.measure(row[at]) for row in rows if at < len(row)) for at in columns]
    numeric = [all(_is_number(row[at]) for row in grid.rows if at < len(row)) for at in columns]
    for _ in range(sum(widths) + 2 * len(widths) - room.width):
        widths[widths.index(max(widths))] -= 1
    for index, row in enumerate(rows, len(grid.rows) - len(rows)):
        box, own = room._replace(height=1), index == grid.own_row
        room = room.below(1)
        if not canvas.shows(box):
            continue
        if own:
            canvas.fill(box._replace(width=sum(widths) + 2 * len(widths)), "gold")
        x = canvas.write(box.x, box.y, "▶" if own else " ", "yellow")
        for text, width, to_the_right in zip(row, widths, numeric, strict=False):
            at = x + max(0, width - canvas.measure(text)) * to_the_right
            canvas.write(at, box.y, text, "dim" if index < 0 else "plain", bold=own, room=width)
            x += width + 2
    return room.y - top

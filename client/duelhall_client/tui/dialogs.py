"""A box over the screen: something to read, a question, or the table's commands."""

from duelhall_client.tui.actions import Copy
from duelhall_client.tui.buttons import Chip, draw_chip, draw_entries
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.display import Dialog
from duelhall_client.tui.prose import draw_prose
from duelhall_client.wording import page_text
from duelhall_shared.replies import Article

WIDEST = 92


def draw_dialog(canvas: Canvas, body: Box, dialog: Dialog) -> None:
    article, chips = dialog.article, dialog.options
    text = page_text(Article("", table=article.table) if article.passages else article)
    widths = [30, canvas.measure(article.title) + 6, *map(canvas.measure, text)]
    widths += (chip.width(canvas) + 24 * bool(chip.detail) for chip in chips)
    width = min(body.width, WIDEST, WIDEST if article.passages else 4 + max(widths))

    def draw(box: Box) -> int:
        rest = box.below(canvas.paragraphs(box, text) + bool(text and (chips or article.passages)))
        rest = rest.below(draw_prose(canvas, rest, article.passages))
        return rest.y - box.y + draw_entries(canvas, rest, chips, "bar")

    rows = canvas.measure_rows(width - 4, draw)
    box = body.centred(width, min(body.height, rows + 4))
    padding = int(box.height == rows + 4)
    canvas.spots.clear()
    canvas.fill(box, "bar")
    canvas.frame(box, "yellow", article.title)
    inside = Box(box.x + 2, box.y + 1 + padding, width - 4, box.height - 2 - 2 * padding)
    canvas.draw_scrolled(inside, dialog.scroll, draw)
    bottom = box.y + box.height - 1
    if dialog.scroll.most:
        canvas.write(box.x + 2, bottom, " ↑ ↓ scroll ", "dim")
    if article.copy:
        copy = Chip(("copy", ""), Copy(article.copy), "", "Copy")
        draw_chip(canvas, Box(box.right - 22, bottom, 6, 1), copy)
    close = Box(box.right - 15, bottom, 12, 1)
    canvas.offer(("close", ""), close, "close", mouse_only=True)
    canvas.write(close.x, bottom, " Esc closes ", "dim")

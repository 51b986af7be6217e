"""A box over the screen: something to read, a question, or the table's commands."""

from duelhall_client.tui.actions import Close, Copy
from duelhall_client.tui.buttons import Chip, chip_width, draw_chip, draw_entries
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.display import Dialog
from duelhall_client.tui.prose import draw_prose
from duelhall_client.wording import page_text
from duelhall_shared.replies import Article
from duelhall_shared.scene import Control

WIDEST = 92


def draw_dialog(canvas: Canvas, body: Box, dialog: Dialog) -> None:
    article = dialog.article
    text = page_text(Article("", table=article.table) if article.passages else article)
    chips = [
        Chip(
            ("option", key),
            action,
            key,
            label,
            action.command if isinstance(action, Control) and len(dialog.options) > 2 else "",
        )
        for key, label, action in dialog.options
    ]
    widths = [
        canvas.measure(article.title) + 6,
        30,
        *map(canvas.measure, text),
        WIDEST * bool(article.passages),
    ]
    widths += (chip_width(canvas, chip) + 24 * bool(chip.detail) for chip in chips)
    width = min(body.width, WIDEST, 4 + max(widths))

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
        draw_chip(
            canvas, Box(box.right - 22, bottom, 6, 1), Chip(("copy", ""), Copy(article.copy), "", "Copy")
        )
    close = Box(box.right - 15, bottom, 12, 1)
    canvas.offer(("close", ""), close, Close(), mouse_only=True)
    canvas.write(close.x, bottom, " Esc closes ", "dim")

"""The parts of a page that list things to choose from. Each function gives the rows that it used."""

import math

from duelhall_client.tui.actions import SetValue
from duelhall_client.tui.buttons import (
    chip_of,
    column_widths,
    draw_chip,
    draw_chips,
    draw_entries,
    draw_entry,
)
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.pictures import CARD_SIZES, draw_card, draw_miniature, miniature_size
from duelhall_client.wording import card_text, date_text
from duelhall_shared.pages import Buttons, Cards, Chart, Ladder, Rows, Tiles
from duelhall_shared.scene import Item

_STATES = {
    "waiting": ("○ waiting", "yellow"),
    "playing": ("▶ playing", "green"),
    "over": ("■ over", "dim"),
    "online": ("● online", "green"),
    "offline": ("○ offline", "dim"),
}


def draw_buttons(canvas: Canvas, room: Box, part: Buttons, tight: bool) -> int:
    chips = list(map(chip_of, part.buttons))
    compact = tight or any(button.shortcut for button in part.buttons)
    compact &= room.width < 60 or not any(chip.detail for chip in chips)
    return (draw_chips if compact else draw_entries)(canvas, room, chips)


def draw_rows(canvas: Canvas, room: Box, part: Rows, server_now: float) -> int:
    top, rows = room.y, [row for row in part.rows if row.buttons]
    firsts = [chip_of(row.buttons[0], row.urgent) for row in rows]
    widths = column_widths(canvas, firsts)
    for row, first in zip(rows, firsts, strict=True):
        state, ink = _STATES.get("" if row.urgent else row.state, ("", "dim"))
        when = "" if row.when is None else f" {date_text(row.when)}"
        if row.deadline is not None:
            when = f" {canvas.countdown(row.deadline - server_now):>7} "
        others = list(map(chip_of, row.buttons[1:]))
        tail, extra = len(when) + 10 * bool(state), sum(chip.width(canvas) + 1 for chip in others)
        terms = canvas.measure(first.detail) + 2 if row.urgent else 0  # nobody should answer them unseen
        label = widths[0] + max(widths[1], canvas.measure(first.label)) + 2
        beside = not others or room.width - tail - extra >= max(30, label + terms)
        box = Box(room.x, room.y, room.width - tail - extra * beside, 1)
        draw_entry(canvas, box, first, widths)
        canvas.write(room.right - tail, room.y, when, "dim" if row.deadline is None else "orange")
        canvas.write(room.right - 9, room.y, state, ink)
        rest = room.beside(box.width + 1) if beside else room.below(1).beside(widths[0] + 2)
        room = room.below(max(1, draw_chips(canvas, rest, others) + (not beside)))
    return room.y - top


def draw_ladder(canvas: Canvas, room: Box, part: Ladder) -> int:
    """A rung takes a second row for its detail where the terminal has the height."""
    top, roomy = room.y, canvas.height >= 2 * len(part.rungs) + 22
    chips = [chip_of(rung.button) for rung in part.rungs]
    keys, labels = column_widths(canvas, chips)
    marks = ("★ " * rung.cleared + rung.record for rung in part.rungs)
    tail = min(room.width // 3, max(map(canvas.measure, marks), default=0))
    for rung, chip in zip(part.rungs, chips, strict=True):
        first = chip._replace(detail=rung.character, bold=True) if roomy or not chip.detail else chip
        draw_entry(canvas, Box(room.x, room.y, room.width - tail - bool(tail), 1), first, (keys, labels))
        x = canvas.write(room.right - tail, room.y, "★ " * rung.cleared, "yellow", bold=True)
        canvas.write(x, room.y, rung.record, "green" if rung.cleared else "grey", room=room.right - x)
        room = room.below(1)
        if roomy and chip.detail:
            room = room.below(canvas.paragraphs(room.beside(keys + labels + 4), (chip.detail,), "dim"))
    return room.y - top


def draw_tiles(canvas: Canvas, room: Box, part: Tiles, compact: bool, all_pictures: bool) -> int:
    """Where a low terminal cannot show the pictures in one row, they are a list, and the focus's picture."""
    heading, chips = 0, [chip_of(tile.button) for tile in part.tiles]
    if part.button:
        heading = draw_entries(canvas, room, [chip_of(part.button)])
        room = room.below(heading).beside(3)
    if compact or not chips:
        return heading + draw_chips(canvas, room, chips)
    sizes = [miniature_size(tile.picture) for tile in part.tiles]
    width = max(*(size[0] for size in sizes), *(min(28, chip.width(canvas)) for chip in chips)) + 2
    width, height = min(room.width, width), max(size[1] for size in sizes) + 2
    across = room.width // width
    if across < len(chips) and not all_pictures:
        rows = draw_entries(canvas, room, chips)
        at = next((index for index, chip in enumerate(chips) if chip.target == canvas.focus), 0)
        box = Box(room.x + 1, room.y + rows, width, height)
        canvas.frame(box, title=chips[at].key)
        draw_miniature(canvas, *box.centred(*sizes[at])[:2], part.tiles[at].picture)
        return heading + rows + height
    for index, (tile, chip, size) in enumerate(zip(part.tiles, chips, sizes, strict=True)):
        box = Box(room.x + index % across * width, room.y + index // across * height, width, height)
        if canvas.shows(box):
            focused = canvas.focus == chip.target
            canvas.frame(box, "yellow" if focused else "faint", strong=focused)
            draw_miniature(canvas, *box.centred(*size)[:2], tile.picture)
        label = min(width - 2, chip.width(canvas))
        draw_chip(canvas, Box(box.x + (width - label) // 2, box.y + height - 1, label, 1), chip, "paper")
        canvas.enlarge_last_spot(box)
    return heading + height * math.ceil(len(chips) / across)


def draw_cards(canvas: Canvas, room: Box, part: Cards) -> int:
    width, height = CARD_SIZES[-2 if room.width >= 105 and canvas.height >= 40 else -1]
    across, count = max(1, room.width // width), max(part.slots, len(part.cards))
    for index in range(count):
        box = Box(room.x + index % across * width, room.y + index // across * height, width, height)
        if index >= len(part.cards):
            canvas.frame(box)
            canvas.centre(box, height // 2, "empty", "faint")
            continue
        entry = part.cards[index]
        button, about = entry.button, entry.why or card_text(entry.card)
        # By place, so that the focus stays where it is when a card goes.
        target = ("card", f"{part.slots} {index}")
        focused = canvas.offer(target, box, Item(button.label, why=entry.why) if entry.why else button, about)
        if canvas.shows(box):
            label = button.key if len(button.key) <= 4 else ""
            draw_card(canvas, box, entry.card, label=label, strong=focused, faded=bool(entry.why))
            canvas.write(box.x + 1, box.y + height - 2, "✓" * button.chosen, "green", bold=True)
    return height * math.ceil(count / across)


def draw_chart(canvas: Canvas, room: Box, chart: Chart) -> int:
    """Bars above the middle for X and below it for O, and a pointer at the move shown."""
    half, count = 1 if canvas.height < 32 else 3, len(chart.values)
    names = min(10, room.width // 4, max(map(canvas.measure, (chart.x_name, chart.o_name))))
    canvas.write(room.x, room.y + half - 1, chart.x_name, "X", room=names)
    canvas.write(room.x, room.y + half, chart.o_name, "O", room=names)
    plot = room.beside(names + 1)
    columns = min(plot.width, count * max(1, min(3, plot.width // max(1, count))))
    for column in range(columns):
        index, x = column * count // columns, plot.x + column
        value = chart.values[index]
        go = SetValue(chart.id, str(index))
        canvas.offer(("chart", str(column)), Box(x, room.y, 1, 2 * half + 1), go, mouse_only=True)
        canvas.write(x, room.y + half - 1, "·" if value is None else "▁", "faint")
        for level in range(half):
            share = min(1, abs(value or 0) * half - level)
            if value and value > 0 and share > 0:
                canvas.write(x, room.y + half - 1 - level, "▁▂▃▄▅▆▇█"[math.ceil(share * 8) - 1], "X")
            elif share > 0:
                canvas.write(x, room.y + half + level, "▔▀▀█"[math.ceil(share * 4) - 1], "O")
    if count:
        pointer = (2 * chart.current + 1) * columns // (2 * count)
        canvas.write(plot.x + pointer, room.y + 2 * half, "▲", "yellow")
    return 2 * half + 1

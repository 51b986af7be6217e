"""The parts around a board: panels, hands, menus, windows and the log."""

import math

from duelhall_client.tui.canvas import Box, Canvas, Target
from duelhall_client.tui.cards import draw_card
from duelhall_client.tui.display import Display
from duelhall_client.tui.stages import caption_at, draw_stage
from duelhall_shared.replies import View
from duelhall_shared.scene import Choice, Item, Panel, Stage, Window


def items_of(view: View) -> dict[Target, Item]:
    """The view's items, by the target that each is drawn as."""
    groups = [view.window.items] if view.window else [panel.items for panel in view.panels]
    return {
        _target(group, index): item for group, items in enumerate(groups) for index, item in enumerate(items)
    }


def _target(group: int, index: int) -> Target:
    return "item", f"{group}.{index}"


def _offer(canvas: Canvas, box: Box, target: Target, item: Item, display: Display) -> bool:
    """Makes the item choosable, and says whether to draw it as picked out."""
    if item.action or item.prefix or item.why:
        canvas.spots[target] = box
    return display.focus == target or (bool(item.prefix) and display.prefix.startswith(item.prefix))


def draw_hand(
    canvas: Canvas, room: Box, group: int, panel: Panel, display: Display, size: tuple[int, int]
) -> int:
    """Gives the rows used."""
    width, height = size
    canvas.write(room.x + 1, room.y, panel.title, panel.side or "plain", bold=True, room=room.width - 1)
    across = max(1, room.width // width)
    playable = any(item.prefix for item in panel.items)
    for index, item in enumerate(panel.items):
        box = Box(room.x + index % across * width, room.y + 1 + index // across * height, width, height)
        picked = _offer(canvas, box, _target(group, index), item, display) or item.chosen
        if item.card:
            draw_card(
                canvas, box, item.card, label=item.label, strong=picked, faded=playable and not item.prefix
            )
    return 1 + height * math.ceil(len(panel.items) / across)


def draw_panel(canvas: Canvas, room: Box, group: int, panel: Panel, display: Display) -> int:
    """Gives the rows used."""
    canvas.write(room.x, room.y, "─" * room.width, "faint")
    canvas.write(room.x, room.y, f"{panel.title} ", panel.side or "plain", bold=True, room=room.width)
    y = room.y + 1
    for meter in panel.meters:
        x = canvas.write(room.x + 1, y, f"{meter.label} ", "dim")
        x = canvas.write(x, y, "■" * meter.value, "yellow")
        x = canvas.write(x, y, "·" * (meter.most - meter.value), "faint")
        canvas.write(x + 1, y, f"{meter.value}/{meter.most}")
        y += 1
    for line in panel.lines:
        canvas.write(room.x + 1, y, line, "grey", room=room.width - 1)
        y += 1
    for index, item in enumerate(panel.items):
        box = Box(room.x, y, room.width, 1)
        picked = _offer(canvas, box, _target(group, index), item, display)
        usable = bool(item.action or item.prefix)
        canvas.fill(box, "lit" if picked else "paper")
        canvas.write(box.x, y, "▸" if picked else "+" if usable else " ", "yellow" if picked else "green")
        x = canvas.write(
            box.x + 1, y, item.label, item.ink if usable else "dim", bold=usable, room=box.width - 1
        )
        canvas.write(x + 1, y, item.detail, "dim", room=box.x + box.width - x - 1)
        y += 1
    return y - room.y


def _draw_choice(
    canvas: Canvas, box: Box, choice: Choice, display: Display, key_width: int, label_width: int
) -> None:
    target: Target = ("choice", choice.key)
    focused = display.focus == target
    canvas.spots[target] = box
    canvas.fill(box, "lit" if focused else "paper")
    canvas.write(box.x, box.y, "▸" if focused else " ", "yellow")
    x = canvas.write(box.x + 1, box.y, f"{choice.key:>{key_width}} ", "yellow", bold=True)
    end = box.x + box.width
    label = choice.label + " ✓" * choice.chosen
    after = canvas.write(x, box.y, label, "green" if choice.chosen else "plain", bold=focused, room=end - x)
    x = max(after + 1, x + label_width + 2)
    if end - x > 8:
        canvas.write(x, box.y, choice.detail, "dim", room=end - x)


def menu_width(canvas: Canvas, choices: tuple[Choice, ...]) -> int:
    keys, labels = _column_widths(canvas, choices)
    return keys + labels + 5 + max((canvas.measure(choice.detail) for choice in choices), default=0)


def _column_widths(canvas: Canvas, choices: tuple[Choice, ...]) -> tuple[int, int]:
    labels = (canvas.measure(choice.label) + 2 * choice.chosen for choice in choices)
    return max((len(choice.key) for choice in choices), default=1), min(34, max(labels, default=0))


def draw_menu(canvas: Canvas, room: Box, choices: tuple[Choice, ...], display: Display) -> int:
    """One choice to a row, scrolled to the focus where they do not all fit. Gives the rows used."""
    keys, labels = _column_widths(canvas, choices)
    focus = next((row for row, choice in enumerate(choices) if display.focus == ("choice", choice.key)), 0)
    first = max(0, min(focus + 2 - room.height, len(choices) - room.height))
    shown = choices[first : first + room.height]
    for row, choice in enumerate(shown):
        _draw_choice(
            canvas,
            Box(room.x, room.y + row, room.width, 1),
            choice,
            display,
            keys,
            labels * (room.width > 44),
        )
    return len(shown)


def draw_chips(canvas: Canvas, room: Box, choices: tuple[Choice, ...], display: Display) -> int:
    """Choices side by side. Gives the rows used."""
    x, y = room.x, room.y
    for choice in choices:
        width = len(choice.key) + canvas.measure(choice.label) + 3 + 2 * choice.chosen
        if x + width > room.x + room.width:
            x, y = room.x, y + 1
        _draw_choice(canvas, Box(x, y, width, 1), choice, display, 1, 0)
        x += width + 1
    return y - room.y + bool(choices)


def status_caption(canvas: Canvas, display: Display) -> str:
    """A cue's text stands in the status row if it fits there, and else in the log at once."""
    caption = display.playing.caption if display.playing else ""
    return caption if canvas.measure(caption) <= canvas.width - 2 else ""


def draw_log(canvas: Canvas, room: Box, display: Display) -> None:
    if room.height <= 0:
        return
    rows: list[tuple[str, str, str]] = []
    captioned = bool(status_caption(canvas, display))
    for who, what, ink in reversed(display.log[: len(display.log) - captioned]):
        lines = canvas.wrap(f"{who} {what}" if who else what, room.width - bool(who))
        # Chat's later lines are indented, so that none can pass for a line of the server's.
        rows[:0] = [(who * (not row), " " * bool(who and row) + line, ink) for row, line in enumerate(lines)]
        if len(rows) >= room.height + display.scrolled:
            break
    display.scrolled = max(0, min(display.scrolled, len(rows) - room.height))
    for y, (who, line, ink) in enumerate(rows[: len(rows) - display.scrolled][-room.height :], room.y):
        canvas.write(room.x, y, line, "plain" if ink in "XO" else ink, room=room.width)
        canvas.write(room.x, y, who, ink, bold=True, room=room.width)


def window_height(window: Window) -> int:
    stage = window.stage
    if window.items or stage is None:
        return 16
    return min(16 + 2 * bool(stage.captions), 2 + len(window.lines) + stage.height + 2 * bool(stage.captions))


def draw_window(canvas: Canvas, box: Box, window: Window, display: Display, ms: float) -> None:
    canvas.fill(box)
    canvas.frame(box, "purple", window.title)
    inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
    below = inside.below(len(window.lines))
    if window.stage:
        _draw_captioned(
            canvas, inside if window.items else below, window.stage, display, ms, not window.items
        )
    for row, line in enumerate(window.lines):
        canvas.centre(inside, row, f" {line} " if line else "")
    slot = below.width // max(1, len(window.items))
    for index, item in enumerate(window.items):
        text = [line for part in (item.label, item.detail) if part for line in canvas.wrap(part, slot - 4)]
        width = min(slot, 4 + max(map(canvas.measure, [*text, *item.art])))
        height = min(below.height, 2 + len(item.art) + len(text))
        card = Box(below.x + index * slot, below.y, slot, below.height).centred(width, height)
        focused = _offer(canvas, card, _target(0, index), item, display)
        canvas.fill(card)
        canvas.frame(card, "green" if item.chosen else "yellow" if focused else "faint", strong=item.chosen)
        if focused:
            canvas.centre(card, 0, " ▼ ", "yellow")
        art_x = card.x + (width - max(map(canvas.measure, item.art), default=0)) // 2
        for row, line in enumerate(item.art):
            canvas.write(art_x, card.y + 1 + row, line, item.ink)
        for row, line in enumerate(text[: height - 2 - len(item.art)], 1 + len(item.art)):
            canvas.centre(card, row, line, bold=focused)


def _draw_captioned(
    canvas: Canvas, room: Box, stage: Stage, display: Display, ms: float, captioned: bool
) -> None:
    canvas.moving = True
    caption = canvas.wrap(caption_at(stage, ms), room.width - 2)[:2] if captioned else []
    # Without motion, each caption gets one still picture.
    still = max((since for since, _ in stage.captions if since <= ms), default=0) + 1500
    draw_stage(
        canvas,
        room._replace(height=room.height - 2 * bool(captioned and stage.captions)),
        stage,
        ms if display.motion else still,
    )
    for row, line in enumerate(caption, room.height - 2):
        canvas.centre(room, row, line)

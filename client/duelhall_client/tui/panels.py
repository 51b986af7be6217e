"""The parts around a board: panels, hands and windows."""

import math
from collections.abc import Sequence

from duelhall_client.tui.buttons import Chip, draw_chips, draw_heading
from duelhall_client.tui.canvas import Box, Canvas, Target
from duelhall_client.tui.cards import draw_card
from duelhall_client.tui.display import Display
from duelhall_client.tui.stages import FRAME_SECONDS, caption_at, draw_stage
from duelhall_client.wording import card_text
from duelhall_shared.scene import Item, Panel, Stage, Window

WINDOW = -1  # its number among the groups of items


def _target(group: int, index: int) -> Target:
    return "item", f"{group}.{index}"


def _offer(canvas: Canvas, box: Box, target: Target, item: Item, display: Display) -> bool:
    """Makes the item choosable, and says whether to draw it as picked out."""
    if not display.table or not (item.action or item.prefix or item.why):
        return False
    focused = canvas.offer(target, box, item, card_text(item.card) if item.card else item.detail)
    return focused or (bool(item.prefix) and display.prefix.startswith(item.prefix))


def _is_hinted(item: Item, display: Display) -> bool:
    hint = display.table.hint if display.table else ""
    return item.hinted or bool(
        hint and (hint == item.action or (item.prefix and hint.startswith(item.prefix)))
    )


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
        if _is_hinted(item, display):
            canvas.write(box.x + 1, box.y + 1, " ? ", "paper", "purple", bold=True)
    return 1 + height * math.ceil(len(panel.items) / across)


def draw_panels(canvas: Canvas, room: Box, panels: Sequence[Panel], display: Display) -> int:
    """Gives the rows used."""
    rest = room
    for group, panel in enumerate(panels):
        rest = rest.below(draw_panel(canvas, rest, group, panel, display))
    return rest.y - room.y


def draw_actions(canvas: Canvas, room: Box, panels: Sequence[Panel]) -> int:
    """Only what can be chosen in the panels, a row for each, where a window leaves no room for more."""
    rest = room
    for group, panel in enumerate(panels):
        items = [(index, item) for index, item in enumerate(panel.items) if item.action]
        if items:
            x = canvas.write(rest.x, rest.y, f"{panel.title} ", "grey", room=rest.width // 3)
            chips = (Chip(_target(group, index), item, "", item.label, item.detail) for index, item in items)
            rest = rest.below(draw_chips(canvas, rest.beside(x - rest.x), chips))
    return rest.y - room.y


def draw_panel(canvas: Canvas, room: Box, group: int, panel: Panel, display: Display) -> int:
    """Gives the rows used."""
    draw_heading(canvas, room, panel.title or "─", panel.side or "plain")
    y = room.y + 1
    for meter in panel.meters:
        x = canvas.write(room.x + 1, y, f"{meter.label} ", "dim")
        if x + meter.most + 6 <= room.right:
            x = canvas.write(x, y, "■" * meter.value, "yellow")
            x = canvas.write(x, y, "·" * (meter.most - meter.value), "faint") + 1
        canvas.write(x, y, f"{meter.value}/{meter.most}")
        y += 1
    for line in panel.lines:
        canvas.write(room.x + 1, y, line, "grey", room=room.width - 1)
        y += 1
    for index, item in enumerate(panel.items):
        box = Box(room.x, y, room.width, 1)
        picked = _offer(canvas, box, _target(group, index), item, display)
        usable = bool(item.action or item.prefix)
        canvas.fill(box, "lit" if picked else "paper")
        sign, ink = ("▸", "yellow") if picked else ("✓", "green") if item.chosen else ("+" * usable, "green")
        canvas.write(
            box.x, y, *(("?", "purple") if _is_hinted(item, display) and not picked else (sign, ink))
        )
        label, detail = item.label, item.detail
        if item.card:
            label, detail = f"{label} {'·'.join(item.card.values) or '?'}".strip(), item.card.name
        ink = item.ink if usable else "dim" if item.why or not item.card else "grey"
        x = canvas.write(box.x + 1, y, label, ink, bold=usable, room=box.width - 1)
        canvas.write(x + 1, y, detail, "dim", room=(box.right - x - 1) * (box.right - x > 4))
        y += 1
    return y - room.y


def window_height(window: Window) -> int:
    stage = window.stage
    if window.items or stage is None:
        return 16
    return min(16 + 2 * bool(stage.captions), 2 + len(window.lines) + stage.height + 2 * bool(stage.captions))


def draw_window(canvas: Canvas, box: Box, window: Window, display: Display, ms: float) -> None:
    canvas.fill(box)
    canvas.frame(box, "purple", window.title)
    inside = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
    lines = [part for line in window.lines for part in canvas.wrap(line, inside.width - 2)]
    below = inside.below(len(lines))
    if window.stage:
        _draw_captioned(
            canvas, inside if window.items else below, window.stage, display, ms, not window.items
        )
    top = 0 if window.items or window.stage else max(0, inside.height - len(lines)) // 2  # a curtain
    for row, line in enumerate(lines, top):
        canvas.centre(inside, row, f" {line} " if line else "")
    slot = below.width // max(1, len(window.items))
    for index, item in enumerate(window.items):
        text = [line for part in (item.label, item.detail) if part for line in canvas.wrap(part, slot - 4)]
        width = min(slot, 4 + max(map(canvas.measure, [*text, *item.art])))
        height = min(below.height, 2 + len(item.art) + len(text))
        card = Box(below.x + index * slot, below.y, slot, below.height).centred(width, height)
        focused = _offer(canvas, card, _target(WINDOW, index), item, display)
        canvas.fill(card)
        canvas.frame(card, "green" if item.chosen else "yellow" if focused else "faint", strong=item.chosen)
        if focused:
            canvas.centre(card, 0, " ▼ ", "yellow")
        if _is_hinted(item, display):
            canvas.write(card.x + 1, card.y, " ? ", "paper", "purple", bold=True)
        art_x = card.x + (width - max(map(canvas.measure, item.art), default=0)) // 2
        for row, line in enumerate(item.art):
            canvas.write(art_x, card.y + 1 + row, line, item.ink)
        for row, line in enumerate(text[: height - 2 - len(item.art)], 1 + len(item.art)):
            canvas.centre(card, row, line, bold=focused)


def _draw_captioned(
    canvas: Canvas, room: Box, stage: Stage, display: Display, ms: float, captioned: bool
) -> None:
    if display.table:
        canvas.changes_in(FRAME_SECONDS if display.motion else 0.5)
    caption = canvas.wrap(caption_at(stage, ms), room.width - 2)[:2] if captioned else ()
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

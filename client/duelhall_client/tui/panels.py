"""The parts around a board: panels, hands, and windows with their stages."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from duelhall_client.signs import piece_of
from duelhall_client.tui.buttons import Chip, draw_chips
from duelhall_client.tui.canvas import FRAME_SECONDS, Box, Canvas
from duelhall_client.tui.colours import as_ground, piece_ink, readable
from duelhall_client.tui.display import Display
from duelhall_client.tui.pictures import draw_card, draw_miniature, miniature_size
from duelhall_client.wording import card_text
from duelhall_shared.scene import Item, Panel, Sprite, Stage, Window


def _offer(canvas: Canvas, box: Box, place: str, item: Item, display: Display) -> bool:
    """Makes the item choosable, and says whether to draw it as picked out."""
    if not (display.table or display.takes_moves) or not (item.action or item.prefix or item.why):
        return False
    focused = canvas.offer(("item", place), box, item, card_text(item.card) if item.card else item.detail)
    return focused or (bool(item.prefix) and display.prefix.startswith(item.prefix))


def _draw_piece(canvas: Canvas, x: int, y: int, item: Item, display: Display) -> int:
    """Gives the column after it, and after a space."""
    if not (item.piece and display.board):
        return x
    piece = piece_of(display.board, item.piece)
    ground = piece.ground or as_ground("grey")
    letters = piece.glyph if canvas.colour and not canvas.as_ascii else piece.letter
    return canvas.write(x, y, f" {letters} ", readable(piece_ink(piece), ground), ground, bold=True) + 1


def draw_hand(
    canvas: Canvas, room: Box, group: int, panel: Panel, display: Display, size: tuple[int, int]
) -> None:
    width, height = size
    canvas.write(room.x + 1, room.y, panel.title, panel.side or "plain", bold=True, room=room.width - 1)
    across = max(1, room.width // width)
    playable = any(item.prefix for item in panel.items)
    for index, item in enumerate(panel.items):
        box = Box(room.x + index % across * width, room.y + 1 + index // across * height, width, height)
        picked = _offer(canvas, box, f"{group}.{index}", item, display) or item.chosen
        if item.card:
            faded = playable and not item.prefix
            draw_card(canvas, box, item.card, label=item.label, strong=picked, faded=faded)
        if item.hinted:
            canvas.write(box.x + 1, box.y + 1, " ? ", "paper", "purple", bold=True)


def draw_panels(canvas: Canvas, room: Box, panels: Sequence[Panel], display: Display) -> int:
    """Gives the rows used."""
    rest = room
    for group, panel in enumerate(panels):
        rest = rest.below(_draw_panel(canvas, rest, group, panel, display))
    return rest.y - room.y


def draw_actions(canvas: Canvas, room: Box, panels: Sequence[Panel]) -> int:
    """Only what can be chosen in the panels, a row for each, where a window leaves no room for more."""
    rest = room
    for group, panel in enumerate(panels):
        items = [
            (("item", f"{group}.{index}"), item) for index, item in enumerate(panel.items) if item.action
        ]
        if items:
            x = canvas.write(rest.x, rest.y, f"{panel.title} ", "grey", room=rest.width // 3)
            chips = (Chip(target, item, "", item.label, item.detail) for target, item in items)
            rest = rest.below(draw_chips(canvas, rest.beside(x - rest.x), chips))
    return rest.y - room.y


def _draw_panel(canvas: Canvas, room: Box, group: int, panel: Panel, display: Display) -> int:
    """Gives the rows used."""
    canvas.heading(room, panel.title or "─", panel.side or "plain")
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
    if panel.board and (size := miniature_size(panel.board, labelled=True))[0] <= room.width:
        draw_miniature(canvas, room.centred(*size).x, y, panel.board, labelled=True)
        y += size[1]
    for index, item in enumerate(panel.items):
        box = Box(room.x, y, room.width, 1)
        picked = _offer(canvas, box, f"{group}.{index}", item, display)
        usable = bool(item.action or item.prefix)
        canvas.fill(box, "lit" if picked else "paper")
        sign = "✓" if item.chosen else "+" * usable
        sign, ink = ("?", "purple") if item.hinted else (sign, "green")
        canvas.write(box.x, y, *(("▸", "yellow") if picked else (sign, ink)))
        label, detail = item.label, item.detail
        if item.card:
            label, detail = f"{label} {'·'.join(item.card.values) or '?'}".strip(), item.card.name
        ink = item.ink if usable else "dim" if item.why or not item.card else "grey"
        x = _draw_piece(canvas, box.x + 1, y, item, display)
        x = canvas.write(x, y, label, ink, bold=usable, room=box.right - x)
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
        _draw_stage(canvas, inside if window.items else below, window.stage, display, ms, not window.items)
    top = 0 if window.items or window.stage else max(0, inside.height - len(lines)) // 2  # a curtain
    for row, line in enumerate(lines, top):
        canvas.centre(inside, row, f" {line} " if line else "")
    slot = below.width // max(1, len(window.items))
    for index, item in enumerate(window.items):
        item = replace(item, art=("     ",)) if item.piece else item  # which keeps a row for it
        text = [line for part in (item.label, item.detail) if part for line in canvas.wrap(part, slot - 4)]
        width = min(slot, 4 + max(map(canvas.measure, [*text, *item.art])))
        height = min(below.height, 2 + len(item.art) + len(text))
        card = Box(below.x + index * slot, below.y, slot, below.height).centred(width, height)
        focused = _offer(canvas, card, f"window.{index}", item, display)
        canvas.fill(card)
        canvas.frame(card, "green" if item.chosen else "yellow" if focused else "faint", strong=item.chosen)
        if focused:
            canvas.centre(card, 0, " ▼ ", "yellow")
        if item.hinted:
            canvas.write(card.x + 1, card.y, " ? ", "paper", "purple", bold=True)
        art_x = card.x + (width - max(map(canvas.measure, item.art), default=0)) // 2
        canvas.write_lines(art_x, card.y + 1, item.art, item.ink)
        _draw_piece(canvas, art_x + 1, card.y + 1, item, display)
        for row, line in enumerate(text[: height - 2 - len(item.art)], 1 + len(item.art)):
            canvas.centre(card, row, line, bold=focused)


def _draw_stage(
    canvas: Canvas, room: Box, stage: Stage, display: Display, ms: float, captioned: bool
) -> None:
    if display.table:
        canvas.changes_in(FRAME_SECONDS if display.motion else 0.5)
    since, caption = next((one for one in reversed(stage.captions) if one[0] <= ms), (0, ""))
    above = room._replace(height=room.height - 2 * bool(captioned and stage.captions))
    # Without motion, each caption gets one still picture.
    _draw_sprites(canvas, above, stage, ms if display.motion else since + 1500)
    for row, line in enumerate(canvas.wrap(caption * captioned, room.width - 2)[:2], room.height - 2):
        canvas.centre(room, row, line)


def _sprite_place(sprite: Sprite, ms: float) -> tuple[float, float] | None:
    start, end = sprite.path[0][0], sprite.path[-1][0]
    if ms < start or (sprite.until is not None and ms >= sprite.until):
        return None
    if sprite.loop and end > start:
        ms = start + (ms - start) % (end - start)
    for (since, x0, y0), (until, x1, y1) in pairwise(sprite.path):
        if since <= ms < until:
            share = (ms - since) / (until - since)
            return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
    return sprite.path[-1][1:]


def _draw_sprites(canvas: Canvas, room: Box, stage: Stage, ms: float) -> None:
    box = room.centred(min(stage.width, room.width), min(stage.height, room.height))
    for sprite in stage.sprites:
        place = _sprite_place(sprite, ms)
        if place is None:
            continue
        frame = sprite.frames[int((ms - sprite.path[0][0]) // max(1, sprite.frame_ms)) % len(sprite.frames)]
        for y, line in enumerate(frame, box.y + round(place[1])):
            for x, letter in enumerate(line, box.x + round(place[0])):
                if letter != " " and box.holds(x, y):
                    canvas.write(x, y, letter, sprite.ink)

"""Sprites on a stage, at one moment."""

from itertools import pairwise

from duelhall_client.tui.canvas import Box, Canvas
from duelhall_shared.scene import Sprite, Stage

FRAME_SECONDS = 1 / 15


def sprite_place(sprite: Sprite, ms: float) -> tuple[float, float] | None:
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


def caption_at(stage: Stage, ms: float) -> str:
    return next((text for since, text in reversed(stage.captions) if since <= ms), "")


def draw_stage(canvas: Canvas, room: Box, stage: Stage, ms: float) -> None:
    box = room.centred(min(stage.width, room.width), min(stage.height, room.height))
    for sprite in stage.sprites:
        place = sprite_place(sprite, ms)
        if place is None:
            continue
        frame = sprite.frames[int((ms - sprite.path[0][0]) // max(1, sprite.frame_ms)) % len(sprite.frames)]
        for y, line in enumerate(frame, box.y + round(place[1])):
            for x, letter in enumerate(line, box.x + round(place[0])):
                if letter != " " and box.holds(x, y):
                    canvas.write(x, y, letter, sprite.ink)

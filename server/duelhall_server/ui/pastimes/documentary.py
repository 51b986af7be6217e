"""A minute on black holes, for the waiting room."""

import math
from collections.abc import Callable, Iterable
from functools import cache

from duelhall_server.kit.sprites import still
from duelhall_shared.scene import Ink, Sprite, Stage, Window

WIDTH, HEIGHT = 60, 9
SCENE_MS = 7500
_MIDDLE = (WIDTH // 2, HEIGHT // 2)
Shot = Callable[[int, int], Iterable[Sprite]]  # from its start and end, in milliseconds


def _disc(radius: float, fill: str, hollow: float = -1) -> tuple[str, ...]:
    """As tall as the stage. A cell is about twice as tall as it is wide."""
    return tuple(
        "".join(
            fill[(x + y) % len(fill)] if hollow < math.hypot(x / 2, y) <= radius else " "
            for x in range(-9, 10)
        ).rstrip()
        for y in range(-4, 5)
    )


def _centred(
    frames: Iterable[tuple[str, ...]], ink: Ink, start: int, end: int | None, frame_ms: int = 400
) -> Sprite:
    return Sprite(tuple(frames), ((start, _MIDDLE[0] - 9, 0),), ink, frame_ms, until=end)


def _hole(start: int, end: int | None) -> Sprite:
    return _centred((_disc(3.2, fill, 2.1) for fill in ("#*+", "*+#", "+#*")), "orange", start, end, 200)


def _orbit(
    start: int, end: int, radius: float, phase: float, shrink: float
) -> tuple[tuple[int, int, int], ...]:
    path = []
    for step in range(49):
        angle, reach = phase + step * math.pi / 8, radius * (1 - shrink * step / 48)
        x, y = _MIDDLE[0] + reach * math.cos(angle), _MIDDLE[1] + reach / 4.5 * math.sin(angle)
        path.append((start + (end - start) * step // 48, round(x), round(y)))
    return tuple(path)


def _star(start: int, end: int) -> Iterable[Sprite]:
    yield _centred((_disc(4.2, "@%"), _disc(4.0, "%@")), "yellow", start, end)


def _collapse(start: int, end: int) -> Iterable[Sprite]:
    for step, radius in enumerate((4.2, 3.4, 2.6, 1.8, 1.0)):
        yield _centred((_disc(radius, "@%"),), "red", start + step * 800, start + (step + 1) * 800)
    yield _centred(
        (_disc(size, ".*", size - 0.9) for size in (1.2, 2.2, 3.2, 4.3)), "plain", start + 4000, end, 220
    )


def _horizon(start: int, end: int) -> Iterable[Sprite]:
    for number, row in enumerate((0, 8, 4)):
        leaves = start + number * 2200
        yield Sprite((("~~>",),), ((leaves, 0, row), (leaves + 2400, 25, 4)), "yellow", until=leaves + 2400)
    yield _hole(start, end)


def _scale(start: int, end: int) -> Iterable[Sprite]:
    yield Sprite((_disc(3.2, "@%"),), ((start, 6, 0),), "yellow", until=end)
    yield still("-- squeeze -->", 26, 4, "dim", start + 1500, end)
    yield still("o  6 km across", 43, 4, "orange", start + 3000, end)


def _clocks(start: int, end: int) -> Iterable[Sprite]:
    dials = tuple((f"({hand})",) for hand in "|/-\\")
    yield _hole(start, end)
    yield Sprite(dials, ((start, 39, 4),), "blue", 1200, until=end)
    yield Sprite(dials, ((start, 55, 4),), "green", 200, until=end)


def _galaxy(start: int, end: int) -> Iterable[Sprite]:
    yield still("( )", _MIDDLE[0] - 1, _MIDDLE[1], "orange", start, end)
    for radius, phase in ((18, 0), (13, 2), (8, 4)):
        yield Sprite((("*",),), _orbit(start, end, radius, phase, 0), "yellow", until=end)


def _merger(start: int, end: int) -> Iterable[Sprite]:
    meeting = start + 5000
    for phase in (0, math.pi):
        yield Sprite((("O",),), _orbit(start, meeting, 18, phase, 1), "purple", until=meeting)
    yield _centred((_disc(size, ":", size - 0.8) for size in (1.2, 2.2, 3.2, 4.3)), "blue", meeting, end, 200)


def _portrait(start: int, end: int) -> Iterable[Sprite]:
    yield _hole(start, None)


_SCRIPT: tuple[tuple[Shot, str], ...] = (
    (_star, "A star is a truce: gravity pulls inward, and the heat of fusion pushes back."),
    (_collapse, "When a very massive star runs out of fuel, its core caves in within about a second."),
    (_horizon, "What remains can be a black hole. Past its event horizon, not even light comes back."),
    (_scale, "To become one, the Sun would have to fit in a ball 6 km wide. It is too light ever to do so."),
    (_clocks, "Near the horizon, clocks run slow compared with clocks far away. Waiting feels similar."),
    (_galaxy, "Stars at the heart of our galaxy circle Sagittarius A*, as heavy as four million Suns."),
    (_merger, "In 2015, LIGO felt space itself ripple from two black holes that merged long ago."),
    (_portrait, "In 2019 we saw the first picture: a ring of glowing gas around a shadow, in galaxy M87."),
)


@cache
def documentary() -> Window:
    sky = tuple(
        tuple(
            "".join(
                "." if (x * 7 + y * 13 + x * y + blink) % 29 == 0 and abs(x - 30) > 10 else " "
                for x in range(WIDTH)
            )
            for y in range(HEIGHT)
        )
        for blink in (0, 11)
    )
    sprites = [Sprite(sky, ((0, 0, 0),), "dim", 2500)]
    captions = []
    for number, (shot, caption) in enumerate(_SCRIPT):
        sprites += shot(number * SCENE_MS, (number + 1) * SCENE_MS)
        captions.append((number * SCENE_MS, caption))
    return Window("Black holes", stage=Stage(WIDTH, HEIGHT, tuple(sprites), tuple(captions)))

"""Vector art. A sprite's drawing is stretched over its cells, each of which is 10 by 20 units here."""

from functools import cache

from duelhall_server.games.party.state import Material, Thing
from duelhall_server.kit.paths import OUTLINE, WHITE, box, circle, dots
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.scene import Ink, Side

_COLOURS: dict[Material, tuple[str, str]] = {
    "stone": ("#a3a7ab", "#55595e"),
    "paper": ("#fdf6dc", "#a68f52"),
    "steel": ("#a9d2f5", "#39699a"),
}
_HANDLES = "#e5484d"
_BODIES = {
    "rock": "M32 80 22 54 36 26 66 14 96 24 110 54 101 81 66 89z",
    "paper": "M36 7h44l17 17v69H36zM80 7v17h17",
    "scissors": "M32 5Q70 22 78 68L62 68Q32 44 32 5zM98 5Q60 22 52 68L68 68Q98 44 98 5z",
}
# What shows the material: on a broad object, and on blades.
_GRAINS: dict[Material, tuple[str, str, str]] = {
    "stone": (
        "M47 33l9 11-5 10M56 44l11 2M88 54l-10 9 3 13M52 72h2M76 34h2M64 62h1",
        "M39 19l7 6-1 8M91 19l-8 8 2 7M76 43h1",
        "#55595e",
    ),
    "paper": (
        "M46 38h40M46 50h40M46 62h40M46 74h26",
        "M39 20h8M42 30h13M48 40h9M83 20h8M75 30h13M68 40h14",
        "#6c9bd8",
    ),
    "steel": ("M50 58l24-24M56 70l30-30", "M39 16q5 14 14 26M91 16q-5 14-14 26", WHITE),
}
_STRAWS = (("#f6e7ae", "#b59a45"), ("#63391a", "#b9814d"))
_GRASS, _GRASS_EDGE = "#58b85c", "#2c7a39"


def _rings(*centres: tuple[int, int]) -> str:
    return "".join(circle(x, y, 15) + circle(x, y, 7, hole=True) for x, y in centres)


@cache
def thing_drawing(thing: Thing) -> Drawing:
    """Steel always has a pair of red handles, so that a steel rock looks like scissors too."""
    (fill, edge), (broad, narrow, grain) = _COLOURS[thing.material], _GRAINS[thing.material]
    steel, blades = thing.material == "steel", thing.shape == "scissors"
    shapes = []
    if blades or steel:
        centres = ((48, 80), (82, 80)) if blades else ((22, 35), (22, 69))
        shapes.append(Shape(_rings(*centres), _HANDLES if steel else fill, "#8f2226" if steel else edge))
    shapes.append(Shape(_BODIES[thing.shape], fill, edge, 3))
    shapes.append(Shape(narrow if blades else broad, stroke=grain, width=3))
    return Drawing((*shapes, *[dots(edge, 6, (65, 55))] * blades), 130, 100)


@cache
def straw(number: int, columns: int) -> Drawing:
    """Its colours are fixed, so the pale one is pale in every theme."""
    (fill, edge), length = _STRAWS[number], 10 * columns
    joints = "".join(f"M{x} 4v12" for x in range(45, length - 10, 70))
    return Drawing((Shape(box(1, 3, length - 2, 14) + joints, fill, edge),), length, 20)


@cache
def straw_glow(columns: int, opacity: float) -> Drawing:
    length = 10 * columns
    return Drawing((Shape(box(2, 2, length - 4, 16), stroke="green", width=4, opacity=opacity),), length, 20)


@cache
def straw_to_pick(number: int) -> Drawing:
    """Both ends are in the grass."""
    fill, edge = _STRAWS[number]
    grass = "".join(f"M{x} 58l-2-44 8 12 6-22 6 20 9-14-1 48z" for x in (4, 100))
    stem = box(15, 32, 100, 14) + "M50 33v12M82 33v12"
    return Drawing((Shape(stem, fill, edge), Shape(grass, _GRASS, _GRASS_EDGE)), 130, 60)


def _tuft(lean: int) -> Drawing:
    """Solid where a straw passes behind it."""
    tips = "".join(f"L{x + lean} {6 + x * 7 % 15}L{x + 7} 35" for x in range(8, 92, 14))
    return Drawing((Shape(f"M1 79V34{tips}V79z", _GRASS, _GRASS_EDGE),), 100, 80)


def _butterfly(spread: int) -> Drawing:
    wings = f"M15 10l-{spread}-8v15zl{spread}-8v15z"
    return Drawing((Shape(wings, "purple", "purple"), Shape("M15 5v11", stroke="plain")), 30, 20)


def _bomb(x: int, y: int, radius: int, fuse: str) -> tuple[Shape, ...]:
    return (
        Shape(fuse, stroke="#c9a36a", width=4),
        Shape(box(x - 7, y - radius - 7, 14, 12), "#5b6275", "#9aa3b8"),
        Shape(circle(x, y, radius), "#343948", "#9aa3b8"),
        Shape(f"M{x - radius * 2 // 3} {y - 2}q1-12 13-15", stroke=WHITE, width=4, opacity=0.7),
    )


@cache
def parade(shape: str, columns: int, period: int) -> Drawing:
    """A small object at every `period` columns."""
    figure = {
        "rock": "m6 18-4-8 6-8h12l7 8-4 8z",
        "paper": "m7 2h11l5 5v11h-16z",
        "scissors": "m3 3 22 12a3 3 0 1 1 0-1m-22 3 22-12a3 3 0 1 0 0 1",
    }[shape]
    path = "".join(f"M{10 * column} 0{figure}" for column in range(0, columns, period))
    return Drawing((Shape(path, stroke="dim", opacity=0.6),), 10 * columns, 20)


def ripple(columns: int) -> Drawing:
    path = "M0 10q15-12 30 0" + "t30 0" * (columns // 3 - 1)
    return Drawing((Shape(path, stroke="purple", opacity=0.5),), 10 * columns, 20)


def ground(columns: int, ink: Ink) -> Drawing:
    return Drawing((Shape(box(0, 0, 10 * columns, 8), ink),), 10 * columns, 20)


TUFTS = (_tuft(-3), _tuft(3))
BUTTERFLIES = (_butterfly(13), _butterfly(6))
BOMB = Drawing(
    (
        *_bomb(46, 62, 32, "M46 26q2-18 26-10"),
        Shape("M76 3l3 8 9-1-6 7 5 8-9-3-6 7v-9l-8-4 9-3z", "#ffd23f", "#f2711c"),
    )
)
FLYING_BOMB = Drawing(_bomb(35, 52, 26, "M35 22q2-16 26-12"), 70, 80)  # its spark is a sprite of its own
TILE = Drawing((Shape(box(6, 8, 98, 84), "#d9dce3", OUTLINE, 3),), 110, 100)
EMPTY_HAND = Drawing(
    (Shape("M50 36c0-24 32-24 32-2 0 14-16 14-16 30", stroke="dim", width=8), dots("dim", 10, (66, 82))),
    130,
    100,
)
LETTERS: dict[Side, Drawing] = {
    "X": Drawing((Shape("M7 12l36 36M43 12 7 48", stroke="X", width=9),), 50, 60),
    "O": Drawing((Shape(circle(25, 30, 19), stroke="O", width=9),), 50, 60),
}

"""The faces of the bots."""

from functools import cache

from duelhall_server.kit.paths import OUTLINE, WHITE, box, circle, dots
from duelhall_shared.drawings import Drawing, Shape

_SHOULDERS = "M19 88q6-17 31-17t31 17a49 49 0 0 1-62 0"
_HEAD = "M50 22c28 0 28 54 0 54s-28-54 0-54"


def _solid(path: str, fill: str) -> Shape:
    return Shape(path, fill, OUTLINE)


def _line(path: str, colour: str = OUTLINE, width: float = 2) -> Shape:
    return Shape(path, stroke=colour, width=width)


# The colours of the backdrop and the clothes, and then the face.
_PORTRAITS: dict[str, tuple[str, str, tuple[Shape, ...]]] = {
    "beginner": (  # wide-eyed, in a propeller cap
        "#bfe8c4",
        "#f5b642",
        (
            _solid(_HEAD, "#ffd9b8"),
            _solid("M29 40c2-26 40-26 42 0z", "#e5484d"),
            _solid("M50 20v-8l-13-4v7l26-7v7l-13-3", "#4c9aff"),
            dots(WHITE, 12, (42, 50), (58, 50)),
            dots(OUTLINE, 5, (43, 49), (59, 51)),
            dots("#f7a08f", 7, (35, 59), (65, 59)),
            _solid("M42 61h16q-1 9-8 9t-8-9", WHITE),
        ),
    ),
    "amateur": (  # all confidence, behind sunglasses
        "#ffe0a3",
        "#2fa89a",
        (
            _solid(_HEAD, "#d9a273"),
            _solid("M29 44q-6-12 3-17 0-11 12-10 8-7 16 0 12 0 11 11 6 6 0 16l-5-10q-16 2-31-1z", "#3b2a22"),
            _solid("M31 44h38l-3 10H54l-4-7-4 7H34z", OUTLINE),
            _line("M37 50l3-3M57 50l3-3", WHITE),
            _line("M42 64q10 5 17-4"),
        ),
    ),
    "pro": (  # a scientist of the valve age
        "#c5dcf7",
        "#f1f3f7",
        (
            _solid(_HEAD, "#f6d0b1"),
            _solid("M29 46c-5-34 47-34 42 0l-6-13q-14 2-24-4-8 5-12 17", "#b9bec8"),
            _solid(circle(41, 49, 7) + circle(59, 49, 7) + "M48 48h4", "#eaf5ff"),
            dots(OUTLINE, 4, (41, 49), (59, 49)),
            _solid("M40 64q10-11 20 0z", "#b9bec8"),
            _solid("M39 77v11l22-11v11z", "#c23b4b"),
        ),
    ),
    "hacker": (
        "#a9e8cf",
        "#39405a",
        (
            _solid("M50 10q29 12 28 50-6 18-28 20-22-2-28-20-1-38 28-50", "#39405a"),
            _solid("M50 28q19 8 18 28-5 16-18 17-13-1-18-17-1-20 18-28", "#11141c"),
            _line("M39 46l6 4-6 4M54 53h8", "#4dff9a", 3),
            _line("M43 63q8 5 15-2", "#4dff9a"),
            _line("M43 81v9M57 81v9", WHITE),
        ),
    ),
    "legend": (  # a goat, crowned
        "#dcc8fa",
        "#7a45c9",
        (
            _solid("M40 32C32 8 12 16 14 34q10-14 19 4M60 32c8-24 28-16 26 2-10-14-19 4-19 4", "#d2a55f"),
            _solid("M35 40q-14 0-18 10 12 4 20-2M65 40q14 0 18 10-12 4-20-2M43 72l7 19 7-19", "#e4e0d6"),
            _solid("M50 27q21 0 17 22l-6 21q-11 10-22 0l-6-21q-4-22 17-22", "#faf7ef"),
            _solid("M39 29l-2-15 8 6 5-10 5 10 8-6-2 15z", "#ffd23f"),
            dots(OUTLINE, 4, (42, 48), (58, 48)),
            _line("M37 46h9M54 46h9M46 61l4 3 4-3M50 64v4M45 69h10"),
        ),
    ),
    "sparring": (  # a training robot with a headband
        "#ffd0c2",
        "#7d8aa3",
        (
            _line("M50 26V15"),
            _solid(circle(50, 13, 4) + box(23, 45, 54, 14), "#f5b642"),
            _solid("M35 26h30l6 6v34l-6 6H35l-6-6V32z", "#d5dce8"),
            _solid(box(29, 33, 42, 8) + "M71 37l13-7v7l-13 0 12 7", "#e5484d"),
            dots("#2f6fd0", 8, (41, 51), (59, 51)),
            _line("M42 62q8 6 16 0"),
        ),
    ),
}


@cache
def portrait(level: str) -> Drawing:
    """Of a level's character, or of the "sparring" partner."""
    backdrop, clothes, face = _PORTRAITS[level]
    return Drawing((Shape(circle(50, 50, 49), backdrop), _solid(_SHOULDERS, clothes), *face))

"""The portraits of the tour's opponents: one head, under different hair and hats."""

from duelhall_server.kit.paths import OUTLINE, circle, dots
from duelhall_shared.drawings import Drawing, Shape

PALE, TAN, BROWN, DARK = "#ffd9b8", "#e3b083", "#b57b52", "#8a5a3c"
_TOPS = {
    "bun": circle(50, 17, 8) + "M29 48c-5-36 47-36 42 0q-5-15-21-16-16 1-21 16",
    "cap": "M29 39c2-24 40-24 42-4l13 5z",
    "chef": "M33 36V24c-12-12 6-21 11-13 4-7 14-5 15 1 12-6 19 7 8 12v12z",
    "curls": "M29 48q-9-9-1-17-2-13 12-12 9-9 19 0 14-1 13 12 8 8-1 17l-6-14q-15 3-30 0z",
    "brim": "M18 39q8-6 15-7 2-16 17-16t17 16q7 1 15 7z",
    "cone": "M22 39l12-6L54 4l12 29 12 6z",
    "helm": "M28 56c-8-50 52-50 44 0l-7-15H53l-3 12-3-12H35z",
    "top": "M24 38v-5h11V10h30v23h11v5z",
    "jester": "M30 39Q28 24 14 28q12-18 28-2l8-18 8 18q16-16 28 2-14-4-16 11z",
    "long": "M24 74c-10-74 62-74 52 0l-8-4q3-24-18-37-21 13-18 37z",
    "crown": "M31 36l-4-22 13 10 10-15 10 15 13-10-4 22z",
}
_TRAITS = {
    "smile": Shape("M42 62q8 7 16 0", stroke=OUTLINE, width=2),
    "stern": Shape("M43 65h14M37 44l8 2M63 44l-8 2", stroke=OUTLINE, width=2),
    "grin": Shape("M41 61h18q-2 8-9 8t-9-8", "#ffffff", OUTLINE),
    "beard": Shape("M31 57q19 10 38 0-3 26-19 29-16-3-19-29M45 67h10", "#e4e0d6", OUTLINE),
    "glasses": Shape(circle(42, 50, 6) + circle(58, 50, 6) + "M44 64q6 4 12 0", stroke=OUTLINE, width=2),
    "moustache": Shape("M36 65q7-10 14-5 7-5 14 5z", "#4a3428", OUTLINE),
}


def face(backdrop: str, clothes: str, skin: str, top: str, top_colour: str, trait: str) -> Drawing:
    return Drawing(
        (
            Shape(circle(50, 50, 49), backdrop),
            Shape("M19 88q6-17 31-17t31 17a49 49 0 0 1-62 0", clothes, OUTLINE),
            Shape("M50 22c28 0 28 54 0 54s-28-54 0-54", skin, OUTLINE),
            Shape(_TOPS[top], top_colour, OUTLINE),
            dots(OUTLINE, 4, (42, 50), (58, 50)),
            _TRAITS[trait],
        )
    )

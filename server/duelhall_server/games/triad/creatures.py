"""A creature for any card: its name picks the features, its type the colour and crest, its stars the glory.

It keeps to the middle of the card, since the four values stand at the edges.
"""

import colorsys
from functools import lru_cache
from hashlib import blake2b

from duelhall_server.kit.paths import OUTLINE, WHITE, dots
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.text import fold

_BODIES = (
    "M50 37c23 0 23 32 0 32s-23-32 0-32",  # round
    "M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z",  # ghost
    "M38 38h24l4 4v22l-4 4H38l-4-4V42z",  # block
    "M33 39q17-5 34 0 1 22-17 32-18-10-17-32",  # muzzle
    "M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26",  # drop
    "M41 37h18l10 15-10 17H41L31 52z",  # gem
    "M33 54c0-23 34-23 34 0q0 6-7 7v8H40v-8q-7-1-7-7",  # skull
)
_LIMBS = (
    "M35 46l-2-17 13 9M65 46l2-17-13 9",  # pointed ears
    "M36 46c-14-10 4-22 9-8M64 46c14-10-4-22-9-8",  # round ears
    "M38 44q-12-4-9-16 4 8 14 10M62 44q12-4 9-16-4 8-14 10",  # horns
    "M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2",  # wings
    "M38 42c-8-20 8-20 8-3M62 42c8-20-8-20-8-3",  # long ears
    "M38 62l-9 10h13l3-6M62 62l9 10H58l-3-6",  # feet
    "M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3",  # spines
)
_CRESTS = {
    "ember": (0.04, "M44 40q-3-7 3-9l3-6q10 8 6 15"),
    "tide": (0.55, "M43 40q1-14 15-13-5 5-1 13"),
    "grove": (0.30, "M50 39q-10-2-8-12 7 1 8 8 1-7 8-8 2 10-8 12"),
    "gear": (0.12, "M47 39v-6h-3v-5h12v5h-3v6"),
}
_CROWN = "M42 38l-1-10 5 4 4-7 4 7 5-4-1 10z"
_EYES = (
    ((43, 49), (57, 49)),
    ((45, 48), (55, 48)),
    ((50, 48),),
    ((41, 50), (50, 46), (59, 50)),
    ((42, 50), (58, 50)),
)
_MOUTHS = (
    "M45 59q5 5 10 0",
    "M46 61h8",
    "M44 59l3 3 3-3 3 3 3-3",
    "M47 57h6l-3 5z",
    "M45 62q5-4 10 0",
    "M44 58q3 4 6 0 3 4 6 0",
)
_BROWS = "M39 42l7 3M61 42l-7 3"
_RAYS = "M50 22l7 12 13-4-4 13 12 7-12 7 4 13-13-4-7 12-7-12-13 4 4-13-12-7 12-7-4-13 13 4z"


def _colour(hue: float, lightness: float, saturation: float) -> str:
    return "#" + "".join(
        f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    )


def _numbers(text: str) -> bytes:
    return blake2b(fold(text).encode(), digest_size=8).digest()


@lru_cache(maxsize=2048)
def creature(name: str, kind: str, stars: int) -> Drawing:
    body, limbs, eyes, mouth, tint, shade, accent, _ = _numbers(name)
    hue, crest = tint / 256, ""
    if kind:
        of_kind = _numbers(kind)
        any_crest = list(_CRESTS.values())[of_kind[1] % len(_CRESTS)][1]
        hue, crest = _CRESTS.get(fold(kind), (of_kind[0] / 256, any_crest))
        hue += (tint / 256 - 0.5) / 12
    saturation, pupils = 0.35 + 0.07 * stars, _EYES[eyes % len(_EYES)]
    behind = _LIMBS[limbs % len(_LIMBS)] + crest * (stars < 5)
    shapes = [
        Shape(behind, _colour(hue + (accent / 256 - 0.5) / 6, 0.5, saturation), OUTLINE, 1.5),
        Shape(_BODIES[body % len(_BODIES)], _colour(hue, 0.6 + shade / 1600, saturation), OUTLINE, 1.5),
        dots(WHITE, 13 if len(pupils) == 1 else 8, *pupils),
        dots(OUTLINE, 5 if len(pupils) == 1 else 3.5, *pupils),
        Shape(
            _MOUTHS[mouth % len(_MOUTHS)] + _BROWS * (stars > 3 and len(pupils) == 2),
            stroke=OUTLINE,
            width=1.5,
        ),
    ]
    if stars > 3:
        shapes.insert(0, Shape(_RAYS, "#f5c542" if stars == 5 else "#b8c2d4", opacity=0.55))
    if stars == 5:
        shapes.append(Shape(_CROWN, "#ffd23f", OUTLINE, 1.5))
    return Drawing(tuple(shapes))

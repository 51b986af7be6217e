"""Vector art for the cards, the skill and the walls."""

from duelhall_server.games.tactics.numbers import Power
from duelhall_server.kit.paths import OUTLINE, WHITE, box, circle
from duelhall_shared.drawings import Drawing, Shape

_STONE = "#e9ecf2"
_MORTAR = "M8 38h84M8 62h84M36 14v24M64 14v24M22 38v24M50 38v24M78 38v24M36 62v24M64 62v24"

DRAWINGS: dict[Power, Drawing] = {
    "wall": Drawing((Shape(box(8, 14, 84, 72) + _MORTAR, "#d0784a", "#6e3518", 4),)),
    "push": Drawing(
        (
            Shape(circle(73, 50, 22), _STONE, OUTLINE, 4),
            Shape("M5 39h20V23l28 27-28 27V61H5z", "#4c9aff", "#1d4f9c", 4),
        )
    ),
    "remove": Drawing(
        (
            Shape(circle(50, 50, 34), _STONE, OUTLINE, 4),
            Shape("M16 84 84 16", stroke="#8f2226", width=18),
            Shape("M16 84 84 16", stroke="#f0555a", width=11),
        )
    ),
    "double": Drawing(
        (
            Shape(circle(34, 36, 26), _STONE, OUTLINE, 4),
            Shape(circle(64, 64, 28), "#4cc46f", "#1c6b36", 4),
            Shape("M64 50v28M50 64h28", stroke=WHITE, width=8),
        )
    ),
    "shield": Drawing(
        (
            Shape("M50 6q16 12 36 12 2 56-36 76Q12 74 14 18 34 18 50 6z", "#a67cf0", "#52309a", 4),
            Shape(circle(50, 47, 17), _STONE, "#52309a", 4),
        )
    ),
}

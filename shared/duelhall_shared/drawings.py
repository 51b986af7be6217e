"""Vector art, for clients that can draw it. Whatever has a drawing also has words or text art."""

from msgspec.structs import force_setattr

from duelhall_shared.once import SentOnce
from duelhall_shared.part import Part


class Shape(Part, frozen=True):
    """A colour is "#rrggbb" or "#rrggbbaa", the same in every theme, or an `Ink`, which follows the theme."""

    path: str  # SVG path data
    fill: str = ""
    stroke: str = ""
    width: float = 2  # of the stroke, whose ends and corners are round
    opacity: float = 1
    even_odd: bool = False  # the rule by which it is filled

    def __post_init__(self) -> None:
        """3.0 is written as 3, so that equal drawings have the same key, also once read from JSON."""
        for name, number in (("width", self.width), ("opacity", self.opacity)):
            if number % 1 == 0:
                force_setattr(self, name, int(number))


class Drawing(SentOnce, frozen=True, cache_hash=True):
    """Later shapes cover earlier ones."""

    shapes: tuple[Shape, ...]
    width: int = 100
    height: int = 100

"""Shorthand for the SVG paths of drawings. They are kept short, since every viewer is sent them."""

from duelhall_shared.drawings import Shape

OUTLINE = "#2b2f3a"  # around a light fill, so that a figure shows on a light page as on a dark one
WHITE = "#ffffff"


def circle(x: int, y: int, radius: int, hole: bool = False) -> str:
    """A hole is drawn the other way round, which cuts it out of a circle in the same path."""
    return f"M{x} {y - radius}a{radius} {radius} 0 1 {int(not hole)} {'-' * (not hole)}.1 0z"


def box(x: int, y: int, width: int, height: int) -> str:
    return f"M{x} {y}h{width}v{height}h{-width}z"


def dots(colour: str, width: float, *points: tuple[int, int]) -> Shape:
    """The round ends of very short strokes."""
    return Shape("".join(f"M{x} {y}h.1" for x, y in points), stroke=colour, width=width)

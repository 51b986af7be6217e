"""Shorthand for building stages."""

from duelhall_shared.scene import Ink, Sprite


def art(text: str) -> tuple[str, ...]:
    return tuple(line.rstrip() for line in text.strip("\n").split("\n"))


def still(
    text: str, column: int, row: int, ink: Ink = "plain", since: int = 0, until: int | None = None
) -> Sprite:
    return Sprite((art(text),), ((since, column, row),), ink, until=until)

"""What a visitor's terminal can show, from the little that ssh tells of it."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rich.color import Color, ColorSystem

_TRUE_COLOUR = ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot", "iterm")
_SIXTEEN_COLOURS = ("linux", "ansi", "cons25", "cygwin")
_RGB = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)(?=[;m])")
_STYLE = re.compile(r"\x1b\[[\d;]+m")


def colours_of(term: str, environment: Mapping[str, str]) -> ColorSystem | None:
    """Few clients pass COLORTERM on, and nearly every terminal has 256 colours, whatever its name."""
    if environment.get("NO_COLOR") or term.startswith("vt"):
        return None
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in term for name in _TRUE_COLOUR):
        return ColorSystem.TRUECOLOR
    return ColorSystem.STANDARD if term in _SIXTEEN_COLOURS else ColorSystem.EIGHT_BIT


def with_colours(output: str, colours: ColorSystem | None) -> str:
    """Textual keeps one code for each style in the whole process, so they are converted afterwards."""
    if colours is ColorSystem.TRUECOLOR:
        return output
    return _STYLE.sub(lambda style: _converted(style[0], colours), output)


@lru_cache(4096)
def _converted(style: str, colours: ColorSystem | None) -> str:
    def nearest(found: re.Match[str]) -> str:
        colour = Color.from_rgb(*map(int, found.groups()[1:])).downgrade(colours) if colours else None
        return ";".join((colour or Color.default()).get_ansi_codes(foreground=found[1] == "3"))

    return _RGB.sub(nearest, style)

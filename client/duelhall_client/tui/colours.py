"""A game's colours as a terminal shows them, so that any piece can be read on any cell."""

from functools import lru_cache

from duelhall_client.tui.canvas import COLOURS, colour_code
from duelhall_shared.layouts import Piece

LEAST_CONTRAST = 1.5


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour_code(colour)[1:])


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    """With this share of the other."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return f"#{bytes(round(one + (two - one) * share) for one, two in pairs).hex()}"


def as_ground(colour: str) -> str:
    """Darker, since a thin white glyph is lost on a light square."""
    return mixed(colour, "black", 0.5 if colour in COLOURS else 0.26)


@lru_cache(maxsize=1024)
def _light(colour: str) -> float:
    """Its luminance, with the flare that a ratio of contrast adds."""
    red, green, blue = (float((channel / 255) ** 2.2) for channel in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def ink_on(ground: str) -> str:
    return "black" if _light(ground) > 0.25 else "white"


def readable(ink: str, ground: str) -> str:
    """Moved toward black or white until it stands out from the ground."""
    toward = "black" if _light(ink) <= _light(ground) > 0.15 else "white"
    for share in (0, 0.2, 0.35, 0.5):
        shade = mixed(ink, toward, share)
        if max(_light(shade) / _light(ground), _light(ground) / _light(shade)) >= LEAST_CONTRAST:
            break
    return shade


def piece_ink(piece: Piece) -> str:
    return piece.colour or piece.side or "plain"

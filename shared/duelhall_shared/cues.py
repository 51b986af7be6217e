"""Cues: short animations and sounds that a client plays before it shows the view that brought them."""

from typing import Literal

from duelhall_shared.part import Part
from duelhall_shared.scene import Board, Stage

Effect = Literal["slide", "crumble", "blast", "flip", "pulse", "glitch"]


class Tone(Part, frozen=True, cache_hash=True):
    """One note for the client to synthesise. 0 Hz is a rest, and `to_hz` makes it glide."""

    hz: int
    ms: int
    wave: Literal["sine", "square", "saw", "noise"] = "sine"
    to_hz: int | None = None


class Cue(Part, frozen=True):
    """Lasts `ms`, and any key skips it. It shows `stage`, or else `effect` on the board.

    The effect runs over `waves` of cells, one wave after the other, on `board` (the view's own when
    absent): the board after the event for slide, flip and pulse, the one before it for crumble and blast.
    A cue with only a sound takes no time.
    """

    ms: int = 0
    banner: str = ""
    stage: Stage | None = None
    effect: Effect | None = None
    waves: tuple[tuple[str, ...], ...] = ()
    board: Board | None = None
    sound: tuple[Tone, ...] = ()

"""A tune for each event."""

from duelhall_shared.cues import Tone

Tune = tuple[Tone, ...]
C4, E4, G4, A4, C5, D5, E5, G5, A5, C6, E6 = 262, 330, 392, 440, 523, 587, 659, 784, 880, 1047, 1319


def _rest(ms: int) -> Tone:
    return Tone(0, ms)


def _roll(beats: int) -> Tune:
    """A snare drum, 80 ms a beat."""
    return (Tone(1800, 35, "noise"), _rest(45)) * beats


_FANFARE = (Tone(G4, 90, "square"), Tone(C5, 90, "square"), Tone(E5, 90, "square"), Tone(G5, 320, "square"))

STRAWS_OFFERED = (Tone(E5, 130), Tone(G5, 130), Tone(E5, 130), Tone(A5, 260, to_hz=C6))
STRAWS_DRAWN = (_rest(300), Tone(C4, 1400, to_hz=C6), *_roll(6), _rest(120), *_FANFARE)
GROW = (*(Tone(hz, 110, "square") for hz in (C4, E4, G4, C5, E5)), Tone(G5, 300, "square", to_hz=C6))
SHRINK = (
    *(
        tone
        for hz in (G5, D5, A4, E4)
        for tone in (Tone(hz, 130, "saw", hz * 4 // 5), Tone(900, 60, "noise"))
    ),
    Tone(110, 300, to_hz=45),
)
WON_BY_SHRINKING = (Tone(C6, 80), Tone(E6, 80), Tone(C6, 80), Tone(E6, 260))
BOMB_FOUND = (
    Tone(140, 300, "saw", 260),
    _rest(100),
    Tone(E5, 140, "square"),
    Tone(C5, 260, "square"),
    *(Tone(200, 300, to_hz=700),) * 3,
    Tone(C6, 160),
)
FUSE = (Tone(1900, 550, to_hz=500),)
BLAST = (Tone(2400, 120, "noise"), Tone(130, 160, "square", 50), Tone(700, 620, "noise", 60))
MINIGAME = (
    *(tone for hz in (C5, E5, G5) for tone in (Tone(hz, 110, "square"), Tone(hz, 170, "saw"), _rest(120))),
    Tone(C6, 280, "square"),
)
HOLD = (Tone(A5, 35),)
LOCK = (Tone(220, 45, "square"), _rest(30), Tone(165, 70, "square"))
_SHOWDOWN = (*_roll(11), _rest(420), Tone(A5, 300, to_hz=E6), _rest(700))
MINIGAME_WON = (*_SHOWDOWN, Tone(3000, 160, "noise"), *(Tone(hz, 120, "saw") for hz in (C5, G5, E5, C6, C6)))
MINIGAME_TIED = (*_SHOWDOWN, Tone(G4, 260, "saw", 370), _rest(40), Tone(E4, 460, "saw", C4))

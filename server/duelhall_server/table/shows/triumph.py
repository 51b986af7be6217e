"""Confetti and a fanfare, for beating a bot."""

from random import Random

from duelhall_server.kit.sprites import still
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.scene import Ink, Sprite, Stage

_MS, _WIDTH, _HEIGHT = 1800, 44, 9
_INKS: tuple[Ink, ...] = ("red", "orange", "yellow", "green", "blue", "purple")
_FANFARE = (Tone(523, 110), Tone(659, 110), Tone(784, 110), Tone(659, 110), Tone(1047, 450))
_CUP = r"""
 .-------.
(|   *   |)
  \     /
   `-.-'
   _|_|_
"""


def triumph(banner: str, words: str, dice: Random) -> Cue:
    confetti = (
        Sprite(
            (("*",), ("+",)),
            ((dice.randrange(500), column, 0), (_MS, column + dice.randint(-2, 2), dice.randint(4, 6))),
            _INKS[column % len(_INKS)],
        )
        for column in range(2, _WIDTH - 2, 5)
    )
    cup, label = still(_CUP, 16, 2, "yellow"), still(words, max(0, _WIDTH - len(words)) // 2, _HEIGHT - 1)
    return Cue(_MS, banner, Stage(_WIDTH, _HEIGHT, (*confetti, cup, label)), sound=_FANFARE)

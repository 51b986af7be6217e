"""Synthesising a cue's tones, and playing them without ever holding up or failing a game."""

import contextlib
import math
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from array import array
from collections.abc import Callable, Sequence
from pathlib import Path

from duelhall_shared.cues import Tone

RATE = 22_050
LONGEST_MS = 8000
_PLAYERS = (("afplay",), ("pw-play",), ("paplay",), ("aplay", "-q"), ("play", "-q"))
_WAVES: dict[str, Callable[[float], float]] = {
    "sine": lambda phase: math.sin(2 * math.pi * phase),
    "square": lambda phase: 0.4 if phase < 0.5 else -0.4,
    "saw": lambda phase: phase - 0.5,
    "noise": lambda phase: random.uniform(-0.6, 0.6),
}


def synthesise(tones: Sequence[Tone]) -> bytes:
    """16-bit mono samples. Each note fades in and out, so that it does not click."""
    samples = array("h")
    for tone in tones:
        count = min(RATE * tone.ms, RATE * LONGEST_MS - 1000 * len(samples)) // 1000
        phase, shape = 0.0, _WAVES[tone.wave]
        for index in range(count):
            progress = index / count
            phase = (phase + (tone.hz + ((tone.to_hz or tone.hz) - tone.hz) * progress) / RATE) % 1
            loudness = min(1, index / 100) * (1 - progress) ** 0.6 if tone.hz else 0
            samples.append(round(7000 * loudness * shape(phase)))
    return samples.tobytes()


class Speaker:
    def __init__(self, ring_bell: Callable[[], None]) -> None:
        self._ring_bell = ring_bell
        self._command = next((command for command in _PLAYERS if shutil.which(command[0])), None)
        self._works = self._command is not None or sys.platform == "win32"
        self._voices = threading.BoundedSemaphore(3)

    def play(self, tones: Sequence[Tone]) -> None:
        if tones and not self._works:
            self._ring_bell()
        elif tones and self._voices.acquire(blocking=False):
            threading.Thread(target=self._play, args=(tones,), daemon=True).start()

    def _play(self, tones: Sequence[Tone]) -> None:
        worked = False
        with (
            contextlib.suppress(OSError, RuntimeError, subprocess.SubprocessError),
            tempfile.TemporaryDirectory() as folder,
        ):
            path = str(Path(folder, "cue.wav"))
            with wave.open(path, "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(synthesise(tones))
            if sys.platform == "win32":
                import winsound

                winsound.PlaySound(path, winsound.SND_FILENAME)
            elif self._command:
                quiet = subprocess.DEVNULL
                subprocess.run(
                    [*self._command, path], stdin=quiet, stdout=quiet, stderr=quiet, timeout=15, check=True
                )
            worked = True
        self._works = worked  # a player with no sound card behind it gives way to the bell
        self._voices.release()

"""The Hacker's theatre. Nothing here touches anything real."""

from random import Random

from duelhall_server.kit.sprites import still
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.scene import Stage

_ALERTS = (
    "ALERT: 14 viruses are admiring your last move",
    "WARNING: your X and O drivers are out of date",
    "Uploading your strategy... done (0 bytes)",
    "Your free trial of thinking has expired",
    "NOTICE: the centre has been moved for maintenance",
    "Keyboard not found. Press any key to panic",
    "Deleting your winning chances... 97%",
    "Someone signed in to your brain from a new device",
)


def _console(lines: tuple[str, ...], verdict: str, step_ms: int) -> Stage:
    typed = [still(line, 1, row, "green", row * step_ms) for row, line in enumerate(lines)]
    rule = "+" + "-" * (len(verdict) + 4) + "+"
    box = still(
        f"{rule}\n|  {verdict}  |\n{rule}", (50 - len(rule)) // 2, len(lines) + 1, "red", len(lines) * step_ms
    )
    return Stage(50, len(lines) + 4, (*typed, box))


BREAK_IN = Cue(
    ms=3600,
    banner="SECURITY BREACH",
    stage=_console(
        (
            "$ knock referee --politely",
            "refused.",
            "$ knock referee --with-crowbar",
            "guessing the password ... 'password' ... ok",
            "$ edit result --winner me",
            "1 line changed, 0 witnesses",
        ),
        "ACCESS GRANTED",
        400,
    ),
    sound=(*(Tone(hz, 90, "square") for hz in (880, 0, 660, 0, 990, 0, 740, 0)), Tone(400, 600, "saw", 80)),
)


def trace(address: str) -> Cue:
    hops = (
        "$ trace sore-winner",
        " 1  the router ........ 2 ms",
        " 2  under the sea ..... 48 ms",
        " 3  your kitchen ...... 51 ms",
    )
    return Cue(ms=2800, banner="TRACING", stage=_console(hops, f"FOUND YOU: {address}", 400))


def distraction(dice: Random) -> tuple[str, Cue]:
    alert = dice.choice(_ALERTS)
    return f"[{alert}]", Cue(ms=600, banner=alert, effect="glitch", sound=(Tone(900, 140, "noise"),))

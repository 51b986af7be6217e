"""What happened, in words, with an animation and a sound for each card."""

from functools import lru_cache

from msgspec.structs import replace

from duelhall_server.games.tactics import actions
from duelhall_server.games.tactics.grid import NAMES
from duelhall_server.games.tactics.numbers import Bonus, Numbers
from duelhall_server.games.tactics.scene import board
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.game import Tell
from duelhall_shared.cues import Cue, Effect, Tone
from duelhall_shared.part import Side
from duelhall_shared.text import counted

CUE_MS = 450
_SHOWS: dict[str, tuple[Effect, tuple[Tone, ...]]] = {
    "wall": ("slide", (Tone(140, 70, "square"), Tone(0, 40), Tone(100, 130, "square", 70))),
    "push": ("slide", (Tone(220, 170, "saw", 440), Tone(330, 50, "square"))),
    "remove": ("crumble", (Tone(880, 130, "saw", 160), Tone(300, 170, "noise"))),
    "double": ("pulse", (Tone(523, 80), Tone(0, 30), Tone(784, 130))),
    "shield": ("pulse", (Tone(392, 130, "sine", 784), Tone(1175, 180))),
}


def action(before: State, played: actions.Action) -> Tell:
    told = _told(played, before.mover, before.cells[played.cell], before.numbers)
    if told.cue and told.cue.effect == "crumble":
        return Tell(told.text, replace(told.cue, board=board(before)))
    return told


@lru_cache(maxsize=4096)
def _told(played: actions.Action, mover: Side, holder: str, numbers: Numbers) -> Tell:
    kind, cell, to = played
    who = f"{{{mover}}}"
    if kind == "end":
        return Tell(f"{who} ends the turn.")
    at = NAMES[cell]
    if kind == "place":
        return Tell(f"{who} plays {at}.")
    deeds = {
        "wall": f"walls off {at} for {counted(numbers.wall_turns, 'turn')}",
        "push": f"pushes the {holder} on {at} to {NAMES[to]}",
        "remove": f"removes the {holder} on {at}",
        "double": f"doubles: an extra stone on {at}",
        "shield": f"shields {at} for {counted(numbers.shield_turns, 'turn')}",
    }
    effect, sound = _SHOWS[kind]
    cue = Cue(
        CUE_MS,
        banner=kind.upper(),
        effect=effect,
        waves=((at,), (NAMES[to],)) if kind == "push" else ((at,),),
        sound=sound,
    )
    return Tell(f"{who} {deeds[kind]}.", cue)


def bonus(given: Bonus) -> Tell:
    text = f"{{O}} moves second, and so gets {given.energy} extra energy"
    if given.late_turn:
        text += f" now and 1 on turn {given.late_turn}"
    if given.stone is not None:
        text += f" and a stone on {NAMES[given.stone]}"
    return Tell(f"{text}.")

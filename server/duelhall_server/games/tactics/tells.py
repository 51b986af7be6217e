"""What happened, in words, with an animation and a sound for each card."""

from duelhall_server.games.tactics import actions
from duelhall_server.games.tactics.grid import NAMES
from duelhall_server.games.tactics.numbers import Bonus, Card
from duelhall_server.games.tactics.scene import board
from duelhall_server.games.tactics.state import State, Timer
from duelhall_server.kit.game import Tell
from duelhall_shared.cues import Cue, Effect, Tone
from duelhall_shared.scene import Side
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
    kind, cell, to = played
    who, numbers = _name(before.mover), before.numbers
    if kind == "end":
        return Tell(f"{who} ends the turn.")
    at = NAMES[cell]
    if kind == "place":
        return Tell(f"{who} plays {at}.")
    if kind == "wall":
        text = f"{who} walls off {at} for {counted(numbers.wall_turns, 'turn')}."
    elif kind == "push":
        text = f"{who} pushes the {before.cells[cell]} on {at} to {NAMES[to]}."
    elif kind == "remove":
        text = f"{who} removes the {before.cells[cell]} on {at}."
    elif kind == "double":
        text = f"{who} doubles: an extra stone on {at}."
    else:
        text = f"{who} shields {at} for {counted(numbers.shield_turns, 'turn')}."
    effect, sound = _SHOWS[kind]
    cue = Cue(
        CUE_MS,
        banner=kind.upper(),
        effect=effect,
        waves=((at,), (NAMES[to],)) if kind == "push" else ((at,),),
        board=board(before) if effect == "crumble" else None,
        sound=sound,
    )
    return Tell(text, cue)


def bonus(given: Bonus) -> Tell:
    text = f"{_name('O')} moves second, and so gets {given.energy} extra energy"
    if given.late_turn:
        text += f" now and 1 on turn {given.late_turn}"
    if given.stone is not None:
        text += f" and a stone on {NAMES[given.stone]}"
    return Tell(f"{text}.")


def late_bonus() -> Tell:
    return Tell(f"{_name('O')} gets the extra energy for moving second.")


def draw(side: Side, cards: tuple[Card, ...]) -> Tell:
    return Tell(f"You draw {' and '.join(card.title() for card in cards)}.", only=side)


def expiry(timer: Timer) -> Tell:
    return Tell(f"The {timer.kind} on {NAMES[timer.cell]} {'falls' if timer.kind == 'wall' else 'fades'}.")


def stuck(side: Side) -> Tell:
    return Tell(f"{_name(side)} has no legal action, so the turn ends.")


def _name(side: Side) -> str:
    return f"{{{side}}}"

"""What happened, in words, animation and sound."""

from msgspec.structs import replace

from duelhall_server.games.triad.captures import Cause, Wave
from duelhall_server.games.triad.cards import values_text
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.games.triad.scene import draw_board
from duelhall_server.games.triad.state import CELL_NAMES, MOST_ROUNDS, Move, State
from duelhall_server.kit.cells import with_cell
from duelhall_server.kit.game import Tell
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.scene import Side
from duelhall_shared.text import counted

_BANNERS: dict[Cause, str] = {"same": "Same!", "plus": "Plus!", "combo": "Combo!", "ouroboros": "Ouroboros!"}
_NOTES: dict[Cause, tuple[int, ...]] = {
    "plain": (440, 587),
    "same": (659, 659, 880),
    "plus": (523, 659, 784),
    "combo": (784, 988, 1175, 1568),
    "ouroboros": (392, 494, 392),
}
_CARD_DOWN = (Tone(900, 40, "noise"), Tone(180, 60, to_hz=120))


def secret(side: Side, text: str) -> Tell:
    return Tell(_literal(text), only=side)


def roulette(rule: str | None) -> Tell:
    if rule is None:
        return Tell("Roulette has no rule left to add.")
    ticks = tuple(tone for rest in (30, 60, 100, 160) for tone in (Tone(1200, 20, "square"), Tone(0, rest)))
    cue = Cue(900, f"Roulette: {rule_title(rule)}!", sound=ticks)
    return Tell(f"Roulette adds {rule_title(rule)}. {RULES[rule]}.", cue)


def placement(before: State, after: State, move: Move, waves: list[Wave]) -> list[Tell]:
    """The card going down, then each wave on the board as that wave leaves it."""
    (number, cell), side = move, before.mover
    shown = replace(after, owners=with_cell(before.owners, cell, side))
    card = f"{_literal(before.cards[number].name)} ({values_text(before.values(number))})"
    # The flips are drawn with the values that decided them: the new card counts for its type afterwards.
    landing = Cue(200, "", None, "pulse", ((CELL_NAMES[cell],),), draw_board(shown, before), _CARD_DOWN)
    told = [Tell(f"{{{side}}} plays {card} at {CELL_NAMES[cell]}.", landing)]
    for wave in waves:
        for taken in wave.cells:
            shown = replace(shown, owners=with_cell(shown.owners, taken, side))
        told.append(_wave(wave, side, shown, before))
    if bonus := after.type_bonus(number):
        rule = "Ascension" if bonus > 0 else "Descension"
        told.append(Tell(f"{rule}: {_literal(after.cards[number].kind)} cards are now at {bonus:+}."))
    return told


def _wave(wave: Wave, side: Side, shown: State, before: State) -> Tell:
    names, banner = tuple(CELL_NAMES[cell] for cell in wave.cells), _BANNERS.get(wave.cause, "")
    cells = " and ".join(names)
    scores = wave.cause == "ouroboros"
    deed = f"beats their own {cells} for {counted(len(names), 'point')}" if scores else f"takes {cells}"
    cue = Cue(
        700 if banner else 400,
        banner,
        effect="pulse" if scores else "flip",
        waves=(names,),
        board=draw_board(shown, before),
        sound=tuple(Tone(hz, 70, "square" if banner else "sine") for hz in _NOTES[wave.cause]),
    )
    return Tell(f"{banner} {{{side}}} {deed}.".lstrip(), cue)


def sudden_death(drawn: State, fresh: State) -> Tell:
    score = drawn.score("X")
    cue = Cue(1200, "Sudden Death!", board=draw_board(drawn, drawn), sound=(Tone(220, 500, "saw", 110),))
    return Tell(
        f"{score}-{score}. Sudden Death! Round {fresh.round} of {MOST_ROUNDS}: {{{fresh.opener}}} starts.",
        cue,
    )


def _literal(text: str) -> str:
    """A card's name must not be taken for the place of a nickname."""
    return text.replace("{", "(").replace("}", ")")

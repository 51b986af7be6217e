"""What happened, in words, animation and sound."""

from msgspec.structs import replace

from duelhall_server.games.triad.captures import Cause, Wave
from duelhall_server.games.triad.cards import values_text
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.games.triad.scene import Laid, draw_board, laid_out
from duelhall_server.games.triad.state import CELL_NAMES, MOST_ROUNDS, Move, State
from duelhall_server.kit.cells import with_cell
from duelhall_server.kit.cue_recipes import cue_recipe
from duelhall_server.kit.game import Tell
from duelhall_shared.cues import Cue, Effect, Tone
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
_SOUNDS = {
    cause: tuple(Tone(hz, 70, "square" if cause in _BANNERS else "sine") for hz in notes)
    for cause, notes in _NOTES.items()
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
    # The flips are drawn with the values that decided them: the new card counts for its type afterwards.
    shown = replace(laid_out(after, before.bonuses()), owners=with_cell(before.owners, cell, side))
    card = f"{_literal(before.cards[number].name)} ({values_text(before.values(number))})"
    told = [_landing.tell(f"{{{side}}} plays {card} at {CELL_NAMES[cell]}.", shown, cell)]
    for wave in waves:
        for taken in wave.cells:
            shown = replace(shown, owners=with_cell(shown.owners, taken, side))
        told.append(_wave(wave, side, shown))
    if bonus := after.type_bonus(number):
        rule = "Ascension" if bonus > 0 else "Descension"
        told.append(Tell(f"{rule}: {_literal(after.cards[number].kind)} cards are now at {bonus:+}."))
    return told


@cue_recipe("triad.landing")
def _landing(laid: Laid, cell: int) -> Cue:
    return Cue(200, "", None, "pulse", ((CELL_NAMES[cell],),), draw_board(laid), _CARD_DOWN)


def _wave(wave: Wave, side: Side, shown: Laid) -> Tell:
    names = tuple(map(CELL_NAMES.__getitem__, wave.cells))
    cells = " and ".join(names)
    scores = wave.cause == "ouroboros"
    deed = f"beats their own {cells} for {counted(len(names), 'point')}" if scores else f"takes {cells}"
    text = f"{_BANNERS.get(wave.cause, '')} {{{side}}} {deed}.".lstrip()
    return _turning.tell(text, shown, wave.cause, names)


@cue_recipe("triad.turning")
def _turning(laid: Laid, cause: Cause, cells: tuple[str, ...]) -> Cue:
    banner = _BANNERS.get(cause, "")
    effect: Effect = "pulse" if cause == "ouroboros" else "flip"
    return Cue(700 if banner else 400, banner, None, effect, (cells,), draw_board(laid), _SOUNDS[cause])


def sudden_death(drawn: State, fresh: State) -> Tell:
    score = drawn.score("X")
    text = f"{score}-{score}. Sudden Death! Round {fresh.round} of {MOST_ROUNDS}: {{{fresh.opener}}} starts."
    return _sudden_death.tell(text, laid_out(drawn, drawn.bonuses()))


@cue_recipe("triad.sudden_death")
def _sudden_death(laid: Laid) -> Cue:
    return Cue(1200, "Sudden Death!", board=draw_board(laid), sound=(Tone(220, 500, "saw", 110),))


def _literal(text: str) -> str:
    """A card's name must not be taken for the place of a nickname."""
    return text.replace("{", "(").replace("}", ")")

"""A second proof of a puzzle, from the plain rules alone: every card on every cell, to the end."""

from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.state import CELLS, State
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side


def forces_win(state: State, turns: int) -> bool:
    """With the defender to move. Nothing may be hidden, or left to chance."""
    is_plain = len(state.face_up) == len(state.cards) and not {"chaos", "sudden_death"} & set(state.rules)
    return is_plain and (CELLS - state.placed) // 2 <= turns and _wins(state, other(state.mover))


def _wins(state: State, attacker: Side) -> bool:
    if state.placed == CELLS:
        return state.lead(attacker) > 0
    mover, afters = state.mover, (place(state, move)[0] for move in state.moves())
    if state.placed < CELLS - 3:  # either side's answer is mostly among its largest captures
        afters = (after for after in sorted(afters, key=lambda after: -after.lead(mover)))
    outcomes = (_wins(after, attacker) for after in afters)
    return any(outcomes) if mover == attacker else all(outcomes)

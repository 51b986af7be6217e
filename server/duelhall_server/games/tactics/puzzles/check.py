"""A second proof of a puzzle, from the plain rules alone.

The defender tries every whole turn, and a pass. The attacker is stripped of each card that it draws.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.legality import plays, why_illegal
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.sides import other

Finish = tuple[Action, ...]


def forces_win(state: State, turns: int) -> bool:
    """With the defender to move, and one turn left to the attacker."""
    attacker, finishes = other(state.mover), list[Finish]()
    held = state.kits[attacker].hand
    for defended in _turn_ends(state, set()):
        if result := rules.result(defended):
            if result.winner == attacker:
                continue
            return False
        last = rules.end_turn(defended, GivenChance()).state
        last = replace(last, kits=last.kits.put(attacker, replace(last.kits[attacker], hand=held)))
        if last.mover != attacker or not turns:
            return False
        if not any(_wins(last, finish) for finish in finishes):
            if (found := _finish(last)) is None:
                return False
            finishes.append(found)
    return True


def _turn_ends(state: State, seen: set[object]) -> Iterator[State]:
    """Two orders of the same actions count once."""
    yield state
    if state.acted < state.numbers.actions and not state.line:
        for action in plays(state):
            after = rules.perform(state, action)
            key = (after.cells, frozenset(after.timers), after.acted, after.acted == 1 and action.kind)
            if key not in seen:
                seen.add(key)
                yield from _turn_ends(after, seen)


def _wins(state: State, finish: Finish) -> bool:
    for action in finish:
        if why_illegal(state, action):
            return False
        state = rules.perform(state, action)
        if result := rules.result(state):
            return result.winner == state.mover
    return False


def _finish(state: State) -> Finish | None:
    """Any action and then the free stone, which is all that the attacker tries."""
    for first in plays(state):
        if _wins(state, (first,)):
            return (first,)
    for first in plays(state):
        if first.kind in ("push", "remove") and not (after := rules.perform(state, first)).line:
            for second in plays(after):
                if second.kind == "place" and _wins(after, (second,)):
                    return first, second
    return None

"""Which actions the side to move has, and why it does not have the others."""

from collections.abc import Iterator, Mapping
from itertools import chain, compress
from typing import Literal, TypeVar

from msgspec.structs import replace

from duelhall_server.games.tactics.actions import Action, Kind
from duelhall_server.games.tactics.grid import AREA, EMPTY, NAMES, NEIGHBOURS, WALL, line_through, near_a_line
from duelhall_server.games.tactics.numbers import CARDS, POWERS, Power
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.cells import held_by, with_cell
from duelhall_server.kit.sides import other
from duelhall_shared.text import counted

T = TypeVar("T")
_KINDS: tuple[Literal["place"] | Power, ...] = ("place", *POWERS)
_PUSHES = [Action("push", cell, to) for cell in range(AREA) for to in NEIGHBOURS[cell]]
_PUSHED_FROM, _PUSHED_TO = bytes(push.cell for push in _PUSHES), bytes(push.to for push in _PUSHES)
_PUSHES_ONTO = [[index for index, to in enumerate(_PUSHED_TO) if to == cell] for cell in range(AREA)]
_ALL: dict[str, list[Action]] = {
    kind: _PUSHES if kind == "push" else [Action(kind, cell) for cell in range(AREA)] for kind in _KINDS
}
_ALL_NAMES = {kind: list(map(str, actions)) for kind, actions in _ALL.items()}


def plays(state: State) -> Iterator[Action]:
    """Every legal action but `end`."""
    return _legal_among(_ALL, state)


def named_plays(state: State) -> Iterator[str]:
    return _legal_among(_ALL_NAMES, state)


def _legal_among(actions: Mapping[str, list[T]], state: State) -> Iterator[T]:
    return chain.from_iterable(
        compress(actions[kind], allowed(state, kind))
        for kind in _KINDS
        if not (state.placed if kind == "place" else why_unavailable(state, kind))
    )


def turn_goes_on(state: State) -> bool:
    """Whether the mover might have an action left. The opponent sees the answer, so any card may be held."""
    if state.acted >= state.numbers.actions:
        return False
    if state.numbers.hides_hand:
        kit = replace(state.kits[state.mover], hand=CARDS)
        state = replace(state, kits=state.kits.put(state.mover, kit))
    return any(plays(state))


def may_end(state: State) -> bool:
    """After an action; or with no cell for a stone, when a hand may hold nothing to play."""
    return state.acted > 0 or (state.numbers.hides_hand and EMPTY not in state.cells)


def allowed(state: State, kind: Kind) -> bytearray:
    """For each action of a kind, whether the board allows it, paid for or not."""
    cells = state.cells
    holders = "XO" if kind == "push" else other(state.mover) if kind == "remove" else EMPTY
    flags = bytearray(held_by(cells, state.mover if kind == "shield" else holders))
    for timer in state.timers:
        flags[timer.cell] = False
    if kind == "push":  # all at once, as numbers: a loop over the pushes takes several times as long
        movable = int.from_bytes(_PUSHED_FROM.translate(flags.ljust(256)))
        has_room = int.from_bytes(_PUSHED_TO.translate(held_by(cells, EMPTY).ljust(256)))
        flags = bytearray((movable & has_room).to_bytes(len(_PUSHES)))
    if kind == "double" or (state.doubled and kind in ("place", "push")):
        for cell in near_a_line(cells, state.mover):
            for index in _PUSHES_ONTO[cell] if kind == "push" else (cell,):
                if flags[index] and _wins_with_double(state, _ALL[kind][index]):
                    flags[index] = False
    return flags


def why_unavailable(state: State, power: Power) -> str:
    kit, cost = state.kits[state.mover], state.numbers.cost(power)
    if power == "shield":
        if kit.cooldown:
            return f"Shield is cooling down: {counted(kit.cooldown, 'turn')} left"
    elif power not in kit.hand:
        return f"You have no {power.title()} card in your hand"
    if kit.energy < cost:
        return f"{power.title()} costs {cost} energy and you have {kit.energy}"
    return ""


def why_illegal(state: State, action: Action) -> str:
    """Empty for a legal action."""
    if action.kind == "end":
        return "" if may_end(state) else "Play at least one action before you end the turn, or /pass"
    if action.kind != "place":
        if why := why_unavailable(state, action.kind):
            return why
    elif state.placed:
        return "You have no free placement left this turn: play a card or the skill, or end"
    if why := _why_bad_target(state, action):
        return why
    if _wins_with_double(state, action):
        return "You cannot complete your line in a turn that uses Double"
    return ""


def _why_bad_target(state: State, action: Action) -> str:
    kind, cell, to = action
    if kind in ("place", "wall", "double"):
        return _why_closed(state, cell)
    holder, name = state.cells[cell], NAMES[cell]
    if holder in (EMPTY, WALL):
        return f"There is no stone on {name} to {kind}"
    if kind == "remove" and holder == state.mover:
        return f"{name} is your own stone: Remove takes an opposing one"
    if kind == "shield" and holder != state.mover:
        return f"{name} is {holder}'s stone: Shield guards one of your own"
    if shield := state.timer_at(cell):
        return f"{name} is shielded for {counted(shield.left, 'more turn')}"
    if kind != "push":
        return ""
    if to not in NEIGHBOURS[cell]:
        return f"{NAMES[to]} is not next to {name}: Push moves a stone by one cell"
    return _why_closed(state, to)


def _why_closed(state: State, cell: int) -> str:
    holder = state.cells[cell]
    if holder == WALL and (wall := state.timer_at(cell)):
        return f"{NAMES[cell]} is walled off for {counted(wall.left, 'more turn')}"
    return "" if holder == EMPTY else f"{NAMES[cell]} is taken by {holder}"


def _wins_with_double(state: State, action: Action) -> bool:
    kind, cell, to = action
    if not state.doubled and kind != "double":
        return False
    if kind == "push" and state.cells[cell] == state.mover:
        return bool(line_through(with_cell(state.cells, cell, EMPTY), to, state.mover))
    return kind in ("place", "double") and bool(line_through(state.cells, cell, state.mover))

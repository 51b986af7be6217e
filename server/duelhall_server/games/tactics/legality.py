"""Which actions the side to move has, and why it does not have the others."""

from collections.abc import Iterator
from itertools import chain, compress

from msgspec.structs import replace

from duelhall_server.games.tactics.actions import Action, Kind
from duelhall_server.games.tactics.grid import AREA, EMPTY, LINE, NAMES, NEIGHBOURS, WALL, line_through
from duelhall_server.games.tactics.numbers import CARDS, POWERS, Power
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.cells import held_by, with_cell
from duelhall_server.kit.sides import other
from duelhall_shared.text import counted

_KINDS: tuple[Kind, ...] = ("place", *POWERS)
_AT = {kind: [Action(kind, cell) for cell in range(AREA)] for kind in _KINDS}
_PUSHES = [[Action("push", cell, to) for to in NEIGHBOURS[cell]] for cell in range(AREA)]


def plays(state: State) -> Iterator[Action]:
    """Every legal action but `end`."""
    powers = (uses(state, power) for power in POWERS if not why_unavailable(state, power))
    return chain(() if state.placed else uses(state, "place"), chain.from_iterable(powers))


def turn_goes_on(state: State) -> bool:
    """Whether the mover might have an action left. The opponent sees the answer, so any card may be held."""
    if state.numbers.hides_hand:
        kit = replace(state.kits[state.mover], hand=CARDS)
        state = replace(state, kits=state.kits.put(state.mover, kit))
    return state.acted < state.numbers.actions and any(plays(state))


def may_end(state: State) -> bool:
    """After an action; or with no cell for a stone, when a hand may hold nothing to play."""
    return state.acted > 0 or (state.numbers.hides_hand and EMPTY not in state.cells)


def uses(state: State, kind: Kind) -> Iterator[Action]:
    """What the board allows this kind of action to do, whether or not it can be paid for."""
    cells = state.cells
    holders = "XO" if kind == "push" else other(state.mover) if kind == "remove" else EMPTY
    targets = bytearray(held_by(cells, state.mover if kind == "shield" else holders))
    for timer in state.timers:
        targets[timer.cell] = False
    actions: Iterator[Action]
    if kind == "push":
        actions = (
            push for pushes in compress(_PUSHES, targets) for push in pushes if cells[push.to] == EMPTY
        )
    else:
        actions = compress(_AT[kind], targets)
    if (state.doubled or kind == "double") and cells.count(state.mover) >= LINE - 1:
        return (action for action in actions if not _wins_with_double(state, action))
    return actions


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

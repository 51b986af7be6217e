"""What one viewer sees: the board, their own hand, and what is public of the other side."""

from msgspec.structs import replace

from duelhall_server.games.tactics.actions import END, Action, action_name
from duelhall_server.games.tactics.drawings import DRAWINGS
from duelhall_server.games.tactics.grid import EMPTY, NAMES, SIZE, WALL
from duelhall_server.games.tactics.legality import may_end, plays, uses, why_illegal, why_unavailable
from duelhall_server.games.tactics.numbers import Power
from duelhall_server.games.tactics.state import State, Timer
from duelhall_server.kit.cells import split_rows
from duelhall_server.kit.game import Scene
from duelhall_server.kit.scenes import landing
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.scene import Board, Ink, Item, Mark, Meter, Panel, Preview, Side
from duelhall_shared.text import counted

_LOOKS: dict[Power, tuple[str, Ink]] = {
    "wall": ("close cell", "brown"),
    "push": ("move stone", "blue"),
    "remove": ("take away", "red"),
    "double": ("add stone", "green"),
    "shield": ("guard stone", "purple"),
}
_PREVIEWS = {mark: Preview(mark=mark) for mark in (*SIDES, WALL, "")}


def scene(state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    if viewer is None:
        panels = tuple(_public_panel(state, side, names[side]) for side in SIDES)
    else:
        rival = other(viewer)
        panels = (_own_panel(state, viewer, names[viewer], over), _public_panel(state, rival, names[rival]))
    shown = Scene(board(state), info="" if over else _info(state), panels=panels)
    if over or viewer != state.mover:
        return shown
    return replace(shown, prompt=_prompt(state), tap_prompt=_tap_prompt(state), previews=_previews(state))


def board(state: State) -> Board:
    return Board(
        split_rows(state.cells, SIZE),
        style="stones",
        last=tuple(NAMES[cell] for cell in state.last),
        line=tuple(NAMES[cell] for cell in state.line),
        marks=tuple(_mark(timer) for timer in state.timers),
    )


def _mark(timer: Timer) -> Mark:
    at, badge, turns = NAMES[timer.cell], str(timer.left), counted(timer.left, "turn")
    if timer.kind == "shield":
        return Mark(at, guarded=True, badge=badge, words=f"shielded for {turns}")
    return Mark(at, badge=badge, words=f"walled off for {turns}", drawing=DRAWINGS["wall"])


def _info(state: State) -> str:
    if state.numbers.actions == 1:
        return "One action a turn: a stone, a card or the skill"
    stone = "used" if state.placed else "unused"
    return f"Action {state.acted + 1} of {state.numbers.actions}, free stone {stone}"


def _usable(state: State) -> list[Power]:
    powers: tuple[Power, ...] = (*state.kits[state.mover].hand, "shield")
    return [power for power in dict.fromkeys(powers) if not _why_not(state, power)]


def _tap_prompt(state: State) -> str:
    ways = [] if state.placed or EMPTY not in state.cells else ["a cell for your stone"]
    if usable := _usable(state):
        ways.append(f"{'Shield' if usable == ['shield'] else 'a card'} and then its target")
    if may_end(state):
        if not ways:
            return "Nothing left to play: tap End turn"
        ways.append("End turn")
    return "Tap " + ", or ".join(ways)


def _previews(state: State) -> dict[str, Preview]:
    """Shield has none: it changes no cell."""
    previews = dict(landing(state.mover))
    for power in _usable(state):
        if power != "shield":
            for action in uses(state, power):
                lands = {"push": state.cells[action.cell], "wall": WALL, "double": state.mover}.get(power, "")
                previews[action_name(action)] = _PREVIEWS[lands]
    return previews


def _prompt(state: State) -> str:
    ways = [] if state.placed or EMPTY not in state.cells else ["a cell (5,5)"]
    if usable := next(iter(_usable(state)), None):
        example = "push 5,5 5,6" if usable == "push" else f"{usable} 5,5"
        ways.append(f"{'the skill' if usable == 'shield' else 'a card'} ({example})")
    if may_end(state):
        if not any(plays(state)):
            return "Nothing left to play: type end"
        ways.append(END)
    return "Play " + " or ".join(ways)


def _own_panel(state: State, side: Side, name: str, over: bool) -> Panel:
    waiting = ""
    if over:
        waiting = "The game is over"
    elif side != state.mover:
        waiting = "Not your turn"
    powers: tuple[Power, ...] = (*state.kits[side].hand, "shield")
    items = [_power_item(state, side, power, waiting or _why_not(state, power)) for power in powers]
    if state.numbers.actions > 1 or may_end(state):
        why = waiting or why_illegal(state, Action("end"))
        items.append(Item("End turn", action="" if why else END, why=why))
    return Panel(name, side, meters=(_energy(state, side),), items=tuple(items))


def _why_not(state: State, power: Power) -> str:
    if why := why_unavailable(state, power):
        return why
    return "" if any(uses(state, power)) else f"{power.title()} has no legal target on the board"


def _power_item(state: State, side: Side, power: Power, why: str) -> Item:
    detail, ink = _LOOKS[power]
    if power == "shield" and (cooldown := state.kits[side].cooldown):
        detail = f"in {counted(cooldown, 'turn')}"
    cost = state.numbers.cost(power)
    label = f"{power.title()}, cost {cost}" if cost else f"{power.title()}, free"
    return Item(label, detail, prefix="" if why else f"{power} ", why=why, ink=ink, drawing=DRAWINGS[power])


def _public_panel(state: State, side: Side, name: str) -> Panel:
    kit = state.kits[side]
    skill = f"in {kit.cooldown}" if kit.cooldown else "ready"
    line = f"{counted(len(kit.hand) + kit.face_down, 'card')}, Shield {skill}"
    return Panel(name, side, meters=(_energy(state, side),), lines=(line,))


def _energy(state: State, side: Side) -> Meter:
    return Meter("Energy", state.kits[side].energy, state.numbers.most_energy)

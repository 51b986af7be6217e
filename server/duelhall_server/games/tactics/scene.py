"""What one viewer sees: the board, their own hand, and what is public of the other side."""

from functools import cache, lru_cache

from duelhall_server.games.tactics.actions import END, Action
from duelhall_server.games.tactics.drawings import DRAWINGS
from duelhall_server.games.tactics.grid import EMPTY, NAMES, SIZE, WALL
from duelhall_server.games.tactics.legality import may_end, uses, why_illegal, why_unavailable
from duelhall_server.games.tactics.numbers import Power
from duelhall_server.games.tactics.state import State, Timer
from duelhall_server.kit.cells import split_rows
from duelhall_server.kit.game import Scene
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


def scene(state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    shown, info = board(state), "" if over else _info(state)
    if viewer is None:
        return Scene(
            shown, info=info, panels=tuple(_public_panel(state, side, names[side]) for side in SIDES)
        )
    waiting = "The game is over" if over else "Not your turn" if viewer != state.mover else ""
    powers: tuple[Power, ...] = (*state.kits[viewer].hand, "shield")
    why_not = {power: waiting or _why_not(state, power) for power in powers}
    cooldown, numbers, rival = state.kits[viewer].cooldown, state.numbers, other(viewer)
    items = [
        _power_item(power, numbers.cost(power), cooldown * (power == "shield"), why_not[power])
        for power in powers
    ]
    if numbers.actions > 1 or may_end(state):
        why = waiting or why_illegal(state, Action("end"))
        items.append(Item("End turn", action="" if why else END, why=why))
    own = Panel(names[viewer], viewer, meters=(_energy(state, viewer),), items=tuple(items))
    panels = (own, _public_panel(state, rival, names[rival]))
    if waiting:
        return Scene(shown, info=info, panels=panels)
    usable = [power for power, why in why_not.items() if not why]
    prompt, tap_prompt = _prompt(state, usable), _tap_prompt(state, usable)
    return Scene(shown, prompt, "", info, panels, tap_prompt=tap_prompt, previews=_previews(viewer))


def board(state: State) -> Board:
    return _board(state.cells, state.last, state.line, state.timers)


@lru_cache(maxsize=16)  # for all the viewers of a move
def _board(cells: str, last: tuple[int, ...], line: tuple[int, ...], timers: tuple[Timer, ...]) -> Board:
    return Board(
        split_rows(cells, SIZE),
        style="stones",
        last=tuple([NAMES[cell] for cell in last]),
        line=tuple([NAMES[cell] for cell in line]),
        marks=tuple(map(_mark, timers)),
    )


@cache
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


def _tap_prompt(state: State, usable: list[Power]) -> str:
    ways = [] if state.placed or EMPTY not in state.cells else ["a cell for your stone"]
    if usable:
        ways.append(f"{'Shield' if usable == ['shield'] else 'a card'} and then its target")
    if may_end(state):
        if not ways:
            return "Nothing left to play: tap End turn"
        ways.append("End turn")
    return "Tap " + ", or ".join(ways)


@cache
def _previews(mover: Side) -> dict[str, Preview]:
    """Shield has none: it changes no cell."""
    marks = {"": mover, "wall ": WALL, "double ": mover, "remove ": ""}
    return {key: Preview(mark=mark) for key, mark in marks.items()} | {"push ": Preview(carried=True)}


def _prompt(state: State, usable: list[Power]) -> str:
    ways = [] if state.placed or EMPTY not in state.cells else ["a cell (5,5)"]
    if usable:
        example = "push 5,5 5,6" if usable[0] == "push" else f"{usable[0]} 5,5"
        ways.append(f"{'the skill' if usable[0] == 'shield' else 'a card'} ({example})")
    if may_end(state):
        if not ways:
            return "Nothing left to play: type end"
        ways.append(END)
    return "Play " + " or ".join(ways)


def _why_not(state: State, power: Power) -> str:
    if why := why_unavailable(state, power):
        return why
    return "" if any(uses(state, power)) else f"{power.title()} has no legal target on the board"


@cache
def _power_item(power: Power, cost: int, cooldown: int, why: str) -> Item:
    detail, ink = _LOOKS[power]
    if cooldown:
        detail = f"in {counted(cooldown, 'turn')}"
    label = f"{power.title()}, cost {cost}" if cost else f"{power.title()}, free"
    return Item(label, detail, prefix="" if why else f"{power} ", why=why, ink=ink, drawing=DRAWINGS[power])


def _public_panel(state: State, side: Side, name: str) -> Panel:
    kit = state.kits[side]
    return Panel(
        name, side, (_energy(state, side),), (_holdings(len(kit.hand) + kit.face_down, kit.cooldown),)
    )


@cache
def _holdings(cards: int, cooldown: int) -> str:
    return f"{counted(cards, 'card')}, Shield {f'in {cooldown}' if cooldown else 'ready'}"


def _energy(state: State, side: Side) -> Meter:
    return Meter("Energy", state.kits[side].energy, state.numbers.most_energy)

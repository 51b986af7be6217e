"""What one viewer sees: the board, their own hand, and what is public of the other side."""

from functools import cache, lru_cache

from duelhall_server.games.tactics.actions import END, Action
from duelhall_server.games.tactics.drawings import DRAWINGS
from duelhall_server.games.tactics.grid import EMPTY, NAMES, SIZE, WALL
from duelhall_server.games.tactics.legality import allowed, may_end, why_illegal, why_unavailable
from duelhall_server.games.tactics.numbers import Power
from duelhall_server.games.tactics.state import State, Timer
from duelhall_server.kit.cells import split_rows
from duelhall_server.kit.game import Scene
from duelhall_server.kit.sides import SIDES, BySide, other
from duelhall_shared.scene import Board, Ink, Item, Mark, Meter, Panel, Preview, Side
from duelhall_shared.text import counted

_ENDING = Action("end")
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
    kit, numbers, rival = state.kits[viewer], state.numbers, other(viewer)
    items, usable = [], []
    powers: tuple[Power, ...] = (*kit.hand, "shield")
    for power in powers:
        why = waiting or _why_not(state, power)
        items.append(_power_item(power, numbers.cost(power), kit.cooldown * (power == "shield"), why))
        if not why:
            usable.append(power)
    if numbers.actions > 1 or may_end(state):
        items.append(_end_item(waiting or why_illegal(state, _ENDING)))
    own = Panel(names[viewer], viewer, (_energy(state, viewer),), (), tuple(items))
    panels = (own, _public_panel(state, rival, names[rival]))
    if waiting:
        return Scene(shown, "", "", info, panels)
    may_place = not state.placed and EMPTY in state.cells
    prompt, tap_prompt = _prompts(may_place, tuple(usable), may_end(state))
    return Scene(shown, prompt, "", info, panels, tap_prompt=tap_prompt, previews=_previews(viewer))


def board(state: State) -> Board:
    return _board(state.cells, state.last, state.line, state.timers)


@lru_cache(maxsize=16)  # for all the viewers of a move
def _board(cells: str, last: tuple[int, ...], line: tuple[int, ...], timers: tuple[Timer, ...]) -> Board:
    named = NAMES.__getitem__
    marks = tuple(map(_mark, timers))
    return Board(split_rows(cells, SIZE), "stones", tuple(map(named, last)), tuple(map(named, line)), marks)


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


@cache
def _previews(mover: Side) -> dict[str, Preview]:
    """Shield has none: it changes no cell."""
    marks = {"": mover, "wall ": WALL, "double ": mover, "remove ": ""}
    return {key: Preview(mark=mark) for key, mark in marks.items()} | {"push ": Preview(carried=True)}


@lru_cache(maxsize=1024)
def _prompts(may_place: bool, usable: tuple[Power, ...], can_end: bool) -> tuple[str, str]:
    """For those who type, and for those who tap."""
    typed, tapped = ["a cell (5,5)"] * may_place, ["a cell for your stone"] * may_place
    if usable:
        example = "push 5,5 5,6" if usable[0] == "push" else f"{usable[0]} 5,5"
        typed.append(f"{'the skill' if usable[0] == 'shield' else 'a card'} ({example})")
        tapped.append(f"{'Shield' if usable == ('shield',) else 'a card'} and then its target")
    if can_end:
        if not typed:
            return "Nothing left to play: type end", "Nothing left to play: tap End turn"
        typed.append(END)
        tapped.append("End turn")
    return "Play " + " or ".join(typed), "Tap " + ", or ".join(tapped)


def _why_not(state: State, power: Power) -> str:
    if why := why_unavailable(state, power):
        return why
    return "" if True in allowed(state, power) else f"{power.title()} has no legal target on the board"


@cache
def _power_item(power: Power, cost: int, cooldown: int, why: str) -> Item:
    detail, ink = _LOOKS[power]
    if cooldown:
        detail = f"in {counted(cooldown, 'turn')}"
    label = f"{power.title()}, cost {cost}" if cost else f"{power.title()}, free"
    return Item(label, detail, prefix="" if why else f"{power} ", why=why, ink=ink, drawing=DRAWINGS[power])


@cache
def _end_item(why: str) -> Item:
    return Item("End turn", action="" if why else END, why=why)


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

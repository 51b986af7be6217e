"""A turn on the board: a mark and the event that may follow it, or a bomb."""

from functools import lru_cache
from math import isqrt

from msgspec.structs import replace

from duelhall_server.games.party import grid, minigame
from duelhall_server.games.party.show import board as show
from duelhall_server.games.party.state import CALM_FROM_TURN, State
from duelhall_server.kit.cells import cell_index, empty_names, why_taken, with_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Step
from duelhall_server.kit.sides import other


def legal(state: State) -> tuple[str, ...]:
    return _legal(state.cells, state.bombs[state.mover] > 0)


@lru_cache(maxsize=2048)  # for the view, and then the checks of the move
def _legal(cells: str, has_bomb: bool) -> tuple[str, ...]:
    names = empty_names(cells, isqrt(len(cells)))
    return names + tuple(map("bomb ".__add__, names)) if has_bomb else names


def why_illegal(state: State, action: str) -> str:
    if action.startswith("bomb "):
        if not state.bombs[state.mover]:
            return "You have no bomb: they turn up under tiles, or are won at rock, paper, scissors"
        taken = why_taken(state.cells, state.size, action.removeprefix("bomb "))
        return taken and f"{taken}, and a bomb needs an empty cell"
    if "," not in action:
        return "There is nothing to hold or pick now. Type a row and a column, like 2,3"
    return why_taken(state.cells, state.size, action)


def play(state: State, action: str, chance: Chance) -> Step[State]:
    index = cell_index(action.removeprefix("bomb "), state.size)
    step = _bomb(state, index) if action.startswith("bomb ") else _mark(state, index, chance)
    return step if grid.verdict(step.state.cells) else replace(step, state=switched(step.state))


def switched(state: State) -> State:
    return replace(state, mover=other(state.mover), turn=state.turn + 1)


def _bomb(state: State, index: int) -> Step[State]:
    cells, bombs = grid.blasted(state.cells, index), state.bombs_with(state.mover, -1)
    after = replace(state, cells=cells, bombs=bombs, last=index)
    return Step(after, show.bombed(state, index))


def _mark(state: State, index: int, chance: Chance) -> Step[State]:
    state = replace(state, cells=with_cell(state.cells, index, state.mover), last=index)
    calm = state.turn >= CALM_FROM_TURN or not state.event_rate
    if calm or grid.verdict(state.cells) or not chance.happens("event", state.event_rate):
        return Step(state)
    events = [_find_bomb, minigame.begin]
    if state.size < grid.LARGEST:
        events.append(_grow)
    if state.size > grid.SMALLEST:
        events.append(_shrink)
    step = chance.choice("which event", events)(state, chance)
    return Step(step.state, (show.marked(state, index), *step.tells))


def _find_bomb(state: State, chance: Chance) -> Step[State]:
    return Step(replace(state, bombs=state.bombs_with(other(state.mover), 1)), show.bomb_found(state.mover))


def _grow(state: State, chance: Chance) -> Step[State]:
    rim = chance.choice("grow", grid.RIMS)
    last = None if state.last is None else grid.inside(state.size + 1, rim)[state.last]
    after = replace(state, cells=grid.grown(state.cells, rim), last=last)
    return Step(after, show.grew(after, rim))


def _shrink(state: State, chance: Chance) -> Step[State]:
    rim = chance.choice("shrink", grid.RIMS)
    kept = grid.inside(state.size, rim)
    last = kept.index(state.last) if state.last in kept else None
    after = replace(state, cells=grid.shrunk(state.cells, rim), last=last)
    return Step(after, show.shrank(state, after, rim))

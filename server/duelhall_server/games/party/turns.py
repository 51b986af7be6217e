"""A turn on the board: a mark and the event that may follow it, or a bomb."""

from collections.abc import Callable

from msgspec.structs import replace

from duelhall_server.games.party import grid, minigame
from duelhall_server.games.party.show import board as show
from duelhall_server.games.party.state import CALM_FROM_TURN, State
from duelhall_server.kit.cells import cell_index, index_name, with_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Step
from duelhall_server.kit.sides import other
from duelhall_shared.errors import invalid_move

Event = Callable[[State, Chance], Step[State]]


def legal(state: State) -> tuple[str, ...]:
    cells = tuple(index_name(index, state.size) for index in grid.empty_cells(state.cells))
    return cells + tuple(f"bomb {cell}" for cell in cells) if state.bombs[state.mover] else cells


def play(state: State, action: str, chance: Chance) -> Step[State]:
    if action.startswith("bomb "):
        step = _bomb(state, action.removeprefix("bomb "))
    elif "," in action:
        step = _mark(state, action, chance)
    else:
        raise invalid_move("There is nothing to hold or pick now. Type a row and a column, like 2,3")
    return step if grid.verdict(step.state.cells) else replace(step, state=switched(step.state))


def switched(state: State) -> State:
    return replace(state, mover=other(state.mover), turn=state.turn + 1)


def _bomb(state: State, cell: str) -> Step[State]:
    if not state.bombs[state.mover]:
        raise invalid_move("You have no bomb: they turn up under tiles, or are won at rock, paper, scissors")
    index = cell_index(cell, state.size)
    if state.cells[index] != ".":
        raise invalid_move(f"{cell} is taken by {state.cells[index]}, and a bomb needs an empty cell")
    cells, bombs = grid.blasted(state.cells, index), state.bombs_with(state.mover, -1)
    after = replace(state, cells=cells, bombs=bombs, last=index)
    return Step(after, show.bombed(state, index))


def _mark(state: State, cell: str, chance: Chance) -> Step[State]:
    index = cell_index(cell, state.size)
    if state.cells[index] != ".":
        raise invalid_move(f"{cell} is taken by {state.cells[index]}")
    state = replace(state, cells=with_cell(state.cells, index, state.mover), last=index)
    calm = state.turn >= CALM_FROM_TURN or not state.event_rate
    if calm or grid.verdict(state.cells) or not chance.happens("event", state.event_rate):
        return Step(state)
    step = chance.choice("which event", _possible_events(state.size))(state, chance)
    return Step(step.state, (show.marked(state, index), *step.tells))


def _possible_events(size: int) -> list[Event]:
    events: list[Event] = [_find_bomb, minigame.begin]
    if size < grid.LARGEST:
        events.append(_grow)
    if size > grid.SMALLEST:
        events.append(_shrink)
    return events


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

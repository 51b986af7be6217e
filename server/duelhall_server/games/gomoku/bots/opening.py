"""Swap2 from either seat: set up a position that favours nobody, or take the side that it favours."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.bots import glance
from duelhall_server.games.gomoku.bots.analysis import score_of, score_of_move
from duelhall_server.games.gomoku.rules import State, winning_line
from duelhall_server.games.gomoku.swap2 import ADD_TWO, CHOICES, TAKE_O, TAKE_X
from duelhall_server.games.gomoku.thought import Limits
from duelhall_server.kit.cells import empty_cells
from duelhall_shared.scene import Side

TRIALS = 10
TOO_CLOSE_TO_CALL = 25
TEMPO = 1.5  # at a glance, what moving next makes of O's prospects


def as_played(state: State) -> State:
    """The board as if the opening were over."""
    return replace(state, stage="play", mover=state.next_stone)


def is_last_stone(state: State) -> bool:
    """Before a side is chosen."""
    return state.stage in ("three", "two") and state.stones in (2, 4)


def opening_stone(state: State, random: Random, limits: Limits | None) -> int:
    """Without `limits`, any stone near the others. With them, the last stone evens the position."""
    if limits is None or not is_last_stone(state):
        return random.choice(_places(state, 2))
    return evenest(state, random, limits)[0][1]


def evenest(state: State, random: Random, limits: Limits) -> list[tuple[int, int]]:
    """Some last stones, each as the edge that it leaves to either side, and its cell."""
    cells, each = _places(state, 4), limits.part(0.9 / TRIALS)
    trials = random.sample(cells, min(TRIALS, len(cells)))
    edges = [(abs(score_of_move(as_played(state), cell, each)), cell) for cell in trials]
    return sorted(edges, key=lambda tried: tried[0])


def _places(state: State, reach: int) -> Sequence[int]:
    if stones := glance.taken_cells(state):
        cells = glance.cells_near(state, stones, reach) or empty_cells(state.cells)
    else:
        cells = glance.cells_near(state, [state.size // 2 * (state.size + 1)], state.size // 3)
    return [cell for cell in cells if not winning_line(state, cell, "X")] or cells


def side_to_take(state: State, limits: Limits | None) -> str:
    if limits is None:
        return TAKE_O if TEMPO * _prospects(state, "O") > _prospects(state, "X") else TAKE_X
    for_o = score_of(as_played(state), limits)
    if abs(for_o) < TOO_CLOSE_TO_CALL and ADD_TWO in CHOICES[state.stage]:
        return ADD_TWO
    return TAKE_O if for_o > 0 else TAKE_X


def _prospects(state: State, stone: Side) -> float:
    return max(glance.promise(state, cell, stone) for cell in glance.candidates(state))

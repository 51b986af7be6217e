"""Which actions could be part of a win in the turn under way."""

from collections.abc import Iterable

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import EMPTY, RUNS, WALL
from duelhall_server.games.tactics.legality import plays
from duelhall_server.games.tactics.state import State


def toward_a_win(state: State) -> Iterable[Action]:
    """An empty cell of a run takes one action to fill, and an opposing stone's cell two.

    Walls, shields and Double are of no use. Only with an action to spare can one elsewhere help, by making
    room for a push or bringing a stone nearer.
    """
    left = state.numbers.actions - state.acted
    costs = {state.mover: 0, EMPTY: 1, WALL: left + 1}
    cost_at = [costs.get(holder, 2) for holder in state.cells]
    needs = {run: need for run in RUNS if (need := sum(map(cost_at.__getitem__, run))) <= left}
    if not needs:
        return ()
    cells, has_spare = {cell for run in needs for cell in run}, min(needs.values()) < left
    return (
        play
        for play in plays(state)
        if play.kind in ("place", "push", "remove") and (has_spare or play.cell in cells or play.to in cells)
    )

"""Who plays for the stronger levels until the engine is compiled: stones where lines are longest."""

from random import Random

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import AREA, RUNS, WALL
from duelhall_server.games.tactics.legality import plays
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.sides import other

# What a cell is worth for each run of five through it that one side could still fill, by its stones there.
BUILDING, BLOCKING = (1, 4, 16, 80, 100_000), (0, 3, 14, 70, 5_000)


def stand_in_action(seen: State, random: Random) -> Action:
    legal = list(plays(seen))
    stones = [action for action in legal if action.kind == ("double" if seen.placed else "place")]
    if not stones:
        return Action("end") if seen.acted else random.choice(legal)
    worth = [random.random() for _ in range(AREA)]
    for run in RUNS:
        held = [seen.cells[cell] for cell in run]
        mine, theirs = held.count(seen.mover), held.count(other(seen.mover))
        if WALL not in held and not (mine and theirs):
            for cell in run:
                worth[cell] += BLOCKING[theirs] if theirs else BUILDING[mine]
    return max(stones, key=lambda action: worth[action.cell])

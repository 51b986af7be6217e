"""The players who need no compiled code."""

from random import Random

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import AREA, NEIGHBOURS, RUNS, WALL, line_through
from duelhall_server.games.tactics.legality import plays
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.sides import other

NOTICES_A_THREAT = 0.7
PLAYS_A_CARD = 0.4
# What a cell is worth for each run of five through it that one side could still fill, by its stones there.
BUILDING, BLOCKING = (1, 4, 16, 80, 100_000), (0, 3, 14, 70, 5_000)


def beginner_action(seen: State, random: Random) -> Action:
    """Takes a win, often blocks one, and otherwise potters about."""
    cells, me, legal = seen.cells, seen.mover, list(plays(seen))
    placements = [action for action in legal if action.kind == "place"]
    if not placements:
        if seen.acted and random.random() >= PLAYS_A_CARD:
            return Action("end")
        kind = random.choice(sorted({action.kind for action in legal}))
        return random.choice([action for action in legal if action.kind == kind])
    wanted = [action for action in placements if line_through(cells, action.cell, me)]
    if not wanted and random.random() < NOTICES_A_THREAT:
        wanted = [action for action in placements if line_through(cells, action.cell, other(me))]
    beside_own = [
        action for action in placements if any(cells[near] == me for near in NEIGHBOURS[action.cell])
    ]
    return random.choice(wanted or beside_own or placements)


def stand_in_action(seen: State, random: Random) -> Action:
    """Plays for the stronger levels until the engine is compiled: stones where lines are longest."""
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

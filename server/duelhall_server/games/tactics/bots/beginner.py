"""Beginner, who needs no compiled code: takes a win, often blocks one, and otherwise potters about."""

from random import Random

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import NEIGHBOURS, line_through
from duelhall_server.games.tactics.legality import plays
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.sides import other

NOTICES_A_THREAT = 0.7
PLAYS_A_CARD = 0.4


def beginner_action(seen: State, random: Random) -> Action:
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

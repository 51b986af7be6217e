"""The three levels that search: how far each sees, and how it varies its play."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.gomoku.bots.analysis import best_thought, think
from duelhall_server.games.gomoku.bots.glance import candidates
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import PROVEN, Limits
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.levels import Level

NODES_A_SECOND = 800_000
CLOCK_SHARE = 0.97  # the rest is for getting into the search and out of it
OPENING_STONES, OPENING_SLACK = 3, 30
ALTERNATIVES = 3


class Skill(Struct, frozen=True):
    limits: Limits
    slack: int = 0  # moves that look this close to the best are all the same to it


SKILLS: dict[Level, Skill] = {
    "pro": Skill(Limits(nodes=2000, depth=1, sight=0, threats=0), slack=120),
    "hacker": Skill(Limits(nodes=6000, depth=5, sight=3, threats=2), slack=20),
    "legend": Skill(Limits()),
}


def limits_for(level: Level, budget: Budget) -> Limits:
    limits = SKILLS[level].limits
    if not budget.by_nodes:
        return replace(limits, seconds=max(0.001, budget.seconds * CLOCK_SHARE), remembers=level == "legend")
    nodes = max(1, round(budget.seconds * NODES_A_SECOND))
    return replace(limits, nodes=min(nodes, limits.nodes or nodes))


def searched_move(state: State, level: Level, random: Random, budget: Budget) -> int:
    """Looks at the board from one of its eight sides, so that equal moves are not always chosen alike."""
    if not state.stones and state.size > 2 * state.k:
        return random.choice(candidates(state))
    limits, is_opening = limits_for(level, budget), state.stones < OPENING_STONES
    if limits.remembers and not is_opening:  # turning the board would hide what it knows
        return best_thought(state, limits).move
    origins = _random_symmetry(state.size, random)
    last = None if state.last is None else origins.index(state.last)
    turned = replace(state, cells="".join([state.cells[origin] for origin in origins]), last=last)
    slack = max(SKILLS[level].slack, OPENING_SLACK * is_opening)
    return origins[random.choice(_good_moves(turned, limits, slack))]


def _good_moves(state: State, limits: Limits, slack: int) -> list[int]:
    if not slack:
        return [best_thought(state, limits).move]
    limits = limits.part(1 / ALTERNATIVES)
    best = best_thought(state, limits)
    good = [best.move]
    while len(good) < ALTERNATIVES and abs(best.score) < PROVEN:
        following = think(state, limits, good)
        if following is None or following.score < best.score - slack:
            break
        good.append(following.move)
    return good


def _random_symmetry(size: int, random: Random) -> list[int]:
    rows, columns = (range(size)[:: random.choice((1, -1))] for _ in range(2))
    if random.random() < 0.5:
        return [row * size + column for row in rows for column in columns]
    return [row * size + column for column in columns for row in rows]

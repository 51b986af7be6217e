"""Hacker's and Legend's moves, and the judgements that need the solver."""

import time
from collections.abc import Callable
from itertools import islice
from random import Random

import numpy as np
from msgspec.structs import replace

from duelhall_server.games.triad.bots.guessing import guesses
from duelhall_server.games.triad.bots.network import TELLING_LEAD, estimates, worth
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.state import CELLS, Move, State, action_name
from duelhall_server.kit.brain import Analysis, Budget, Line
from duelhall_shared.scene import Side

_HACKER_PLIES = 5
_HACKER_SHORTLIST = 8
_HACKER_DEALS = 12
_LEGEND_DEALS = 160
_NODES_PER_SECOND = 10_000_000  # a quarter of the solver's speed, so that a busy machine keeps up
_LEGEND_SHORTLIST = 12
_FINALISTS = 3
_FEWEST_DEALS, _CLEAR_GAP = 12, 1.5  # after so many, a move this many standard errors behind is dropped
HUNCH = 4  # the network's estimate counts for as much as this many solved deals


def hacker_move(seen: State, random: Random) -> Move:
    hunches, solver = estimates(seen, seen.moves()), Solver(random)
    ranked = np.argsort(-hunches, kind="stable")[:_HACKER_SHORTLIST]
    moves = [seen.moves()[int(index)] for index in ranked]
    deals = islice(guesses(seen, random), 1 if seen.nothing_unknown else _HACKER_DEALS)
    found = np.mean([worth(solver.leads(deal, moves, TELLING_LEAD, _HACKER_PLIES)) for deal in deals], axis=0)
    # A lead in mid-game says little: by itself, it plays worse than the network.
    trust = 0.25 if seen.placed + _HACKER_PLIES < CELLS else 0.85
    return moves[int(np.argmax(trust * found + (1 - trust) * hunches[ranked]))]


def legend_move(seen: State, random: Random, budget: Budget) -> Move:
    moves, solver = seen.moves(), Solver(random)
    hunches = estimates(seen, moves)
    ranked = np.argsort(-hunches, kind="stable")
    if seen.nothing_unknown:
        return solver.best(seen, [moves[index] for index in ranked])[0]
    # A race: the moves that fall behind are dropped, so that the close ones are tried on more deals.
    running, totals, spent = ranked[:_LEGEND_SHORTLIST], HUNCH * hunches, _meter(solver, budget)
    found = np.zeros((_LEGEND_DEALS, len(moves)), np.float32)
    for solved, deal in enumerate(guesses(seen, random), 1):
        leads = solver.leads(deal, [moves[index] for index in running], TELLING_LEAD)
        found[solved - 1, running] = worth(leads)
        totals[running] += found[solved - 1, running]
        done = max(spent(), solved / _LEGEND_DEALS)
        kept = max(_FINALISTS, round(_LEGEND_SHORTLIST * (1 - done) ** 2))
        running = running[np.argsort(-totals[running], kind="stable")[:kept]]
        if solved >= _FEWEST_DEALS:
            leader, rivals = running[:1], running[1:]
            error = np.linalg.norm(found[:, rivals] - found[:, leader], axis=0)
            running = np.append(leader, rivals[totals[leader] - totals[rivals] < _CLEAR_GAP * error])
        if done >= 1 or len(running) == 1:
            break
    return moves[int(running[0])]


def outlook(seen: State, side: Side, random: Random, budget: Budget) -> float:
    """Wins less losses for `side` with best play, as a share of the deals that it could be facing."""
    solver, outcomes = Solver(random), []
    spent = _meter(solver, budget)
    for deal in islice(guesses(seen, random), _LEGEND_DEALS):
        if "chaos" in deal.rules and deal.forced is None:
            deal = replace(deal, forced=random.choice(deal.hand(deal.mover)))
        outcomes.append(solver.best(deal, deal.moves(), 1)[1])
        if seen.nothing_unknown or spent() >= 1:
            break
    return float(np.mean(outcomes)) * (1 if side == seen.mover else -1)


def outcomes(state: State, random: Random) -> dict[Move, float]:
    """1, 0 or -1 for each move, with all cards known. Under Chaos, the mean over the picks to come."""
    moves, solver = state.moves(), Solver(random)
    tries = 1 if state.nothing_unknown else _LEGEND_DEALS // 2
    means = np.mean([solver.leads(state, moves, 1) for _ in range(tries)], axis=0)
    return dict(zip(moves, means.tolist(), strict=True))


def _meter(solver: Solver, budget: Budget) -> Callable[[], float]:
    """Tells what share of the budget is spent."""
    started = time.monotonic()

    def spent() -> float:
        seconds = solver.nodes / _NODES_PER_SECOND
        if not budget.by_nodes:  # with room for the search that is under way when time runs out
            seconds = max(seconds, (time.monotonic() - started) * 1.25)
        return seconds / budget.seconds if budget.seconds else 1

    return spent


def best_lines(state: State, count: int) -> Analysis:
    """With all cards known. Among moves that end alike, the network's favourite comes first."""
    solver, values = Solver(Random(0)), outcomes(state, Random(0))
    hunches = dict(zip(values, estimates(state, list(values)).tolist(), strict=True))
    lines = []
    for move in sorted(values, key=lambda move: (-values[move], -hunches[move]))[:count]:
        line, after = [move], place(state, move)[0]
        while after.placed < CELLS and state.nothing_unknown:
            line.append(solver.best(after, after.moves(), TELLING_LEAD)[0])
            after = place(after, line[-1])[0]
        turns = round(values[move]) * ((len(line) + 1) // 2) if state.nothing_unknown else 0
        lines.append(Line(action_name(move), values[move], tuple(map(action_name, line)), turns or None))
    return Analysis(tuple(lines), depth=CELLS - state.placed)

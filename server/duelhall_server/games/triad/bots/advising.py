"""The chances of each move, with cards that are not known.

If both play best, most openings are drawn. So each move is also played out against a plain opponent, who
takes the most cards that they can, and is ranked by both.
"""

import time
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
from msgspec.structs import replace

from duelhall_server.games.triad.bots.guessing import guesses
from duelhall_server.games.triad.bots.network import TELLING_LEAD, estimates, worth
from duelhall_server.games.triad.bots.searching import HUNCH
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.cards import FACE_DOWN, Cards
from duelhall_server.games.triad.state import Chances, Move, Rated, State
from duelhall_shared.part import Side

FEWEST_DEALS, MOST_DEALS = 12, 200
_SHORTLIST = 8
_TRIES, _OPEN_TRIES = 3, 100  # against the plain opponent: in each guessed deal, and where there is one deal
_CELLS_A_CARD = 2  # on the shortlist under Chaos, where each card needs its own advice


def deals(seen: State, maybe: Cards, random: Random) -> Iterator[State]:
    """Hidden cards come from `maybe` for as long as it lasts."""
    hidden = [number for number, card in enumerate(seen.cards) if card == FACE_DOWN]
    while True:
        count = min(len(hidden), len(maybe))
        drawn = dict(zip(random.sample(hidden, count), random.sample(maybe, count), strict=True))
        cards = tuple(drawn.get(number, card) for number, card in enumerate(seen.cards))
        yield next(guesses(replace(seen, cards=cards), random))


def best_moves(seen: State, side: Side, maybe: Cards, seconds: float) -> tuple[list[Rated], int]:
    """The mover's, best first, for the advice of `side`. With the number of deals that were solved."""
    random, until = Random(0), time.monotonic() + seconds
    solver, is_exact = Solver(random), seen.nothing_unknown
    if seen.mover != side:
        return _outlook(seen, maybe, solver, random, until)
    hunches = dict(zip(seen.moves(), estimates(seen, seen.moves()).tolist(), strict=True))
    moves = sorted(hunches, key=lambda move: -hunches[move])
    if is_exact:
        return _with_all_known(seen, moves, solver), 1
    if "chaos" in seen.rules:
        moves = [
            move for card in seen.playable() for move in [m for m in moves if m[0] == card][:_CELLS_A_CARD]
        ]
    else:
        moves = moves[:_SHORTLIST]
    solved, tried = [], []
    for deal in islice(deals(seen, maybe, random), MOST_DEALS):
        solved.append(solver.leads(deal, moves, TELLING_LEAD if seen.placed > 1 else 1))
        tried.append(solver.against_plain(deal, moves, _TRIES))
        if len(solved) >= FEWEST_DEALS and time.monotonic() > until:
            break
    leads, ends = np.array(solved), np.concatenate(tried)
    totals = worth(leads).sum(axis=0) + ends.sum(axis=0) / _TRIES
    totals += HUNCH * np.array([hunches[move] for move in moves])
    ranked = np.argsort(-totals, kind="stable")
    return [(moves[at], _chances(ends[:, at]), _chances(leads[:, at])) for at in ranked], len(leads)


def _with_all_known(state: State, moves: list[Move], solver: Solver) -> list[Rated]:
    """The plain opponent only decides among moves that end alike against the best."""
    outcomes = dict(zip(moves, solver.leads(state, moves, 1).tolist(), strict=True))
    moves = sorted(moves, key=lambda move: -outcomes[move])[:_SHORTLIST]
    ends = dict(zip(moves, solver.against_plain(state, moves, _OPEN_TRIES).T, strict=True))
    moves.sort(key=lambda move: (-outcomes[move], -ends[move].sum()))
    return [(move, _chances(ends[move]), _chances(np.array([outcomes[move]]))) for move in moves]


def _outlook(
    seen: State, maybe: Cards, solver: Solver, random: Random, until: float
) -> tuple[list[Rated], int]:
    """Of the opponent, who is to move."""
    found, tried, is_exact = [], [], seen.nothing_unknown
    for deal in islice(deals(seen, maybe, random), 1 if is_exact else MOST_DEALS):
        forced = random.choice(deal.hand(deal.mover)) if "chaos" in deal.rules else None
        found.append(solver.best(deal, replace(deal, forced=forced).moves(), 1))
        tried.append(solver.against_plain(deal, (), _OPEN_TRIES if is_exact else _TRIES))
        if time.monotonic() > until:
            break
    leads = np.array([lead for _, lead in found])
    return [(found[0][0], _chances(np.concatenate(tried)), _chances(leads))], len(found)


def _chances(leads: np.ndarray) -> Chances:
    return float(np.mean(leads > 0)), float(np.mean(leads == 0)), float(np.mean(leads < 0))

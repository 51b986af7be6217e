"""The chances of each move, with cards that are not known."""

import time
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
from msgspec.structs import replace

from duelhall_server.games.triad.bots.guessing import guesses
from duelhall_server.games.triad.bots.network import TELLING_LEAD, estimates, worth
from duelhall_server.games.triad.bots.searching import HUNCH, nothing_unknown
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.cards import FACE_DOWN, Cards
from duelhall_server.games.triad.state import Move, State

FEWEST_DEALS, MOST_DEALS = 12, 200
_SHORTLIST = 8
_CELLS_A_CARD = 2  # on the shortlist under Chaos, where each card needs its own advice

Chances = tuple[float, float, float]  # to win, draw and lose


def deals(seen: State, maybe: Cards, random: Random) -> Iterator[State]:
    """Hidden cards come from `maybe` for as long as it lasts."""
    hidden = [number for number, card in enumerate(seen.cards) if card == FACE_DOWN]
    while True:
        count = min(len(hidden), len(maybe))
        drawn = dict(zip(random.sample(hidden, count), random.sample(maybe, count), strict=True))
        cards = tuple(drawn.get(number, card) for number, card in enumerate(seen.cards))
        yield next(guesses(replace(seen, cards=cards), random))


def best_moves(seen: State, maybe: Cards, seconds: float) -> tuple[list[tuple[Move, Chances]], int]:
    """The mover's, best first, if both then play perfectly. With the number of deals that were solved."""
    random, until = Random(0), time.monotonic() + seconds
    solver, is_exact = Solver(random), nothing_unknown(seen)
    if any(seen.cards[number] == FACE_DOWN for number in seen.hand(seen.mover)):
        return _outlook(seen, maybe, solver, random, until)
    hunches = dict(zip(seen.moves(), estimates(seen, seen.moves()).tolist(), strict=True))
    moves = sorted(hunches, key=lambda move: -hunches[move])
    if "chaos" in seen.rules:
        moves = [
            move for card in seen.playable() for move in [m for m in moves if m[0] == card][:_CELLS_A_CARD]
        ]
    elif not is_exact:
        moves = moves[:_SHORTLIST]
    solved = []
    for deal in islice(deals(seen, maybe, random), 1 if is_exact else MOST_DEALS):
        solved.append(solver.leads(deal, moves, TELLING_LEAD if is_exact or seen.placed > 1 else 1))
        if len(solved) >= FEWEST_DEALS and time.monotonic() > until:
            break
    leads = np.array(solved)
    trust = 0.01 if is_exact else HUNCH  # where all is known, the network only breaks ties
    totals = worth(leads).sum(axis=0) + trust * np.array([hunches[move] for move in moves])
    return [(moves[index], _chances(leads[:, index])) for index in np.argsort(-totals, kind="stable")], len(
        leads
    )


def _outlook(
    seen: State, maybe: Cards, solver: Solver, random: Random, until: float
) -> tuple[list[tuple[Move, Chances]], int]:
    """A mover whose cards are not known plays whatever is best in each deal."""
    found = []
    for deal in islice(deals(seen, maybe, random), MOST_DEALS):
        forced = random.choice(deal.hand(deal.mover)) if "chaos" in deal.rules else None
        found.append(solver.best(deal, replace(deal, forced=forced).moves(), 1))
        if time.monotonic() > until:
            break
    return [(found[0][0], _chances(np.array([lead for _, lead in found])))], len(found)


def _chances(leads: np.ndarray) -> Chances:
    return float(np.mean(leads > 0)), float(np.mean(leads == 0)), float(np.mean(leads < 0))

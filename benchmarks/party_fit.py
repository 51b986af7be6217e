"""Fits the weights of party's evaluation, and prints them for `bots/evaluation.py`.

Fitted value iteration from zero: each round makes the evaluation agree with a one-ply search that uses the
weights of the round before, on positions from games that this search plays with some random moves.
"""

from math import inf
from random import Random

import numpy as np

from duelhall_server.games.party.bots.bitboards import GEOMETRY, Position
from duelhall_server.games.party.bots.evaluation import FITTED_RATE, Weights, features, settled_value
from duelhall_server.games.party.bots.search import Search, after_bomb, moves_of, outcomes

ROUNDS, POSITIONS_A_SIZE, RANDOM_MOVES, RIDGE = 14, 2500, 0.2, 2.0


def sample(size: int, weights: Weights, random: Random) -> dict[Position, float]:
    """Searched values of positions of one size, from games that start on that size."""
    search, values = Search(FITTED_RATE, weights), {}
    for _ in range(POSITIONS_A_SIZE):
        position: Position = (size, 0, 0, 0, 0)
        while position[0] == size and settled_value(position) is None:
            moves = moves_of(position)
            ranked = search.deepen(position, moves, 1, inf, inf, 0)
            best = max(ranked, key=ranked.__getitem__)
            values[position] = ranked[best]
            position = play(
                position, random.choice(moves) if random.random() < RANDOM_MOVES else best, random
            )
        if len(values) >= POSITIONS_A_SIZE:
            break
    return values


def play(position: Position, move: int, random: Random) -> Position:
    if move < 0:
        return after_bomb(position, move)
    size, mine, theirs, my_bombs, their_bombs = position
    odds, results = zip(
        *outcomes((size, theirs, mine | move, their_bombs, my_bombs), FITTED_RATE), strict=True
    )
    return random.choices(results, odds)[0]


def fit(values: dict[Position, float]) -> tuple[float, ...]:
    """Ridge regression through the tanh, by Gauss-Newton."""
    inputs = np.array([features(position) for position in values], dtype=float)
    targets, weights = np.array(list(values.values())), np.zeros(inputs.shape[1])
    for _ in range(8):
        guesses = np.tanh(inputs @ weights)
        slopes = inputs * (1 - guesses**2)[:, None]
        curvature = slopes.T @ slopes + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, slopes.T @ (targets - guesses) - RIDGE * weights)
    return tuple(round(float(weight), 3) for weight in weights)


def main() -> None:
    random = Random(0)
    weights: Weights = dict.fromkeys(GEOMETRY, (0.0,) * len(features((3, 0, 0, 0, 0))))
    for _ in range(ROUNDS):
        weights = {size: fit(sample(size, weights, random)) for size in GEOMETRY}
    for size, row in weights.items():
        print(f"    {size}: {row},")


if __name__ == "__main__":
    main()

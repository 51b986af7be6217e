"""Trains Pro's network on the solver's values: `python -m duelhall_server.games.triad.bots.train`.

The solver sees both hands and the network only what its player may see, so it learns the average over
what is hidden.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import typer

from duelhall_server.games.triad.bots.features import (
    Floats,
    Positions,
    features,
    positions_after,
    transformed,
)
from duelhall_server.games.triad.bots.network import TELLING_LEAD, WEIGHTS_FILE, Weights, activations, worth
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.card_list import own_cards
from duelhall_server.games.triad.cards import to_json
from duelhall_server.games.triad.dealing import deal_game
from duelhall_server.games.triad.decks import bot_deck
from duelhall_server.games.triad.state import CELLS, State
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import LEVELS

HIDDEN_LAYERS = (128, 48)
_RULE_ODDS = {"same": 0.25, "plus": 0.25, "order": 0.08, "reverse": 0.08}
_MOVES_LABELLED = (4, 10, 16, 16, 15, 12, 6, 4)  # by ply: the early ones are dear
_SLIPS = 0.3  # how often self-play leaves the best move, so that the network meets mistakes too
_BATCH = 256
_LEARNING_RATE = 2e-3
_WEIGHT_DECAY = 0.05


def _deal(random: Random) -> State:
    chance = KeyedChance(random.randbytes(16))
    rules = random.choices([[], ["three_open"], ["all_open"]], (5, 3, 2))[0]
    rules += [rule for rule, odds in _RULE_ODDS.items() if random.random() < odds]
    decks = {}
    if random.random() < 0.25:  # weaker and stronger cards than a random deck has
        level = random.choice(LEVELS)
        decks = {
            side: to_json(bot_deck(own_cards(), level, "standard", False, chance, side)) for side in "XO"
        }
    return deal_game(Setup({"rules": rules, "deck_rule": "standard", "decks": decks}, 1), chance).state


def _labelled_game(random: Random, solver: Solver) -> Iterator[tuple[Positions, Floats]]:
    state = _deal(random)
    while state.placed < CELLS - 1:
        moves = state.moves()
        moves = random.sample(moves, min(len(moves), _MOVES_LABELLED[state.placed]))
        leads = solver.leads(state, moves, TELLING_LEAD)
        yield positions_after(state.seen_by(state.mover), moves), worth(leads)
        state = place(state, moves[0 if random.random() < _SLIPS else int(leads.argmax())])[0]


def examples(games: int, random: Random) -> tuple[Positions, Floats]:
    solver = Solver(random)
    positions, values = zip(
        *(ply for _ in range(games) for ply in _labelled_game(random, solver)), strict=True
    )
    return np.concatenate(positions), np.concatenate(values)


def gradients(weights: Weights, inputs: Floats, values: Floats) -> Weights:
    """Of half the mean squared error."""
    layers = activations(weights, inputs)
    error = ((layers[-1] - values[:, None]) * (1 - layers[-1] ** 2) / len(values)).astype(values.dtype)
    found: Weights = []
    for depth in range(len(layers) - 2, -1, -1):
        found = [layers[depth].T @ error, error.sum(axis=0), *found]
        if depth:
            error = (error @ weights[2 * depth].T) * (layers[depth] > 0)
    return found


def fit(positions: Positions, values: Floats, epochs: int, generator: np.random.Generator) -> Weights:
    """AdamW, with a rate that falls to zero. Each batch is turned or mirrored at random."""
    weights: Weights = []
    for inputs, outputs in pairwise((features(positions[:1]).shape[1], *HIDDEN_LAYERS, 1)):
        matrix = generator.normal(0, inputs**-0.5, (inputs, outputs))
        weights += [matrix.astype(np.float32), np.zeros(outputs, np.float32)]
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(generator.permutation(len(values)), max(1, len(values) // _BATCH))
    ]
    for step, batch in enumerate(batches, 1):
        turned = transformed(positions[batch], int(generator.integers(8)))
        rate = _LEARNING_RATE * (1 - step / (len(batches) + 1))
        slopes = gradients(weights, features(turned), values[batch])
        for array, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            array *= 1 - rate * _WEIGHT_DECAY
            array -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return weights


def train(seed: int = 1, games: int = 4000, epochs: int = 30, out: Path = WEIGHTS_FILE) -> None:
    """Plays games, has the solver value their moves, and fits the network to those values."""
    random = Random(seed)
    positions, values = examples(games, random)
    typer.echo(f"{len(values)} moves valued in {games} games")
    weights = fit(positions, values, epochs, np.random.default_rng(seed))
    positions, values = examples(max(1, games // 20), random)
    error = np.mean((activations(weights, features(positions))[-1][:, 0] - values) ** 2)
    typer.echo(f"Mean squared error on new games: {error:.3f}, against {values.var():.3f} for a constant")
    with out.open("wb") as file:
        np.savez(file, *weights)
    typer.echo(f"Wrote {out}")


if __name__ == "__main__":
    typer.run(train)

"""Pro's network: two hidden layers that estimate what the solver would say of a move."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.triad.bots.features import Floats, features, positions_after
from duelhall_server.games.triad.state import CELLS, Move, State

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
TELLING_LEAD = 4  # a larger lead is worth no more

Weights = list[Floats]  # a matrix and a bias for each layer


def worth(leads: NDArray[np.integer]) -> Floats:
    """From -1 to 1. Winning is most of it, and the margin is room for what the mover cannot see."""
    margin = leads.clip(-TELLING_LEAD, TELLING_LEAD) / TELLING_LEAD
    return np.asarray(0.6 * np.sign(leads) + 0.4 * margin, np.float32)


def activations(weights: Weights, inputs: Floats) -> list[Floats]:
    """Of every layer, the inputs first."""
    layers = [inputs]
    for index in range(0, len(weights), 2):
        summed = layers[-1] @ weights[index] + weights[index + 1]
        layers.append(np.tanh(summed) if index + 2 == len(weights) else np.maximum(summed, 0))
    return layers


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as arrays:
        return [arrays[name] for name in arrays.files]


def estimates(seen: State, moves: Sequence[Move]) -> Floats:
    positions = positions_after(seen, moves)
    if seen.placed == CELLS - 1:
        return worth(positions["facts"][:, 0])
    return activations(shipped_weights(), features(positions))[-1][:, 0]

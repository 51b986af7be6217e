"""From samples to weights, by Adam.

Most blends are rare, so a blend's weight is the sum of its own and of those of its shapes and their pairs.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine import shapes
from duelhall_server.games.gomoku.engine.driver import relation_table
from duelhall_server.games.gomoku.engine.evaluation import FINENESS
from duelhall_server.games.gomoku.engine.layout import CELLS, NAT, RELATIONS, UNITS
from duelhall_server.games.gomoku.engine.shapes import BLENDS, SHAPES, THREATS
from duelhall_server.games.gomoku.engine.weights import Weights
from duelhall_server.games.gomoku.thought import LOGIT
from duelhall_server.games.gomoku.training.games import BOARD_CELLS, Samples
from duelhall_server.games.gomoku.training.kernels import policy_gradient, value_gradient

Array: TypeAlias = NDArray[Any]
BATCH = 1024
HELD_OUT = 0.03


def first_weights() -> Weights:
    """What the first games are played with: each better shape counts half as much again."""
    worth = (1.5 ** np.minimum(BLENDS, shapes.WIDE_THREE)).sum(axis=1)
    units = np.zeros((len(BLENDS), 2 * UNITS))
    units[:, 0], units[:, UNITS] = worth, -0.8 * worth
    units[:, UNITS - 1], units[:, -1] = -worth, 0.8 * worth
    return _rounded(
        blend_units=units,
        unit_biases=np.zeros(UNITS),
        blend_priority=np.broadcast_to(2 * NAT * np.log(worth), (2, 2, len(BLENDS))),
        relation_priority=np.zeros((2, 2, RELATIONS * THREATS)),
    )


def fit(samples: Samples, empty: Array, epochs: int, report: Callable[[str], None]) -> Weights:
    """`empty` holds the blends of an empty board."""
    return _fit_value(samples, empty, epochs, report) | _fit_policy(samples, max(1, epochs // 2), report)


def _fit_value(samples: Samples, empty: Array, epochs: int, report: Callable[[str], None]) -> Weights:
    parts = _parts()
    # Common parts come by the hundred, so they take smaller steps.
    some = samples["blends"][:: max(1, len(samples) // 2000), 0]
    counts = np.array([np.bincount(row, minlength=len(BLENDS)) for row in some], np.float32)
    counts -= np.bincount(empty, minlength=len(BLENDS))
    parts /= np.sqrt(1 + ((counts @ parts) ** 2).mean(axis=0))
    own_scale = 0.5 / np.sqrt(1 + (counts**2).mean(axis=0))[:, None]
    shared = np.random.default_rng(0).normal(0, 0.03, (2, parts.shape[1], UNITS)).astype(np.float32)
    own, biases = np.zeros((2, len(BLENDS), UNITS), np.float32), np.full(UNITS, 0.2, np.float32)

    def gradient(batch: Array) -> tuple[float, list[Array]]:
        to_rows, to_biases = np.zeros_like(own), np.zeros_like(biases)
        blends, worth = samples["blends"][batch], samples["worth"][batch]
        loss = value_gradient(
            blends, worth, empty, parts @ shared + own * own_scale, biases, to_rows, to_biases
        )
        return loss, [parts.T @ to_rows, to_rows * own_scale, to_biases]

    chosen = np.flatnonzero(samples["tactical"] == 0)
    loss = _descend([shared, own, biases], [0.02, 1.0, 0], gradient, chosen, epochs, 0.004)
    report(f"evaluation: held-out cross-entropy {loss:.4f}")
    rows = np.concatenate(list(parts @ shared + own * own_scale), axis=1)
    return _rounded(blend_units=rows * LOGIT * FINENESS, unit_biases=biases * LOGIT * FINENESS)


def _fit_policy(samples: Samples, epochs: int, report: Callable[[str], None]) -> Weights:
    parts = _parts() / 3
    steps = relation_table()[CELLS + BOARD_CELLS - np.arange(CELLS)[:, None]] * np.uint8(THREATS)
    threats = shapes.outlook_table()[BLENDS @ SHAPES ** np.arange(4)] >> shapes.THREAT_SHIFT
    shared, own = np.zeros((2, parts.shape[1], 2), np.float32), np.zeros((2, len(BLENDS), 2), np.float32)
    by_relation = np.zeros((2, 2, RELATIONS * THREATS), np.float32)

    def gradient(batch: Array) -> tuple[float, list[Array]]:
        to_blend, to_relation = np.zeros_like(own), np.zeros_like(by_relation)
        by_blend = parts @ shared + own
        loss = policy_gradient(samples[batch], steps, threats, by_blend, by_relation, to_blend, to_relation)
        return loss, [parts.T @ to_blend, to_blend, to_relation]

    loss = _descend(
        [shared, own, by_relation],
        [0.005, 0.3, 0.02],
        gradient,
        np.flatnonzero(samples["lost"] == 0),
        epochs,
        0.03,
    )
    report(f"move order: held-out cross-entropy {loss:.4f}")
    by_blend = (parts @ shared + own).transpose(2, 0, 1)
    return _rounded(blend_priority=by_blend * NAT, relation_priority=by_relation * NAT)


def _parts() -> Array:
    """For each blend, how often it holds each shape and each pair of shapes."""
    parts, every = np.zeros((len(BLENDS), SHAPES * (SHAPES + 1)), np.float32), np.arange(len(BLENDS))
    for direction in range(4):
        parts[every, BLENDS[:, direction]] += 1
    for first, second in combinations(range(4), 2):
        parts[every, SHAPES * (1 + BLENDS[:, first]) + BLENDS[:, second]] += 1
    return np.ascontiguousarray(parts[:, parts.any(axis=0)])


def _descend(
    parameters: Sequence[Array],
    decays: Sequence[float],
    gradient: Callable[[Array], tuple[float, list[Array]]],
    chosen: Array,
    epochs: int,
    rate: float,
) -> float:
    """Changes the parameters in place. Returns the mean loss on the last samples, which are held out."""
    training, held_out = np.split(chosen, [int(len(chosen) * (1 - HELD_OUT))])
    random = np.random.default_rng(0)
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(training), max(1, len(training) // BATCH))
    ]
    means, squares = ([np.zeros_like(values) for values in parameters] for _ in range(2))
    for step, batch in enumerate(batches, 1):
        pace = rate * min(step / 20, 1 - (step - 1) / len(batches))
        for values, decay, slope, mean, square in zip(
            parameters, decays, gradient(batch)[1], means, squares, strict=True
        ):
            mean += 0.1 * (slope - mean) + 1e-20  # never quite zero: denormal numbers are slow
            square += 0.005 * (slope**2 - square) + 1e-20
            values -= pace * (mean / (np.sqrt(square / (1 - 0.995**step)) + 0.05) + decay * values)
    return gradient(held_out)[0] / len(held_out)


def _rounded(**arrays: Array) -> Weights:
    return {name: np.rint(values).astype(np.int16) for name, values in arrays.items()}

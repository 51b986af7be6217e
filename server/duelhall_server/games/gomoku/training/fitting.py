"""From samples to weights, by Adam."""

from collections.abc import Callable

import numpy as np

from duelhall_server.games.gomoku.engine import shapes
from duelhall_server.games.gomoku.engine.layout import CELLS, Weights, lines_through, relation_table
from duelhall_server.games.gomoku.training.games import BOARD_CELLS, SIZE, Samples
from duelhall_server.games.gomoku.training.kernels import Tables, add_gradient
from duelhall_server.games.gomoku.training.model import (
    Array,
    as_network,
    as_weights,
    first_terms,
    sum_of,
    terms_from,
)

BATCH = 1024
RATE, RATE_OF_CHANGES = 0.015, 0.01
HELD_OUT = 0.03


def fit(
    samples: Samples,
    empty: Array,
    epochs: int,
    report: Callable[[str], None],
    net: int = 0,
    start: Weights | None = None,
) -> Weights:
    """One of NETS. `empty` holds the shapes of an empty board. With a `start`, only changes are fitted."""
    steps = relation_table()[CELLS + BOARD_CELLS - np.arange(CELLS)[:, None]] * np.uint8(shapes.THREATS)
    threats = np.array([shapes.threat_table(net == 1 + role) for role in range(2)], np.uint8)
    tables = Tables(empty, shapes.facet_table(), shapes.blend_table(), threats, lines_through(SIZE), steps)
    terms, random = terms_from(start) if start else first_terms(), np.random.default_rng(0)

    def gradient(batch: Array) -> tuple[Array, dict[str, Array]]:
        fields = sum_of(terms)
        slope = {name: np.zeros_like(values) for name, values in fields.items()}
        return add_gradient(samples, batch, tables, as_network(fields), as_network(slope)), slope

    chosen = np.flatnonzero((samples["tactical"] == 0) & (samples["net"] == net))
    training, held_out = np.split(chosen, [int(len(chosen) * (1 - HELD_OUT))])
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(training), max(1, len(training) // BATCH))
    ]
    moments = [np.zeros((2, *term.values.shape), np.float32) for term in terms]
    rate = RATE_OF_CHANGES if start else RATE
    for step, batch in enumerate(batches, 1):
        pace, slope = rate * min(step / 20, 1 - (step - 1) / len(batches)), gradient(batch)[1]
        for term, (mean, square) in zip(terms, moments, strict=True):
            its_slope = term.gather(slope[term.field])
            mean += 0.1 * (its_slope - mean) + 1e-20  # never quite zero: denormal numbers are slow
            square += 0.005 * (its_slope**2 - square) + 1e-20
            change = mean / (np.sqrt(square / (1 - 0.995**step)) + 0.02)
            term.values -= pace * (change + term.decay * term.values)
    for title, some in (("fitted", training[-len(held_out) :]), ("held out", held_out)):
        score, priority, promise = gradient(some)[0] / len(some)
        report(f"cross-entropy {title}: score {score:.4f}, priority {priority:.4f}, promise {promise:.4f}")
    return as_weights(as_network(sum_of(terms)))

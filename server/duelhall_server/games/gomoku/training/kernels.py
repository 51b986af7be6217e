"""The inner loop of fitting: the engine's network in real numbers, and its gradient."""

import math
from typing import Any, NamedTuple

import numpy as np

from duelhall_server.games.gomoku.engine.lanes import larger, load, store, total
from duelhall_server.games.gomoku.engine.layout import HIDDEN, UNITS
from duelhall_server.games.gomoku.training.games import AREA, SIZE
from duelhall_server.kit.jit import jit

LINES = 6 * SIZE - 2
POOLING = 1 / 8  # of the lines' summed activity, so that the second layer's inputs are near 1
MOVES_SHARE = 0.15  # of the gradient that reaches the lines' units, beside the score's


class Network(NamedTuple):
    """Or its gradient. A role is the mover's or the opponent's; a case is being under threat or not."""

    facet_units: Any  # by role, facet and unit
    unit_biases: Any
    hidden_weights: Any  # by unit and hidden unit
    hidden_biases: Any
    score_weights: Any
    unit_priority: Any  # by case, both roles' shapes along the line, and unit
    blend_priority: Any  # by case, role and blend
    relation_priority: Any  # by case, role, and relation with threat
    promises: Any  # by role and blend


class Tables(NamedTuple):
    empty: Any  # the shapes of an empty board
    facets: Any
    blends: Any
    threats: Any
    lines_through: Any
    steps: Any  # relations, by an earlier move's cell and a board's index


@jit(fastmath=True)
def add_gradient(samples: Any, batch: Any, tables: Tables, net: Network, slope: Network) -> Any:
    """Gives the summed cross-entropies of the score, the priorities and the promises."""
    losses, scratch = np.zeros(3), np.empty(AREA, np.float32)
    sums, to_sums = np.empty((LINES, UNITS), np.float32), np.empty((LINES, UNITS), np.float32)
    changed = np.empty((2 * AREA + 1, 4), np.uint16)  # from the empty board
    empty, facets, lines_through = tables.empty, tables.facets, tables.lines_through
    weights, to_weights = net.facet_units, slope.facet_units
    for number in batch:
        sample = samples[number]
        for line in range(LINES):
            store(sums, (line,), load(net.unit_biases, (0,), UNITS))
        count = 0
        for role in range(2):
            for cell in range(AREA):
                changed[count, 0], changed[count, 1] = role, cell
                changed[count, 2], changed[count, 3] = sample.shapes[role, cell], empty[cell]
                count += sample.shapes[role, cell] != empty[cell]
        for index in range(count):
            role, cell, now, once = changed[index, 0], changed[index, 1], changed[index, 2], changed[index, 3]
            for direction in range(4):
                gained = load(weights, (role, facets[now, direction]), UNITS)
                lost = load(weights, (role, facets[once, direction]), UNITS)
                at = (lines_through[cell, direction],)
                store(sums, at, load(sums, at, UNITS) + gained - lost)
        losses[0] += _score(sample.worth, net, slope, sums, to_sums)
        if not sample.lost:
            losses[1] += _priorities(sample, tables, net, slope, sums, to_sums, scratch)
            if not sample.defending:
                losses[2] += _promises(sample, tables.blends, net.promises, slope.promises, scratch)
        for line in range(LINES):
            for unit in range(UNITS):
                to_sums[line, unit] *= sums[line, unit] > 0
            store(
                slope.unit_biases, (0,), load(slope.unit_biases, (0,), UNITS) + load(to_sums, (line,), UNITS)
            )
        for index in range(count):
            role, cell, now, once = changed[index, 0], changed[index, 1], changed[index, 2], changed[index, 3]
            for direction in range(4):
                error = load(to_sums, (lines_through[cell, direction],), UNITS)
                more, less = (role, facets[now, direction]), (role, facets[once, direction])
                store(to_weights, more, load(to_weights, more, UNITS) + error)
                store(to_weights, less, load(to_weights, less, UNITS) - error)
    return losses


@jit(fastmath=True)
def _score(worth: float, net: Network, slope: Network, sums: Any, to_sums: Any) -> float:
    """Sets `to_sums` to the slope by each unit's activity."""
    active = larger(load(net.unit_biases, (0,), UNITS), 0) * -LINES
    for line in range(LINES):
        active = active + larger(load(sums, (line,), UNITS), 0)
    pooled, hidden = np.empty(UNITS, np.float32), net.hidden_biases.copy()
    store(pooled, (0,), active * POOLING)
    for unit in range(UNITS):
        store(
            hidden,
            (0,),
            load(hidden, (0,), HIDDEN) + load(net.hidden_weights, (unit,), HIDDEN) * pooled[unit],
        )
    logit = total(larger(load(hidden, (0,), HIDDEN), 0) * load(net.score_weights, (0,), HIDDEN))
    logit = max(-30.0, min(30.0, logit))
    error = 1 / (1 + math.exp(-logit)) - worth
    for unit in range(HIDDEN):
        slope.score_weights[unit] += error * max(hidden[unit], 0)
        hidden[unit] = error * net.score_weights[unit] * (hidden[unit] > 0)
        slope.hidden_biases[unit] += hidden[unit]
    to_hidden = load(hidden, (0,), HIDDEN)
    for unit in range(UNITS):
        store(
            slope.hidden_weights,
            (unit,),
            load(slope.hidden_weights, (unit,), HIDDEN) + to_hidden * pooled[unit],
        )
        pooled[unit] = POOLING * total(to_hidden * load(net.hidden_weights, (unit,), HIDDEN))
        slope.unit_biases[unit] -= LINES * pooled[unit] * (net.unit_biases[unit] > 0)
    for line in range(LINES):
        store(to_sums, (line,), load(pooled, (0,), UNITS))
    return math.log(1 + math.exp(logit)) - worth * logit


@jit(fastmath=True)
def _to_errors(sample: Any, values: Any) -> float:
    """Turns the listed moves' logits into the loss's slope by each, and gives that loss."""
    most, whole = np.float32(-1e9), np.float32(0)
    for cell in range(AREA):
        if sample.listed[cell]:
            most = max(most, values[cell])
    loss = most - values[sample.best]
    for cell in range(AREA):
        counts = sample.listed[cell] and values[cell] > most - 12  # the rest are not worth a gradient
        values[cell] = math.exp(values[cell] - most) if counts else 0
        whole += values[cell]
    for cell in range(AREA):
        values[cell] /= whole
    values[sample.best] -= 1
    return float(loss + math.log(whole))


@jit(fastmath=True)
def _promises(sample: Any, blends: Any, promises: Any, to_promises: Any, values: Any) -> float:
    for cell in range(AREA):
        values[cell] = (
            promises[0, blends[sample.shapes[0, cell]]] + promises[1, blends[sample.shapes[1, cell]]]
        )
    loss = _to_errors(sample, values)
    for cell in range(AREA):
        for role in range(2 * (values[cell] != 0)):
            to_promises[role, blends[sample.shapes[role, cell]]] += values[cell]
    return loss


@jit(fastmath=True)
def _priorities(
    sample: Any, tables: Tables, net: Network, slope: Network, sums: Any, to_sums: Any, values: Any
) -> float:
    case, blends, threats, steps = sample.defending, tables.blends, tables.threats, tables.steps
    by_unit, to_unit, lines_through = net.unit_priority, slope.unit_priority, tables.lines_through
    by_blend, to_blend = net.blend_priority[case], slope.blend_priority[case]
    by_relation, to_relation = net.relation_priority[case], slope.relation_priority[case]
    for cell in range(AREA):
        if sample.listed[cell]:
            mine, theirs, by_lines = (
                sample.shapes[0, cell],
                sample.shapes[1, cell],
                load(sums, (0,), UNITS) * 0,
            )
            for direction in range(4):
                pair = (case, (mine >> 4 * direction & 15) << 4 | theirs >> 4 * direction & 15)
                active = larger(load(sums, (lines_through[cell, direction],), UNITS), 0)
                by_lines = by_lines + active * load(by_unit, pair, UNITS)
            values[cell] = total(by_lines)
            for role in range(2):
                shapes = sample.shapes[role, cell]
                values[cell] += by_blend[role, blends[shapes]]
                values[cell] += by_relation[role, steps[sample.recent[role], cell] + threats[shapes]]
    loss = _to_errors(sample, values)
    for cell in range(AREA):
        error = values[cell]
        if error != 0:
            mine, theirs = sample.shapes[0, cell], sample.shapes[1, cell]
            for direction in range(4):
                pair = (case, (mine >> 4 * direction & 15) << 4 | theirs >> 4 * direction & 15)
                line = (lines_through[cell, direction],)
                store(to_unit, pair, load(to_unit, pair, UNITS) + larger(load(sums, line, UNITS), 0) * error)
                store(
                    to_sums,
                    line,
                    load(to_sums, line, UNITS) + load(by_unit, pair, UNITS) * (error * MOVES_SHARE),
                )
            for role in range(2):
                shapes = sample.shapes[role, cell]
                to_blend[role, blends[shapes]] += error
                to_relation[role, steps[sample.recent[role], cell] + threats[shapes]] += error
    return loss


@jit(fastmath=True)
def adam_step(values: Any, slope: Any, mean: Any, square: Any, pace: float, decay: float, step: int) -> None:
    settled = 1 - 0.995**step
    for index in range(len(values)):
        mean[index] += (
            0.1 * (slope[index] - mean[index]) + 1e-20
        )  # never quite zero: denormal numbers are slow
        square[index] += 0.005 * (slope[index] ** 2 - square[index]) + 1e-20
        change = mean[index] / (math.sqrt(square[index] / settled) + 0.02)
        values[index] -= pace * (change + decay * values[index])

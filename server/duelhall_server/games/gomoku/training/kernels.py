"""The inner loop of fitting: the engine's network in real numbers, and its gradient."""

import math
from typing import Any, NamedTuple

import numpy as np

from duelhall_server.games.gomoku.engine.lanes import add_to, larger, load, store, total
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
    threats: Any  # by role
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
                add_to(sums, (lines_through[cell, direction],), gained - lost)
        losses[0] += _score(sample.worth, net, slope, sums, to_sums)
        if not sample.lost:
            losses[1] += _priorities(sample, tables, net, slope, sums, to_sums, scratch)
            if not sample.defending:
                losses[2] += _promises(sample, tables.blends, net.promises, slope.promises, scratch)
        for line in range(LINES):
            for unit in range(UNITS):
                to_sums[line, unit] *= sums[line, unit] > 0
            add_to(slope.unit_biases, (0,), load(to_sums, (line,), UNITS))
        for index in range(count):
            role, cell, now, once = changed[index, 0], changed[index, 1], changed[index, 2], changed[index, 3]
            for direction in range(4):
                error = load(to_sums, (lines_through[cell, direction],), UNITS)
                add_to(to_weights, (role, facets[now, direction]), error)
                add_to(to_weights, (role, facets[once, direction]), error * -1)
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
        add_to(hidden, (0,), load(net.hidden_weights, (unit,), HIDDEN) * pooled[unit])
    logit = total(larger(load(hidden, (0,), HIDDEN), 0) * load(net.score_weights, (0,), HIDDEN))
    logit = max(-30.0, min(30.0, logit))
    error = 1 / (1 + math.exp(-logit)) - worth
    for unit in range(HIDDEN):
        slope.score_weights[unit] += error * max(hidden[unit], 0)
        hidden[unit] = error * net.score_weights[unit] * (hidden[unit] > 0)
        slope.hidden_biases[unit] += hidden[unit]
    to_hidden = load(hidden, (0,), HIDDEN)
    for unit in range(UNITS):
        add_to(slope.hidden_weights, (unit,), to_hidden * pooled[unit])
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
        mine, theirs = sample.shapes[0, cell], sample.shapes[1, cell]
        values[cell] = promises[0, blends[mine]] + promises[1, blends[theirs]]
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
            mine, theirs = sample.shapes[0, cell], sample.shapes[1, cell]
            by_lines = load(sums, (0,), UNITS) * 0
            for direction in range(4):
                pair = (case, (mine >> 4 * direction & 15) << 4 | theirs >> 4 * direction & 15)
                active = larger(load(sums, (lines_through[cell, direction],), UNITS), 0)
                by_lines = by_lines + active * load(by_unit, pair, UNITS)
            values[cell] = total(by_lines)
            for role in range(2):
                shapes = sample.shapes[role, cell]
                values[cell] += by_blend[role, blends[shapes]]
                values[cell] += by_relation[role, steps[sample.recent[role], cell] + threats[role, shapes]]
    loss = _to_errors(sample, values)
    for cell in range(AREA):
        error = values[cell]
        if error != 0:
            mine, theirs = sample.shapes[0, cell], sample.shapes[1, cell]
            for direction in range(4):
                pair = (case, (mine >> 4 * direction & 15) << 4 | theirs >> 4 * direction & 15)
                line = (lines_through[cell, direction],)
                add_to(to_unit, pair, larger(load(sums, line, UNITS), 0) * error)
                add_to(to_sums, line, load(by_unit, pair, UNITS) * (error * MOVES_SHARE))
            for role in range(2):
                shapes = sample.shapes[role, cell]
                to_blend[role, blends[shapes]] += error
                to_relation[role, steps[sample.recent[role], cell] + threats[role, shapes]] += error
    return loss

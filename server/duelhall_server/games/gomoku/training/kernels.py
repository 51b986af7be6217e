"""The inner loops of fitting: a batch's loss, and its gradient added into arrays given by the caller."""

import math
from typing import Any

import numpy as np

from duelhall_server.kit.jit import jit


@jit(fastmath=True)
def value_gradient(
    blends: Any, worth: Any, empty: Any, rows: Any, biases: Any, to_rows: Any, to_biases: Any
) -> float:
    """Cross-entropy of the evaluation network. `rows` is by role (mover, opponent), blend and unit."""
    loss, units = 0.0, len(biases)
    hidden = np.empty(units, np.float32)
    for sample in range(len(blends)):
        for unit in range(units):
            hidden[unit] = biases[unit]
        for role in range(2):
            for cell in range(len(empty)):
                blend, usual = blends[sample, role, cell], empty[cell]
                if blend != usual:
                    for unit in range(units):
                        hidden[unit] += rows[role, blend, unit] - rows[role, usual, unit]
        logit = 0.0
        for unit in range(units):
            logit += max(0.0, hidden[unit]) * (1 if unit < units // 2 else -1)
        logit = max(-30.0, min(30.0, logit))
        loss += math.log(1 + math.exp(logit)) - worth[sample] * logit
        error = 1 / (1 + math.exp(-logit)) - worth[sample]
        for unit in range(units):
            hidden[unit] = error * (hidden[unit] > 0) * (1 if unit < units // 2 else -1)
            to_biases[unit] += hidden[unit]
        for role in range(2):
            for cell in range(len(empty)):
                blend, usual = blends[sample, role, cell], empty[cell]
                if blend != usual:
                    for unit in range(units):
                        to_rows[role, blend, unit] += hidden[unit]
                        to_rows[role, usual, unit] -= hidden[unit]
    return loss


@jit(fastmath=True)
def policy_gradient(
    batch: Any, steps: Any, threats: Any, by_blend: Any, by_relation: Any, to_blend: Any, to_relation: Any
) -> float:
    """Cross-entropy of the best move among those listed. `steps` gives relations by earlier move and cell."""
    loss = 0.0
    odds = np.empty(steps.shape[1])
    for sample in batch:
        case, total = sample.defending, 0.0
        for cell in range(len(odds)):
            if sample.listed[cell]:
                priority = 0.0
                for role in range(2):
                    blend = sample.blends[role, cell]
                    relation = steps[sample.recent[role], cell] + threats[blend]
                    priority += by_blend[role, blend, case] + by_relation[case, role, relation]
                odds[cell] = math.exp(priority)
                total += odds[cell]
        loss -= math.log(odds[sample.best] / total)
        for cell in range(len(odds)):
            if sample.listed[cell]:
                error = odds[cell] / total - (cell == sample.best)
                for role in range(2):
                    blend = sample.blends[role, cell]
                    to_blend[role, blend, case] += error
                    to_relation[case, role, steps[sample.recent[role], cell] + threats[blend]] += error
    return loss

"""The numbers that are fitted, and how the engine's weights follow from them.

Most facets and blends are rare, so the weight of each is a sum of terms, most of them shared with others.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine import layout, shapes
from duelhall_server.games.gomoku.engine.evaluation import FINENESS
from duelhall_server.games.gomoku.engine.layout import HIDDEN, NAT, PROMISE_NAT, UNIT, UNITS, Weights
from duelhall_server.games.gomoku.engine.shapes import BLENDS, FACETS, SHAPES, THREATS
from duelhall_server.games.gomoku.thought import LOGIT
from duelhall_server.games.gomoku.training.kernels import POOLING, Network

Array: TypeAlias = NDArray[Any]
_OPEN_BLEND = shapes.blend_table()[shapes.ONE * 0x1111]
_OPEN_PROMISE = 3 * PROMISE_NAT  # of a cell with nothing near it
# Small shapes come by the hundred, so their terms count for less.
_STEPS = np.select([np.arange(SHAPES) < shapes.TWO, np.arange(SHAPES) < shapes.THREE], [0.15, 0.4], 1)

_PULL = 10  # changes decay so much faster than fresh weights, or they would fit the noise of few games
_FINE = 2**FINENESS
_SCALES = Network(  # from real numbers to the engine's whole ones
    facet_units=UNIT,
    unit_biases=UNIT,
    hidden_weights=POOLING * _FINE * 4,
    hidden_biases=UNIT * _FINE * 4,
    score_weights=LOGIT * _FINE / (UNIT * 4),
    unit_priority=NAT * 2**layout.PRIORITY_SHIFT / UNIT,
    blend_priority=NAT,
    relation_priority=NAT,
    promises=PROMISE_NAT,
)._asdict()


@dataclass
class Term:
    """Adds `spread(values)` to one field of the network. `gather` takes that field's gradient back."""

    field: str
    values: Array
    decay: float
    spread: Callable[[Array], Array] = lambda values: values
    gather: Callable[[Array], Array] = lambda slope: slope


def first_terms() -> list[Term]:
    random = np.random.default_rng(0)

    def noise(spread: float, *shape: int) -> Array:
        return random.normal(0, spread, shape).astype(np.float32)

    def shared(field: str, spread: float, decay: float, *shape: int, scale: Any = 1) -> Term:
        """The same along each axis of length 1."""
        axes = tuple(axis for axis, length in enumerate(shape) if length == 1)
        return Term(
            field,
            noise(spread, *shape),
            decay,
            lambda values: values * scale,
            lambda slope: slope.sum(axis=axes, keepdims=True) * scale,
        )

    def of_facets(spread: float, decay: float, *lengths: int) -> Term:
        steps = np.meshgrid(*(_STEPS if length > 1 else [0] for length in lengths), indexing="ij")
        scale = np.max(steps, axis=0)[None, ..., None].astype(np.float32)
        return shared("facet_units", spread, decay, 2, *lengths, UNITS, scale=scale)

    parts = _blend_parts()
    of_blends = [
        term
        for field, shape in (("blend_priority", (2, 2)), ("promises", (2,)))
        for term in (
            Term(field, noise(0, *shape, parts.shape[1]), 0.005, lambda v: v @ parts.T, lambda s: s @ parts),
            Term(field, noise(0, *shape, len(BLENDS)), 0.3),
        )
    ]
    return [
        of_facets(0.15, 0.01, SHAPES, 1, 1),
        of_facets(0.03, 0.05, SHAPES, SHAPES, 1),
        of_facets(0.03, 0.05, SHAPES, 1, SHAPES),
        of_facets(0.02, 0.1, 1, SHAPES, SHAPES),
        of_facets(0, 0.4, SHAPES, SHAPES, SHAPES),
        Term("unit_biases", np.full(UNITS, 0.1, np.float32), 0),
        Term("hidden_weights", noise(0.25, UNITS, HIDDEN), 0.02),
        Term("hidden_biases", np.full(HIDDEN, 0.2, np.float32), 0),
        Term("score_weights", np.resize(np.array([0.5, -0.5], np.float32), HIDDEN), 0.02),
        shared("unit_priority", 0, 0.05, 2, SHAPES, 1, UNITS),
        shared("unit_priority", 0, 0.05, 2, 1, SHAPES, UNITS),
        shared("unit_priority", 0, 0.4, 2, SHAPES, SHAPES, UNITS),
        Term("relation_priority", noise(0, 2, 2, layout.RELATIONS * THREATS), 0.02),
        *of_blends,
    ]


def terms_from(start: Weights) -> list[Term]:
    """They sum to these weights, and decay towards them."""
    changes = [replace(term, values=term.values * 0, decay=term.decay * _PULL) for term in first_terms()]

    def fixed(field: str, like: Array) -> Term:
        values = (start[field] / _SCALES[field]).astype(np.float32).reshape(like.shape)
        return Term(field, np.zeros(0, np.float32), 0, lambda _: values, lambda slope: slope.ravel()[:0])

    return [*changes, *(fixed(*field) for field in sum_of(changes).items())]


def renju_start(weights: Weights, mover: int) -> Weights:
    """For one side to move: the usual weights, except that a forbidden point is worth nothing to X."""
    start, role = {name: values.copy() for name, values in weights.items()}, mover  # X's role
    is_foul = shapes.standing_table() >= shapes.SUSPECT
    facets, blends = is_foul[:FACETS], is_foul[BLENDS @ SHAPES ** np.arange(4)]
    start["facet_units"][role, facets] = weights["facet_units"][role, shapes.ONE * 0x111]
    start["blend_priority"][:, role, blends] = weights["blend_priority"][:, role, _OPEN_BLEND, None]
    start["promises"][role, blends] = _OPEN_PROMISE
    return start


def sum_of(terms: list[Term]) -> dict[str, Array]:
    fields: dict[str, Array] = {}
    for term in terms:
        fields[term.field] = fields.get(term.field, np.float32(0)) + term.spread(term.values)
    return fields


def as_network(fields: dict[str, Array]) -> Network:
    """A view of the same numbers."""
    return Network(**fields)._replace(
        facet_units=fields["facet_units"].reshape(2, FACETS, UNITS),
        unit_priority=fields["unit_priority"].reshape(2, SHAPES**2, UNITS),
    )


def as_weights(net: Network) -> Weights:
    """In the engine's whole numbers."""
    facets = np.arange(FACETS)
    along, best, second = facets >> 8, facets >> 4 & 15, facets & 15
    can_occur = ((np.maximum(along, best) <= shapes.FOUL) & (best >= second))[:, None]
    promises = (net.promises - net.promises[:, _OPEN_BLEND, None]) * PROMISE_NAT + _OPEN_PROMISE
    net = net._replace(
        facet_units=net.facet_units * can_occur, promises=promises.clip(1, shapes.MOST_PROMISE) / PROMISE_NAT
    )
    return {name: np.rint(values * _SCALES[name]).astype(np.int32) for name, values in net._asdict().items()}


def first_weights() -> Weights:
    """What the first games are played with: each better shape counts half as much again."""
    net = as_network({name: np.zeros_like(values) for name, values in sum_of(first_terms()).items()})
    worth = 1.5 ** np.minimum(np.arange(SHAPES), shapes.WIDE_THREE)
    net.facet_units[:, :, 0] = np.outer([1, -0.8], np.repeat(worth, SHAPES**2)) / 100
    net.unit_biases[0] = 20  # never at rest, so the unit is a plain sum
    net.hidden_weights[0, :2] = net.score_weights[:2] = 1, -1
    net.promises[:] = net.blend_priority[:] = 2 * np.log(worth[BLENDS].sum(axis=1))
    return as_weights(net)


def _blend_parts() -> Array:
    """For each blend, a third of how often it holds each shape and each pair of shapes."""
    parts, every = np.zeros((len(BLENDS), SHAPES * (SHAPES + 1)), np.float32), np.arange(len(BLENDS))
    for direction in range(4):
        parts[every, BLENDS[:, direction]] += 1
    for first, second in combinations(range(4), 2):
        parts[every, SHAPES * (1 + BLENDS[:, first]) + BLENDS[:, second]] += 1
    return np.ascontiguousarray(parts[:, parts.any(axis=0)]) / np.float32(3)

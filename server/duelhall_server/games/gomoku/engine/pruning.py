"""How boldly the search leaves things out. The numbers were tuned in games of the engine against itself.

A move's doubt is how far its priority lies below that of the likeliest move.
"""

import math

import numpy as np

from duelhall_server.games.gomoku.engine.layout import NAT, PLY, PROMISE_NAT
from duelhall_server.games.gomoku.engine.native import inlined

REFUTATION_BONUS = NAT  # for the move that last refuted the opponent's
_BY_TRIED = np.array([9 * math.log(max(tried, 1)) for tried in range(512)])
_BY_DEPTH = np.array([math.log(1 + depth / PLY) for depth in range(1024)])


@inlined
def most_loss(depth: int) -> int:
    """How far a search this deep is expected to fall below the estimate, at most."""
    return 40 + 58 * depth // PLY


@inlined
def most_gain(depth: int) -> int:
    return 230 + 130 * depth // PLY


@inlined
def promise_margin(depth: int) -> int:
    """How far below the most promising a move may lie, and still be ranked."""
    return 3 * PROMISE_NAT + 2 * max(depth, 0) // PLY


@inlined
def is_too_late(depth: int, tried: int, doubt: int) -> bool:
    return tried >= 4 + 2 * depth // PLY or doubt > 88 + 42 * depth // PLY


@inlined
def reduction(depth: int, tried: int, doubt: int, principal: bool) -> int:
    """How much less deeply a move after the first is read, until it proves better than those before."""
    lateness = int(_BY_TRIED[tried & 511] * _BY_DEPTH[min(max(depth, 0), 1023)])
    return max(0, lateness + 10 * doubt // NAT - (PLY if principal else 0))

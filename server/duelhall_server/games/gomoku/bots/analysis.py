"""Asking about a position, of whichever search suits its rules."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from duelhall_server.games.gomoku.bots.long_lines import LongLineSearch
from duelhall_server.games.gomoku.rules import State, is_stuck, placed, winning_line
from duelhall_server.games.gomoku.thought import WIN, Limits, Thought

if TYPE_CHECKING:
    from duelhall_server.games.gomoku.engine.driver import Searcher

LONGEST_COMPILED = 5
_ONE_AT_A_TIME = threading.Lock()


@cache
def searcher() -> "Searcher":
    """The process's engine. The first call compiles it, or loads it from the cache."""
    from duelhall_server.games.gomoku.engine.driver import Searcher
    from duelhall_server.games.gomoku.engine.layout import shipped_weights

    return Searcher(shipped_weights())


def think(state: State, limits: Limits, banned: Sequence[int] = ()) -> Thought | None:
    """The mover's best stone, or None where every move that matters is banned."""
    if state.k > LONGEST_COMPILED:
        return LongLineSearch(state, limits).think(banned)
    with _ONE_AT_A_TIME:
        return searcher().analyse(state, limits, banned)


def best_thought(state: State, limits: Limits) -> Thought:
    thought = think(state, limits)
    assert thought is not None
    return thought


def score_of(state: State, limits: Limits) -> int:
    """What the position is worth to its mover, with forced moves played out."""
    if is_stuck(state):
        return 0
    thought = best_thought(state, limits)
    return score_of_move(state, thought.move, limits) if thought.forced else thought.score


def score_of_move(state: State, cell: int, limits: Limits) -> int:
    if winning_line(state, cell, state.mover):
        return WIN - 1
    return -score_of(placed(state, cell), limits)

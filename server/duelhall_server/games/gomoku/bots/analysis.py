"""Asking about a position, of whichever search suits its rules."""

import math
import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from duelhall_server.games.gomoku.bots.long_lines import LongLineSearch
from duelhall_server.games.gomoku.rules import State, is_stuck, placed, winning_line
from duelhall_server.games.gomoku.thought import LOGIT, PROVEN, WIN, Limits, Thought

if TYPE_CHECKING:
    from duelhall_server.games.gomoku.engine.driver import Searcher

LONGEST_COMPILED = 5
LONGEST_SEQUEL = 40
MOST_UNPROVEN = 0.9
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
        thought = searcher().analyse(state, limits, banned)
        return replace(thought, sequel=_sequel(state, thought)) if thought and limits.explains else thought


def _sequel(state: State, thought: Thought) -> tuple[int, ...]:
    """Straight after the search, whose table it reads."""
    move, sequel = thought.move, list[int]()
    while len(sequel) < LONGEST_SEQUEL and not winning_line(state, move, state.mover):
        state = placed(state, move)
        searcher().advance(move)
        expected = None if is_stuck(state) else searcher().expected_move(abs(thought.score) >= PROVEN)
        if expected is None:
            break
        sequel.append(move := expected)
    return tuple(sequel)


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


def weight_of(score: int) -> float:
    """From -1 to 1, which only a proof reaches."""
    if abs(score) >= PROVEN:
        return math.copysign(1, score)
    return MOST_UNPROVEN * math.tanh(score / (2 * LOGIT))

"""What the generic searches learn of a game from a few random ones: its pace, and its `evaluate`'s scale."""

import sys
from collections.abc import Callable
from math import ceil, copysign, inf, log2, sqrt
from random import Random
from statistics import fmean, pstdev
from time import perf_counter
from typing import Any

from msgspec import Struct

from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.guessed_chance import GuessedChance
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import read_cards

_MOST_ACTIONS, _LONGEST_GAME, _MOST_GAMES, _SIBLINGS = 600, 120, 60, 5
_SECONDS = 0.2  # about the most that measuring may take
_LINES_A_SECOND = 16e6  # under half of what a recent core runs
_UNCOUNTED = 8  # rules that take so many times longer than their lines explain are timed after all
_OWN_LINES = 40  # what a search adds to each step
_GREATEST_LEAD = 1000
_USUAL = 0.75  # the share of leads that are within one scale
_SURE = 0.99  # no estimate is as good as a win


class Gauge(Struct, frozen=True):
    steps_a_second: float  # a step is an action applied, and a look at what comes of it
    guess_steps: float  # what a `resample` costs
    scale: float  # of `evaluate`: a clear lead in a random game
    spread: float  # the usual difference between two actions, in scales

    def lead(self, evaluation: float) -> float:
        """In scales, and finite."""
        lead = evaluation / self.scale
        return lead if -_GREATEST_LEAD < lead < _GREATEST_LEAD else copysign(_GREATEST_LEAD, lead)


def squash(lead: float) -> float:
    """From a lead in scales to a value between -1 and 1."""
    return _SURE * lead / sqrt(1 + lead * lead)


def unsquash(value: float) -> float:
    share = max(-0.999_999, min(0.999_999, value / _SURE))
    return share / sqrt(1 - share * share)


def measure(game: Game[Any]) -> Gauge:
    """The same in every process, since the rules' cost is counted in lines of Python and not timed."""
    random = Random(0)
    chance = GuessedChance(random)
    # Alpha-beta asks only for the candidates, which may cost far less.
    actions_of = game.candidates if game.can_evaluate and not game.has_secrets else game.legal

    def step(state: Any) -> float | None:
        side = game.to_move(state)[0]
        after = game.apply(state, side, random.choice(actions_of(state, side)), chance).state
        return None if game.result(after) or not game.can_evaluate else game.evaluate(after)

    def guess(state: Any) -> None:
        game.resample(game.observe(state, "X"), "X", random)

    affordable = int(_SECONDS * _LINES_A_SECOND / _lines(step, _positions(game, random, 2)))
    states = _positions(game, random, max(2, min(_MOST_ACTIONS, affordable)))
    states = random.sample(states, ceil(len(states) / 10))
    traced = states[: ceil(len(states) / 4)]
    step_lines = _lines(step, traced)
    guess_steps = _lines(guess, traced) / step_lines if game.can_resample else 0
    families = [
        [value for _ in range(_SIBLINGS) if (value := step(state)) is not None]
        for state in (states if game.can_evaluate else ())
    ]
    families = [values for values in families if values] or [[0]]
    # Not a mean, which a few huge values for "as good as won" would swamp.
    leads = sorted(abs(value) for values in families for value in values if value) or [1]
    scale = leads[int(len(leads) * _USUAL)]
    spread = fmean(pstdev(max(-3, min(3, value / scale)) for value in values) for values in families)
    return Gauge(_LINES_A_SECOND / step_lines, guess_steps, scale, spread)


def _positions(game: Game[Any], random: Random, count: int) -> list[Any]:
    setup = Setup(parse_options(game.options, {}), game.version, cards=read_cards(game))
    chance, states = GuessedChance(random), list[Any]()
    for _ in range(_MOST_GAMES):
        state = game.start(setup, chance).state
        for _ in range(min(_LONGEST_GAME, count - len(states))):
            if game.result(state):
                break
            states.append(state)
            side = game.to_move(state)[0]
            state = game.apply(state, side, random.choice(game.legal(state, side)), chance).state
        if len(states) == count:
            break
    return states


def _lines(call: Callable[[Any], object], states: list[Any]) -> float:
    """Run by one call, to the nearest half octave: a cache or a set's order then hardly ever shows."""
    if not states:
        return _OWN_LINES
    lines, tracer = 0, sys.gettrace()

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        for state in states:
            call(state)
    finally:
        sys.settrace(tracer)
    counted, quickest = _OWN_LINES + lines / len(states), inf
    for state in states * (1 + 2 // len(states)):
        began = perf_counter()
        call(state)
        quickest = min(quickest, (perf_counter() - began) * _LINES_A_SECOND)
    if quickest > counted * _UNCOUNTED:
        return float(2 ** ceil(log2(quickest)))
    return float(2 ** (round(2 * log2(counted)) / 2))

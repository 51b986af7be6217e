"""Checks of what a game tells its bots: `evaluate`, `tactical` and `candidates`."""

import math
from collections.abc import Sequence
from typing import Any

from duelhall_server.kit.checks.fault import JUDGES, require
from duelhall_server.kit.checks.rules import unchanging
from duelhall_server.kit.game import Game
from duelhall_server.kit.sides import SIDES
from duelhall_shared.scene import Side

# A coin would be that wrong less than once in a thousand times.
_FEWEST_GAMES, _LEAST_AGREEMENT = 20, 0.15


def check_position(game: Game[Any], state: Any, legal: dict[Side, tuple[str, ...]]) -> None:
    if game.can_evaluate:
        value, again = (unchanging(game, state, "evaluate", lambda: game.evaluate(state)) for _ in "12")
        is_number = hasattr(value, "__float__") and math.isfinite(value)
        require(is_number, JUDGES, f"evaluate gives {value!r}, not a finite number")
        require(value == again, JUDGES, "evaluate gives two values for one state")
    for side, actions in legal.items():
        tactical = unchanging(game, state, "tactical", lambda: game.tactical(state, side))  # noqa: B023
        candidates = game.candidates(game.observe(state, side), side) if game.has_candidates else actions[:1]
        require(candidates, JUDGES, f"candidates gives {side} no action")
        for method, given in (("tactical", tactical), ("candidates", candidates)):
            illegal = sorted(set(given) - set(actions)) if given else ()
            require(not illegal, JUDGES, f"{method} gives {side} what is not legal: {illegal}")


def check_sign(game: Game[Any], won: Sequence[tuple[Sequence[Any], Side]]) -> None:
    """From games that somebody won, each with its states: whether `evaluate` says so just before the end."""
    # Where a side moves several times in a row, one side's last turn may lie far from the end.
    for movers in ({"X"}, {"O"}, set(SIDES)) if game.can_evaluate else ():
        agrees = []
        for states, winner in won:
            last = next((state for state in reversed(states) if movers & set(game.to_move(state))), None)
            if last is not None and (value := game.evaluate(last)):
                agrees.append((value > 0) == (winner == "X"))
        require(
            len(agrees) < _FEWEST_GAMES or sum(agrees) >= _LEAST_AGREEMENT * len(agrees),
            JUDGES,
            f"with {' or '.join(sorted(movers, reverse=True))} to move, evaluate favoured the loser at the "
            f"end of {agrees.count(False)} games of {len(agrees)}: it must be above 0 where X leads, "
            "whoever is to move",
        )

"""Wins that need only the turn under way, found by playing the rules."""

from typing import Any

import msgspec

from duelhall_server.kit.brain import MOST_TRIES
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.game import Game, Step
from duelhall_server.kit.puzzles import Turn
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

_MOST_OUTCOMES = 500  # of the chance in one action


def winning_turns(game: Game[Any], state: Any, side: Side, most: int = MOST_TRIES) -> tuple[Turn, ...]:
    """The shortest, one for each first action. None rests on luck, or on what the opponent does meanwhile."""
    turns: list[tuple[Turn, Any]] = [((), state)] if game.to_move(state) == (side,) else []
    won: dict[str, Turn] = {}
    tries = 0
    while turns and not won:
        longer: dict[tuple[str, bytes], tuple[Turn, Any]] = {}
        for so_far, before in turns:
            for action in game.toward_a_win(before, side) if tries < most else ():
                tries += 1
                turn, chance = (*so_far, action), GivenChance()
                step = game.apply(before, side, action, chance)
                if _wins(game, step, side):
                    if _always_wins(game, before, side, action):
                        won.setdefault(turn[0], turn)
                elif not (chance.drawn or step.swap) and _goes_on(game, before, step.state, side):
                    longer.setdefault((turn[0], msgspec.json.encode(step.state)), (turn, step.state))
        turns = list(longer.values())
    return tuple(won.values())


def _goes_on(game: Game[Any], before: Any, after: Any, side: Side) -> bool:
    return not game.result(after) and game.to_move(after) == (side,) and game.turn(after) == game.turn(before)


def _wins(game: Game[Any], step: Step[Any], side: Side) -> bool:
    result = game.result(step.state)
    return result is not None and result.winner == (other(side) if step.swap else side)


def _always_wins(game: Game[Any], state: Any, side: Side, action: str) -> bool:
    """Goes through all that chance may draw, as an odometer does."""
    given: list[int] = []
    for _ in range(_MOST_OUTCOMES):
        chance = GivenChance(given)
        if not _wins(game, game.apply(state, side, action, chance), side):
            return False
        drawn = chance.drawn
        while drawn and drawn[-1][2] + 1 == drawn[-1][1]:
            drawn.pop()
        if not drawn:
            return True
        given = [outcome for _, _, outcome in drawn]
        given[-1] += 1
    return False

"""What all games have in common: whose turn it is, passes, and the endings that no board shows.

Tables, records and the arena all play through here, so they cannot disagree.
"""

from typing import Any

from msgspec import Struct

from duelhall_server.games.base import Game, Result, Step
from duelhall_server.games.chance import Chance
from duelhall_server.games.sides import other
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Side

PASS = "pass"
TIME_UP = "time-up"
RESIGN = "resign"
AGREE_DRAW = "draw"
OUT_OF_TIME = "out-of-time"
ABANDON = "abandon"
HACK = "hack"
FORCE_WIN = "/jegagnesijeveux"
FORCE_DRAW = "/matchnul"
EXCHANGE = "/inverser"
POWERS = (FORCE_WIN, FORCE_DRAW, EXCHANGE)

_WINS = {HACK: "the hack", FORCE_WIN: "a powerful command"}
_LOSSES = {RESIGN: "resignation", OUT_OF_TIME: "time", ABANDON: "abandonment"}
_DRAWS = {AGREE_DRAW: "agreement", FORCE_DRAW: "a powerful command"}
RULINGS = frozenset({PASS, TIME_UP, EXCHANGE, *_WINS, *_LOSSES, *_DRAWS})


class Position(Struct, frozen=True, array_like=True):
    state: Any
    passed: bool = False
    result: Result | None = None


def to_move(game: Game[Any], position: Position) -> tuple[Side, ...]:
    return () if position.result else game.to_move(position.state)


def play(
    game: Game[Any], position: Position, side: Side, action: str, chance: Chance
) -> tuple[Position, Step[Any]]:
    """Plays a parsed action or one of the RULINGS."""
    if position.result:
        raise invalid_move("The game is over")
    state = position.state
    if action in RULINGS and action != PASS:
        return _rule(game, position, side, action, chance)
    if side not in game.to_move(state):
        raise invalid_move("It is not your turn")
    if action != PASS:
        step = game.apply(state, side, action, chance)
        return Position(step.state, False, game.result(step.state)), step
    step = game.skip(state, side, chance)
    result = Result(None, "two passes in a row") if position.passed else game.result(step.state)
    return Position(step.state, True, result), step


def _rule(
    game: Game[Any], position: Position, side: Side, action: str, chance: Chance
) -> tuple[Position, Step[Any]]:
    state = position.state
    if action == TIME_UP:
        if game.time_limit(state) is None:
            raise invalid_move("Nothing is running against the clock")
        step = game.time_up(state, chance)
        return Position(step.state, False, game.result(step.state)), step
    if action == EXCHANGE:
        return position, Step(state, swap=True)
    if action in _WINS:
        result = Result(side, _WINS[action])
    elif action in _LOSSES:
        result = Result(other(side), _LOSSES[action])
    else:
        result = Result(None, _DRAWS[action])
    return Position(state, False, result), Step(state)


def write_entry(game: Game[Any], position: Position, side: Side, action: str) -> str:
    """An action as a record lists it: "X:" or "O:" comes first unless that side alone was to move."""
    return action if game.to_move(position.state) == (side,) or action == TIME_UP else f"{side}:{action}"


def read_entry(game: Game[Any], position: Position, entry: str) -> tuple[Side, str]:
    if position.result:
        raise invalid_move("The game is over")
    side = game.to_move(position.state)[0]
    entry = entry.strip()
    if entry[:2].upper() in ("X:", "O:"):
        side, entry = ("X" if entry[0] in "xX" else "O"), entry[2:].strip()
    return side, entry.lower() if entry.lower() in RULINGS else game.parse(entry)

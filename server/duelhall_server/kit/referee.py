"""What all games have in common: whose turn it is, passes, and the endings that no board shows.

Tables, records and the arena all play through here, so they cannot disagree.
"""

from typing import Any

from msgspec import Struct

from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Step
from duelhall_server.kit.rulings import Ending, Move, Ruling
from duelhall_server.kit.sides import other
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Side

REASONS = {
    Ending.PASSES: "two passes in a row",
    Ending.RESIGNATION: "resignation",
    Ending.TIME: "time",
    Ending.ABANDONMENT: "abandonment",
    Ending.AGREEMENT: "agreement",
    Ending.ABORTED: "aborted",
    Ending.HACK: "the hack",
    Ending.POWER: "a powerful command",
    Ending.SOLVED: "reaching the goal",
    Ending.MISSED: "a wrong move",
}
ENDINGS = {
    Ruling.RESIGN: Ending.RESIGNATION,
    Ruling.OUT_OF_TIME: Ending.TIME,
    Ruling.ABANDON: Ending.ABANDONMENT,
    Ruling.AGREE_DRAW: Ending.AGREEMENT,
    Ruling.ABORT: Ending.ABORTED,
    Ruling.HACK: Ending.HACK,
    Ruling.FORCE_WIN: Ending.POWER,
    Ruling.FORCE_DRAW: Ending.POWER,
    Ruling.SOLVED: Ending.SOLVED,
    Ruling.MISSED: Ending.MISSED,
}
_WINS = (Ruling.HACK, Ruling.FORCE_WIN, Ruling.SOLVED)
_LOSSES = (Ruling.RESIGN, Ruling.OUT_OF_TIME, Ruling.ABANDON, Ruling.MISSED)
_BY_SPELLING = {ruling.value: ruling for ruling in Ruling}
_LITERAL = "="  # in a record, before an action that would be read as something else


class Position(Struct, frozen=True, array_like=True):
    state: Any
    passed: bool = False
    result: Result | None = None


def ruled(winner: Side | None, ending: Ending) -> Result:
    return Result(winner, REASONS[ending], ending)


def to_move(game: Game[Any], position: Position) -> tuple[Side, ...]:
    return () if position.result else game.to_move(position.state)


def play(
    game: Game[Any], position: Position, side: Side, move: Move, chance: Chance
) -> tuple[Position, Step[Any]]:
    if position.result:
        raise invalid_move("The game is over")
    state = position.state
    if not isinstance(move, str) and move is not Ruling.PASS:
        return _rule(game, position, side, move, chance)
    if side not in game.to_move(state):
        raise invalid_move("It is not your turn")
    if isinstance(move, str):
        step = game.apply(state, side, move, chance)
        return Position(step.state, False, game.result(step.state)), step
    step = game.skip(state, side, chance)
    result = ruled(None, Ending.PASSES) if position.passed else game.result(step.state)
    return Position(step.state, True, result), step


def _rule(
    game: Game[Any], position: Position, side: Side, ruling: Ruling, chance: Chance
) -> tuple[Position, Step[Any]]:
    state = position.state
    if ruling is Ruling.TIME_UP:
        if game.time_limit(state) is None:
            raise invalid_move("Nothing is running against the clock")
        step = game.time_up(state, chance)
        return Position(step.state, False, game.result(step.state)), step
    if ruling is Ruling.EXCHANGE:
        return position, Step(state, swap=True)
    winner = side if ruling in _WINS else other(side) if ruling in _LOSSES else None
    return Position(state, False, ruled(winner, ENDINGS[ruling])), Step(state)


def named_side(game: Game[Any], position: Position, side: Side, move: Move) -> Side | None:
    """The side that a record must name before a move: none where it alone was to move."""
    return None if game.to_move(position.state) == (side,) or move is Ruling.TIME_UP else side


def write_entry(named: Side | None, move: Move) -> str:
    """A move as a record lists it."""
    if isinstance(move, Ruling):
        text: str = move.value
    else:
        mistakable = move.lower() in _BY_SPELLING or move.upper().startswith((_LITERAL, "X:", "O:"))
        text = _LITERAL * mistakable + move
    return f"{named}:{text}" if named else text


def read_entry(game: Game[Any], position: Position, entry: str) -> tuple[Side, Move]:
    if position.result:
        raise invalid_move("The game is over")
    side = game.to_move(position.state)[0]
    entry = entry.strip()
    if entry[:2].upper() in ("X:", "O:"):
        side, entry = ("X" if entry[0] in "xX" else "O"), entry[2:].strip()
    return side, _BY_SPELLING.get(entry.lower()) or game.parse(entry.removeprefix(_LITERAL))

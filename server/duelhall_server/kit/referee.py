"""What all games have in common: whose turn it is, passes, and the endings that no board shows.

Tables, records and the arena all play through here, so they cannot disagree.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.actions import check_action, read_action
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Step
from duelhall_server.kit.parts import TimedDecisions
from duelhall_server.kit.rulings import Ending, Move, Ruling
from duelhall_server.kit.sides import other
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Side

_REASONS = {  # any other ending is its own reason
    Ending.PASSES: "two passes in a row",
    Ending.TOO_LONG: "the limit on a game's length",
    Ending.HACK: "the hack",
    Ending.POWER: "a powerful command",
    Ending.SOLVED: "reaching the goal",
    Ending.MISSED: "a wrong move",
}
ENDINGS = {
    Ruling.RESIGN: Ending.RESIGNATION,
    Ruling.OUT_OF_TIME: Ending.TIME,
    Ruling.ABANDON: Ending.ABANDONMENT,
    Ruling.FORFEIT: Ending.FORFEIT,
    Ruling.AGREE_DRAW: Ending.AGREEMENT,
    Ruling.ABORT: Ending.ABORTED,
    Ruling.HACK: Ending.HACK,
    Ruling.FORCE_WIN: Ending.POWER,
    Ruling.FORCE_DRAW: Ending.POWER,
    Ruling.SOLVED: Ending.SOLVED,
    Ruling.MISSED: Ending.MISSED,
}
_WINS = (Ruling.HACK, Ruling.FORCE_WIN, Ruling.SOLVED)
_LOSSES = (Ruling.RESIGN, Ruling.OUT_OF_TIME, Ruling.ABANDON, Ruling.FORFEIT, Ruling.MISSED)
_BY_SPELLING = {ruling.value: ruling for ruling in Ruling}
_LITERAL = "="  # in a record, before an action that would be read as something else


class Position(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    state: Any
    passed: bool = False
    result: Result | None = None
    turns_over: int = 0
    actions: int = 0


def ruled(winner: Side | None, ending: Ending) -> Result:
    return Result(winner, _REASONS.get(ending, ending.value), ending)


def to_move(game: Game[Any], position: Position) -> tuple[Side, ...]:
    return () if position.result else game.to_move(position.state)


def turn(game: Game[Any], position: Position) -> int:
    return game.turn(position.state) or position.turns_over + 1


def play(
    game: Game[Any], position: Position, side: Side, move: Move, chance: Chance
) -> tuple[Position, Step[Any]]:
    if position.result:
        raise invalid_move("The game is over")
    state = position.state
    if not isinstance(move, str) and move is not Ruling.PASS:
        return _rule(game, position, side, move, chance)
    movers = game.to_move(state)
    if side not in movers:
        raise invalid_move("It is not your turn")
    if isinstance(move, str):
        check_action(game, state, side, move)
        step = game.apply(state, side, move, chance)
        if len(movers) == 2 and not game.result(step.state) and _leaves_open(game, state, step.state, side):
            step = replace(step, same_decision=True)  # so the first of two choices is told to nobody yet
        return _after(game, position, side, step), step
    step = game.skip(state, side, chance)
    after = replace(_after(game, position, side, step), passed=True)
    drawn = position.passed and game.two_passes_draw
    return replace(after, result=ruled(None, Ending.PASSES)) if drawn else after, step


def _leaves_open(game: Game[Any], before: Any, after: Any, side: Side) -> bool:
    """Whether the opponent still faces the same choice, after all of this side's or a secret step of it."""
    waiting, rival = game.to_move(after), other(side)
    is_unseen = game.has_secrets and game.observe(after, rival) == game.observe(before, rival)
    return waiting == (rival,) or (len(waiting) == 2 and is_unseen)


def _after(game: Game[Any], before: Position, side: Side, step: Step[Any]) -> Position:
    result, actions = game.result(step.state), before.actions + 1
    # Rules that never end must not fill the store. As many again are allowed for passes.
    if result is None and actions >= game.most_actions * (1 + game.can_pass):
        result = ruled(None, Ending.TOO_LONG)
    ends_turn = not (result or step.same_decision or game.to_move(step.state) == (side,))
    return Position(step.state, False, result, before.turns_over + ends_turn, actions)


def _rule(
    game: Game[Any], position: Position, side: Side, ruling: Ruling, chance: Chance
) -> tuple[Position, Step[Any]]:
    state = position.state
    if ruling is Ruling.TIME_UP:
        if not isinstance(game, TimedDecisions) or game.time_limit(state) is None:
            raise invalid_move("Nothing is running against the clock")
        step = game.time_up(state, chance)
        return _after(game, position, side, step), step
    if ruling is Ruling.EXCHANGE:
        return position, Step(state, swap=True)
    winner = side if ruling in _WINS else other(side) if ruling in _LOSSES else None
    result = ruled(winner, ENDINGS[ruling])
    if ruling is Ruling.OUT_OF_TIME and not game.can_win(state, other(side)):
        result = Result(None, "time, against a side that cannot win", Ending.TIME)
    return replace(position, passed=False, result=result), Step(state)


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
    ruling = _BY_SPELLING.get(entry.lower())
    return side, ruling or read_action(game, position.state, side, entry.removeprefix(_LITERAL))

"""Checks of the rules in one position: its actions, their purity, and its storage."""

import pickle
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

import msgspec

from duelhall_server.kit import referee
from duelhall_server.kit.actions import read_action
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.checks.fault import ACTIONS, PURE, STORED, Fault, require
from duelhall_server.kit.game import Game, Result, Step
from duelhall_server.kit.referee import Position
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Side
from duelhall_shared.text import first_unsafe

T = TypeVar("T")
LONGEST_ACTION = 40
NONSENSE = ("", "0", "0,0", "20,20", "pass", "resign", "/draw", "9@1,1", "é\x1b")
_TRIED = 4  # of the legal actions, and of the others, in each position
_TURNS = (("X",), ("O",), ("X", "O"), ("O", "X"))


def check_storage(game: Game[Any], state: Any) -> None:
    kind = game.state_type.__name__
    if not isinstance(state, game.state_type):
        raise Fault(STORED, f"the state is a {type(state).__name__}, not a {kind}")
    try:
        read = msgspec.convert(msgspec.json.decode(msgspec.json.encode(state)), game.state_type)
        pickle.dumps(state)  # as it goes to a bot
    except (TypeError, AttributeError, msgspec.MsgspecError, pickle.PickleError) as error:
        raise Fault(STORED, f"{state!r} cannot be stored and read back as a {kind}: {error}") from None
    require(read == state, STORED, f"{state!r} is read back as {read!r}: give each field its annotated type")


def unchanging(game: Game[Any], state: Any, what: str, call: Callable[[], T]) -> T:
    """The outcome of `call`, which may change neither the state nor the game object."""
    before, own = msgspec.json.encode(state), repr(vars(game))
    outcome = call()
    if msgspec.json.encode(state) != before:
        raise Fault(PURE, f"{what} changes its state in place: return a new one")
    require(repr(vars(game)) == own, PURE, f"{what} keeps something in `self`, which all tables share")
    return outcome


def check_result(result: object) -> None:
    is_sound = result is None or (isinstance(result, Result) and result.winner in ("X", "O", None))
    require(is_sound, ACTIONS, f'result gives {result!r}, not None or Result("X", "O" or None, reason)')


def check_step(step: object, what: str) -> None:
    require(isinstance(step, Step), ACTIONS, f"{what} gives a {type(step).__name__}: return Step(state)")


def legal_actions(game: Game[Any], state: Any) -> dict[Side, tuple[str, ...]]:
    waiting = game.to_move(state)
    require(waiting in _TURNS, ACTIONS, f'to_move gives {waiting!r}, not ("X",), ("O",) or ("X", "O")')
    by_side = unchanging(game, state, "legal", lambda: {side: game.legal(state, side) for side in waiting})
    for side, legal in by_side.items():
        require(isinstance(legal, tuple), ACTIONS, f"legal gives a {type(legal).__name__}, not a tuple")
        require(legal, ACTIONS, f'{side} is to move and has no action: end the game, or offer "pass"')
        for action in legal:
            if not _is_well_spelled(action):
                rule = f"printable text of 1 to {LONGEST_ACTION} characters, with no / or space at its start"
                raise Fault(ACTIONS, f"the action {action!r} is not {rule}")
        require(len(set(legal)) == len(legal), ACTIONS, "legal lists an action twice")
    return by_side


def _is_well_spelled(action: object) -> bool:
    if not isinstance(action, str) or first_unsafe(action):
        return False
    return 0 < len(action) <= LONGEST_ACTION and action == action.strip() and action[0] != "/"


def check_actions(
    game: Game[Any],
    position: Position,
    side: Side,
    legal: tuple[str, ...],
    others: Iterable[str],
    dice: Random,
) -> None:
    for action in dice.sample(legal, min(_TRIED, len(legal))):
        check_taken(game, position, side, action)
    wrong = sorted({*others, *NONSENSE} - set(legal))
    for text in dice.sample(wrong, min(_TRIED, len(wrong))):
        try:
            action = read_action(game, position.state, side, text)
            if action in legal or action.isdigit():  # another spelling, or a short form, of a legal one
                continue
            referee.play(game, position, side, action, KeyedChance(b""))
        except Refusal as refusal:
            require(refusal.code == Code.INVALID_MOVE, ACTIONS, f"{text!r} is refused with {refusal.code}")
        else:
            raise Fault(ACTIONS, f"{text!r} is not legal for {side}, and is taken")


def check_taken(game: Game[Any], position: Position, side: Side, action: str) -> None:
    state, what = position.state, f"apply, with {action!r} by {side},"
    require(game.is_legal(state, side, action), ACTIONS, f"is_legal denies {side} the legal {action!r}")
    try:
        parsed = game.parse(action)
        first, second = (
            unchanging(game, state, what, lambda: game.apply(state, side, action, KeyedChance(b"")))
            for _ in "12"
        )
    except Refusal as refusal:
        raise Fault(ACTIONS, f"{action!r} is legal for {side}, and is refused: {refusal.reason}") from None
    require(parsed == action, ACTIONS, f"parse turns the legal action {action!r} into {parsed!r}")
    check_step(first, what)
    require(first == second, PURE, f"{what} gives two outcomes for the same dice: draw from `chance` alone")
    check_result(unchanging(game, first.state, "result", lambda: game.result(first.state)))

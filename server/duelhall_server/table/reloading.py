"""Carrying a table's game over to rules that its author has just changed."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.kit.given_position import plain
from duelhall_server.kit.labels import notate_action
from duelhall_server.kit.options import Options, parse_options
from duelhall_server.table import aids, rounds
from duelhall_server.table.commands import Reload
from duelhall_server.table.draft import Draft
from duelhall_server.table.state import Round
from duelhall_shared.errors import Refusal
from duelhall_shared.text import counted


def reload(draft: Draft, _: Reload) -> None:
    table, current = draft.table, draft.round
    table.spec = replace(table.spec, options=_options(draft))
    if current.position is None:
        return
    ending, is_choosing = current.result, bool(current.moves) and current.moves[-1].seq == table.seq
    draft.say(f"{draft.game.title} is reloaded. {_carry_over(draft)}")
    current.undone += 1  # so the log stores the whole round again
    table.seq += not is_choosing  # which drops a bot's answer by the old rules, but would uncover a choice
    if table.stage != "playing":
        current.position = replace(draft.position, result=ending)
    elif result := draft.position.result or draft.game.result(draft.position.state):
        current.position = replace(draft.position, result=result)
        rounds.finish(draft, result)
    else:
        rounds.open_decision(draft)


def _options(draft: Draft) -> Options:
    """One that is new, or whose value is no longer allowed, has its default."""
    options = parse_options(draft.game.options, {})
    for option in draft.game.options:
        with suppress(Refusal):
            options |= parse_options((option,), {option.key: draft.table.spec.options.get(option.key)})
    return options


def _carry_over(draft: Draft) -> str:
    """Sets the position, and says what became of it."""
    count, stored = len(draft.round.moves), plain(draft.position.state)
    kept, again = _attempt(draft, _convert), _attempt(draft, lambda trial: _play_again(trial, count))
    if kept and again and _state(kept) == _state(again):
        chosen, words = again, "The position is kept."
    elif again and not count:
        chosen, words = again, "This is its new start."
    elif kept and (plain(_state(kept)) == stored or not again):
        chosen, words = kept, "The position is kept, though its moves would no longer lead to it."
    elif again:
        chosen, words = again, "Its state has changed, so the moves were played again."
    else:
        failing = bisect_left(
            range(count), True, key=lambda some: not _attempt(draft, lambda trial: _play_again(trial, some))
        )
        _play_again(draft, max(0, failing - 1))  # if not even the start works, its exception is shown
        back = (
            f"goes back to after {counted(failing - 1, 'move')} of {count}" if failing > 1 else "starts again"
        )
        return f"The position does not fit the new rules, so the game {back}."
    for field in ("position", "moves", "chance", "x_seat", "used"):
        setattr(draft.round, field, getattr(chosen, field))
    return words


def _state(current: Round) -> Any:
    return current.position and current.position.state


def _attempt(draft: Draft, change: Callable[[Draft], None]) -> Round | None:
    """On a copy. None unless the rules can go on from there. A fault in the picture costs no position."""
    trial = Draft(draft.table, draft.now, draft.world)
    with suppress(Exception):
        change(trial)
        game, state = trial.game, trial.position.state
        if game.result(state) or all(game.legal(state, side) for side in game.to_move(state)):
            return trial.round
    return None


def _convert(draft: Draft) -> None:
    stored = plain(draft.position.state)
    state = msgspec.convert(stored, draft.game.state_type)
    if isinstance(stored, dict) and not stored.keys() <= set(getattr(state, "__struct_fields__", stored)):
        raise LookupError("a field is gone or renamed, and what it held would be lost")
    draft.round.position = replace(draft.position, state=state, result=None)


def _play_again(draft: Draft, kept: int) -> None:
    before = aids.play_again(draft, kept)
    draft.round.moves = tuple(
        replace(played, notation=notate_action(draft.game, position.state, side, played.action))
        if played.action
        else played
        for played, (position, side) in zip(draft.round.moves, before, strict=True)
    )

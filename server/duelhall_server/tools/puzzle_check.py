"""Proving a puzzle again through a game's plain rules, against every defence. No solver takes part.

A game whose tree is too large to walk has `forces_win(state, turns)` in a module `puzzles.check`.
"""

from typing import Any

from duelhall_server.kit.chance import RecordedChance
from duelhall_server.kit.game import Game
from duelhall_server.kit.given_position import read_state
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.puzzles import Puzzle, play_turn
from duelhall_shared.scene import Side


def is_proved(game: Game[Any], puzzle: Puzzle) -> bool:
    """The solution's first turn forces the win in time, and the solution as shown is legal and wins."""
    state = read_state(game, puzzle.state)
    (attacker,), after_turns = game.to_move(state), []
    for turn in puzzle.line:
        state = play_turn(game, state, turn)
        after_turns.append(state)
    result = game.result(state)
    if result is None or result.winner != attacker or len(puzzle.line) > 2 * puzzle.turns:
        return False
    if len(puzzle.line) == 1:
        return True
    if own := optional_module(game, "puzzles.check"):
        return bool(own.forces_win(after_turns[0], puzzle.turns - 1))
    return wins_in_whole_tree(game, after_turns[0], attacker, puzzle.turns - 1)


def wins_in_whole_tree(game: Game[Any], state: Any, attacker: Side, turns: int) -> bool:
    """For games of one action a turn. Any draw of chance is refused."""
    if result := game.result(state):
        return result.winner == attacker
    (side,) = game.to_move(state)
    if side == attacker and not turns:
        return False
    outcomes = (
        wins_in_whole_tree(
            game,
            game.apply(state, side, action, RecordedChance(())).state,
            attacker,
            turns - (side == attacker),
        )
        for action in game.legal(state, side)
    )
    return any(outcomes) if side == attacker else all(outcomes)

"""Renju's solver and its second proof, held against the whole tree."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.puzzles import SOLVER
from duelhall_server.games.gomoku.puzzles.check import forces_win
from duelhall_server.games.gomoku.rules import State, open_cells, placed, winning_line
from duelhall_server.kit.given_position import read_state
from duelhall_server.kit.puzzles import play_turn, shipped_puzzles
from duelhall_server.tools.puzzle_check import is_proved, wins_in_whole_tree


def nearly_full(random):
    """Nobody has five, or can make it at once."""
    state = State("." * 49, 7, renju=True)
    for index in random.sample(range(49), 49):
        after = placed(replace(state, mover=random.choice("XXO")), index)
        empty = [at for at, holder in enumerate(after.cells) if holder == "."]
        if len(empty) >= 9 and not any(winning_line(after, at, stone) for at in empty for stone in "XO"):
            state = after
    return replace(state, mover=random.choice("XO"))


def test_solver_second_proof_and_whole_tree_agree_on_every_move():
    random, winners = Random(1), set()
    for _ in range(15):
        state = nearly_full(random)
        for action in GAME.legal(state, state.mover):
            after = play_turn(GAME, state, (action,))
            if len(open_cells(after)) < 4:  # X would be left only stones that harm it, and may pass
                continue
            won = wins_in_whole_tree(GAME, after, state.mover, 1)
            assert won == forces_win(after, 1) == (not SOLVER.defend(after, 1).holds), (state, action)
            in_two = wins_in_whole_tree(GAME, after, state.mover, 2)
            assert forces_win(after, 2) <= in_two == (not SOLVER.defend(after, 2).holds), (state, action)
            winners.add(state.mover if in_two else None)
    assert winners == {"X", "O", None}


def test_every_shipped_puzzle_of_renju_is_proved_and_both_sides_have_some():
    states = ((puzzle, read_state(GAME, puzzle.state)) for puzzle in shipped_puzzles(GAME).values())
    renju = [(puzzle, state) for puzzle, state in states if state.renju]
    assert len(renju) >= 80 and {state.mover for _, state in renju} == {"X", "O"}
    assert all(is_proved(GAME, puzzle) for puzzle, _ in renju)

"""The shipped puzzles and the solvers, held against the plain rules."""

from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.bots.puzzle_jobs import ProveMiss, TurnTaken
from duelhall_server.games.gomoku.rules import State as GomokuState
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.given_position import plain, read_state
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.puzzles import play_turn, shipped_puzzles, solver_of, unpack
from duelhall_server.kit.sides import other
from duelhall_server.tools.puzzle_check import is_proved, wins_in_whole_tree
from tests.support.duel_here import duel_here
from tests.support.server import one_line_failure

LARGE = ("gomoku", "tactics", "triad")


def puzzles_of(name):
    game = load_game(name)
    return game, list(shipped_puzzles(game).values())


@pytest.mark.parametrize("name", LARGE)
def test_there_are_enough_and_a_sample_is_proved_again(name):
    game, puzzles = puzzles_of(name)
    assert len(puzzles) >= 200
    assert {puzzle.grade for puzzle in puzzles} == {1, 2, 3, 4, 5}
    assert sum(puzzle.turns > 1 for puzzle in puzzles) >= 200
    assert all(read_state(game, puzzle.state) for puzzle in puzzles)
    assert all(is_proved(game, puzzle) for puzzle in puzzles[10::65])


def test_triad_has_open_hands_and_a_special_rule():
    game, puzzles = puzzles_of("triad")
    for state in (read_state(game, puzzle.state) for puzzle in puzzles):
        assert len(state.face_up) == 10
        assert {"all_open"} < set(state.rules)


def test_the_second_proof_refuses_a_win_that_needs_help():
    game, puzzles = puzzles_of("classic")
    helped = replace(puzzles[0], state=["X...O....", "X", 3, 4], turns=2, line=(("1,2",), ("3,3",), ("1,3",)))
    assert all(is_proved(game, puzzle) for puzzle in puzzles)
    assert not is_proved(game, helped)


@pytest.mark.parametrize("name", LARGE)
def test_solver_and_second_proof_agree_on_other_tries(name):
    """The solution's last action is changed, so that many tries are near misses."""
    (game, puzzles), random, verdicts = puzzles_of(name), Random(1), set()
    solver, check = solver_of(game), optional_module(game, "puzzles.check")
    for puzzle in puzzles[35:56:7]:
        start, solution = read_state(game, puzzle.state), puzzle.line[0]
        before = play_turn(game, start, solution[:-1])
        for action in (solution[-1], *random.sample(game.legal(before, start.mover), 2)):
            after = play_turn(game, before, (action,))
            wins = not solver.defend(after, puzzle.turns - 1).holds
            assert wins == check.forces_win(after, puzzle.turns - 1), (puzzle.name, action)
            verdicts.add(wins)
    assert verdicts == {True, False}


def test_the_line_solver_is_exact_on_every_move():
    game, random, verdicts = load_game("gomoku"), Random(2), []
    while len(verdicts) < 150:
        cells = random.sample("X" * 11 + "O" * 7 + "." * 7, 25)
        state = GomokuState("".join(cells), 5, 4)
        if any(mark * 4 in line for mark in "XO" for line in lines_of(state.cells)):
            continue
        if solver_of(game).attack(state, 1):
            continue
        for action in game.legal(state, "X"):
            after = play_turn(game, state, (action,))
            verdicts.append(wins_in_whole_tree(game, after, other(after.mover), 2))
            assert solver_of(game).defend(after, 2).holds != verdicts[-1], (state.cells, action)
    assert set(verdicts) == {True, False}


def lines_of(cells):
    padded = "".join(cells[row : row + 5] + " " for row in range(0, 25, 5))
    return [padded[start::step] for step in (1, 5, 6, 7) for start in range(step)]


def test_the_command_finds_the_shipped_puzzles_again(tmp_path):
    assert duel_here(tmp_path, "puzzles", "find", "classic", "found.gz").returncode == 0
    assert unpack((tmp_path / "found.gz").read_bytes()) == puzzles_of("classic")[1]
    assert "a new file" in one_line_failure(duel_here(tmp_path, "puzzles", "find", "classic", "found.gz"))
    assert "party has no solver" in one_line_failure(duel_here(tmp_path, "puzzles", "check", "party"))


@pytest.mark.parametrize("name", LARGE)
def test_a_turn_missed_a_win_only_if_it_let_the_win_go(name):
    game, puzzles = puzzles_of(name)
    puzzle = puzzles[40]
    state, ending = read_state(game, puzzle.state), ("end",) * (name == "tactics")

    def missed(turn, won_in=None):
        return ProveMiss(name, TurnTaken(state, turn, won_in)).run(Budget())

    assert missed(puzzle.line[0]) is None
    wrong = next(turn for action in game.legal(state, state.mover) if missed(turn := (action, *ending)))
    assert missed(wrong) == replace(puzzle, state=plain(state))
    assert missed(wrong, won_in=puzzle.turns + 1) is None


def test_every_puzzle_of_classic_has_a_wrong_move():
    game, puzzles = puzzles_of("classic")
    for puzzle in puzzles:
        state = read_state(game, puzzle.state)
        tries = (play_turn(game, state, (action,)) for action in game.legal(state, *game.to_move(state)))
        assert any(solver_of(game).defend(after, puzzle.turns - 1).holds for after in tries), puzzle.state

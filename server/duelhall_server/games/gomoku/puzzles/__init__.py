"""Puzzles of `gomoku`."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.puzzles.renju_solver import RenjuPosition
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.view import in_a_row
from duelhall_server.kit.levels import Level
from duelhall_server.kit.line_solver import LinePosition, LineSolver
from duelhall_server.kit.options import Options
from duelhall_server.kit.puzzles import Turn, play_turn
from duelhall_shared.scene import Side
from duelhall_shared.text import counted

MOST_SOLUTIONS = 4


class GomokuSolver(LineSolver[State]):
    most_turns = 4
    shipped = {1: 20, 2: 50, 3: 60, 4: 60, 5: 40}  # noqa: RUF012

    def goal(self, state: State, attacker: Side, turns: int) -> tuple[str, ...]:
        return (f"Make {in_a_row(state.k)} within {counted(turns, 'move')}.",)

    def options(self, state: State) -> Options:
        return {"size": state.size, "k": state.k, "renju": state.renju}

    def bots_game(self, random: Random) -> tuple[Options, Level, Level]:
        return {}, random.choice(("pro", "hacker")), random.choice(("amateur", "pro"))

    def pose(self, state: State) -> State | None:
        """With lines as short as the search is deep, every cell would matter."""
        return state if state.stage == "play" and not state.exact and state.k > self.most_turns else None

    def position(self, state: State) -> LinePosition:
        if state.renju:
            return RenjuPosition(state)
        return LinePosition(state.cells, state.size, state.k, state.mover)

    def grade(self, state: State, line: tuple[Turn, ...]) -> int:
        """Harder where one move alone wins, and where that is no four, which would force the answer."""
        turns = (len(line) + 1) // 2
        solutions = self.solutions(state, turns)
        if not 0 < len(solutions) <= MOST_SOLUTIONS:
            return 0
        if state.renju and solutions == self.solutions(replace(state, renju=False), turns):
            return 0  # the forbidden points play no part
        alone = len(solutions) == 1
        quiet = not any(self.position(play_turn(GAME, state, (cell,))).must_block() for cell in solutions)
        return 1 if turns == 2 else 2 + (alone and quiet) if turns == 3 else 3 + alone + (alone and quiet)


SOLVER = GomokuSolver()

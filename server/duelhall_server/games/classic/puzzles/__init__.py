"""Puzzles of `classic`."""

from duelhall_server.games.classic.game import State
from duelhall_server.kit.line_solver import LinePosition, LineSolver
from duelhall_server.kit.puzzles import Turn
from duelhall_shared.scene import Side
from duelhall_shared.text import counted


class ClassicSolver(LineSolver[State]):
    most_turns = 3
    shipped = {1: 5, 2: 6, 3: 5}  # noqa: RUF012

    def goal(self, state: State, attacker: Side, turns: int) -> tuple[str, ...]:
        return (f"Make three in a row within {counted(turns, 'move')}.",)

    def pose(self, state: State) -> State:
        return state

    def position(self, state: State) -> LinePosition:
        return LinePosition(state.cells, 3, 3, state.mover)

    def grade(self, state: State, line: tuple[Turn, ...]) -> int:
        turns = (len(line) + 1) // 2
        winning = len(self.solutions(state, turns))
        if winning in (0, state.cells.count(".")):  # with all, it could not be failed
            return 0
        return 1 if turns == 2 else 2 + (winning <= 2)


SOLVER = ClassicSolver()

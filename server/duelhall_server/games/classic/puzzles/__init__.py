"""Puzzles of `classic`."""

from duelhall_server.games.classic.rules import State
from duelhall_server.kit.line_solver import LinePosition
from duelhall_server.kit.puzzles import Defence, Solver, Turn
from duelhall_shared.scene import Side
from duelhall_shared.text import counted


def _position(state: State) -> LinePosition:
    return LinePosition(state.cells, 3, 3, state.mover)


class ClassicSolver(Solver[State]):
    most_turns = 3
    shipped = {1: 5, 2: 6, 3: 5}  # noqa: RUF012

    def goal(self, state: State, attacker: Side, turns: int) -> tuple[str, ...]:
        return (f"Make three in a row within {counted(turns, 'move')}.",)

    def pose(self, state: State) -> State:
        return state

    def attack(self, state: State, turns: int) -> Turn | None:
        return _position(state).attack(turns)

    def defend(self, state: State, turns: int) -> Defence:
        return _position(state).defend(turns)

    def grade(self, state: State, line: tuple[Turn, ...]) -> int:
        turns, position = (len(line) + 1) // 2, _position(state)
        if turns == 1 or position.must_block():
            return 0
        winning = len(position.winning_cells(turns))
        if winning == state.cells.count("."):  # it could not be failed
            return 0
        return 1 if turns == 2 else 2 + (winning <= 2)


SOLVER = ClassicSolver()

"""A plug-in whose actions are two cells: each side walks its pawns across the board."""

from duelhall_kit import Board, Game, Result, Scene, Step, Struct, other


class State(Struct, frozen=True):
    rows: tuple[str, ...] = ("OO", "..", "..", "XX")
    mover: str = "X"


class Pawns(Game[State]):
    name = "pawns"

    def start(self, setup, chance):
        return Step(State())

    def to_move(self, state):
        return (state.mover,)

    def legal(self, state, side):
        step = -1 if side == "X" else 1
        return tuple(
            f"{row + 1},{column + 1} {row + step + 1},{column + 1}"
            for row in range(4)
            for column in range(2)
            if state.rows[row][column] == side and state.rows[row + step][column] == "."
        )

    def apply(self, state, side, action, chance):
        rows = [list(row) for row in state.rows]
        for cell, holder in zip(action.split(), (".", side), strict=True):
            rows[int(cell[0]) - 1][int(cell[2]) - 1] = holder
        return Step(State(tuple(map("".join, rows)), other(side)))

    def result(self, state):
        return None if self.legal(state, state.mover) else Result(other(state.mover), "a blockade")

    def scene(self, seen, viewer, names, over):
        return Scene(Board(seen.rows))

"""The work that a game's exact solver can be given."""

from itertools import groupby, pairwise
from typing import Any

from msgspec import Struct

from duelhall_server.bots.jobs import Job
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.puzzles import Defence, Puzzle, Solver, Turn, make_puzzle, play_turn, solver_of
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.rulings import is_turn
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

MOST_TURNS_SEARCHED = 30  # of one game, from its end


class SolverJob(Job, frozen=True):
    @property
    def solver(self) -> Solver[Any]:
        solver = solver_of(load_game(self.game))
        assert solver is not None
        return solver

    @property
    def needs_engine(self) -> bool:
        return self.solver.needs_engine

    @property
    def is_instant(self) -> bool:
        return False


class Defend(SolverJob, frozen=True):
    state: Any
    turns: int  # that the attacker has left

    def run(self, budget: Budget) -> Defence:
        return self.solver.defend(self.state, self.turns)


class TurnTaken(Struct, frozen=True):
    state: Any  # before it
    actions: Turn  # none for a pass
    won_in: int | None  # so many turns, this one included


class ListTurns(SolverJob, frozen=True):
    """The turns that one seat took in a game and did not win with, the latest first."""

    record: Record
    seat: int

    def run(self, budget: Budget) -> list[TurnTaken]:
        game = load_game(self.game)
        side: Side = "X" if self.record.players["X"].seat == self.seat else "O"
        plies, moves = list(play_back(game, self.record)), []
        for before, ply in pairwise(plies):
            if is_turn(ply.move):
                moves.append((ply.side == side, before.position.state, ply))
            side = other(side) if ply.step.swap else side
        turns = [[move[1:] for move in turn] for own, turn in groupby(moves, lambda move: move[0]) if own]
        result, taken = plies[-1].position.result, []
        won = result is not None and result.winner == side
        for count, turn in enumerate(reversed(turns[-MOST_TURNS_SEARCHED:]), 1):
            last = turn[-1][1]
            if last.position.result or game.to_move(last.position.state) != (last.side,):  # not cut short
                actions = tuple(ply.move for _, ply in turn if isinstance(ply.move, str))
                taken.append(TurnTaken(turn[0][0], actions, count if won else None))
        return [turn for turn in taken if turn.won_in != 1]


class ProveMiss(SolverJob, frozen=True):
    """A puzzle, where a win is proved that the turn let go. A win that came a turn late was not missed."""

    turn: TurnTaken

    def run(self, budget: Budget) -> Puzzle | None:
        game, solver, turn = load_game(self.game), self.solver, self.turn
        puzzle = make_puzzle(game, solver, turn.state)
        if puzzle is None or (turn.won_in is not None and turn.won_in <= puzzle.turns + 1):
            return None
        if not turn.actions:
            return puzzle
        after = play_turn(game, solver.pose(turn.state), turn.actions)
        return puzzle if game.result(after) or solver.defend(after, puzzle.turns - 1).holds else None

"""Stockfish as Legend, and for hints, reviews and analysis, where it is on the PATH."""

import logging
import shutil
from math import tanh
from random import Random
from time import monotonic

import chess.engine

from duelhall_kit import Analysis, Budget, GenericBrain, Level, Line, Side

from .game import GAME
from .position import State, action_of, after, board_of, move_of

NODES_A_SECOND = 200_000
LONGEST_LINE = 12


def ask_stockfish(
    state: State, budget: Budget, count: int = 1, among: list[chess.Move] | None = None
) -> list[Line]:
    """The best lines, or none without a Stockfish that works. Its process lasts for this call alone."""
    program, began = shutil.which("stockfish"), monotonic()
    if not program:
        return []
    try:
        with chess.engine.SimpleEngine.popen_uci(program) as engine:
            limit = chess.engine.Limit(time=max(0.01, 0.9 * budget.seconds - (monotonic() - began)))
            if budget.by_nodes:
                limit = chess.engine.Limit(nodes=round(NODES_A_SECOND * budget.seconds))
            found = engine.analyse(board_of(state), limit, multipv=count, root_moves=among)
            engine.quit()
    except (chess.engine.EngineError, OSError) as error:
        logging.getLogger(__name__).warning("%s failed, so Duel's own search plays: %r", program, error)
        return []
    return [_line(info) for info in found if info.get("pv")]


def _line(info: chess.engine.InfoDict) -> Line:
    score, actions = info["score"].relative, tuple(map(action_of, info["pv"][:LONGEST_LINE]))
    mate = score.mate()
    value = 0.99 * tanh((score.score() or 0) / 500) if mate is None else 1 if mate > 0 else -1
    return Line(actions[0], value, actions, mate)


class Bots(GenericBrain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        lines = self._best(seen, budget) if level == "legend" else []
        return lines[0].action if lines else super().choose(seen, side, level, random, budget)

    def _best(self, state: State, budget: Budget) -> list[Line]:
        """Stockfish is not told the earlier positions, so it is kept from repeating one while it is ahead."""
        moves = list(board_of(state).legal_moves)
        fresh = [move for move in moves if after(state, move).seen[-1] not in state.seen]
        if len(fresh) in (0, len(moves)):
            return ask_stockfish(state, budget)
        lines = ask_stockfish(state, _half(budget), among=fresh)
        return lines if lines and lines[0].value > 0 else ask_stockfish(state, _half(budget))

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        weights = {line.action: line.value for line in ask_stockfish(state, _half(budget), 3)}
        if weights and played not in weights:
            lines = ask_stockfish(state, _half(budget), among=[move_of(played)])
            weights |= {line.action: line.value for line in lines}
        return weights if played in weights else super().weigh(state, side, played, budget)

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        if lines := ask_stockfish(state, budget, count):
            return Analysis(tuple(lines), depth=len(lines[0].line))
        return super().analyse(state, side, budget, count)


def _half(budget: Budget) -> Budget:
    return Budget(budget.seconds / 2, budget.by_nodes)


BRAIN = Bots(GAME)

"""The engine from Python: sets up a position, deepens the search, and stops it on time."""

import threading
import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine import board, evaluation, moves, shapes
from duelhall_server.games.gomoku.engine.layout import (
    CELLS,
    ENGINE,
    MARGIN,
    NO_CELL,
    PLY,
    RELATIONS,
    STRIDE,
    Engine,
)
from duelhall_server.games.gomoku.engine.search import search
from duelhall_server.games.gomoku.engine.threats import IN_LINE, wins_by_threats
from duelhall_server.games.gomoku.engine.weights import Weights
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import PROVEN, WIN, Limits, Thought

NO_LIMIT = 1 << 62
ASPIRATION = 40
THREAT_SHARE = 16  # the proof search gets one part in so many of the budget
OLDEST = 8000  # ages must fit the table's 16 bits, beside a bound
LAST_START = 0.75  # of the budget: a deeper pass begun later would seldom change the move


class Searcher:
    """One engine, of about 15 MB. Cells are indexes of a State's board."""

    def __init__(self, weights: Weights) -> None:
        self.record: Engine = np.zeros(1, ENGINE)[0]
        e = self.record
        e["outlook_table"] = shapes.outlook_table()
        e["keys"] = np.random.default_rng(0).integers(-(2**63), 2**63, 2 * CELLS)
        e["relations"] = relation_table()
        for name, values in weights.items():
            e[name] = values
        self._rule = (0, False)

    def analyse(self, state: State, limits: Limits, banned: Sequence[int] = ()) -> Thought | None:
        started = time.monotonic()
        self.set_up(state)
        return self.think(limits, banned, started)

    def set_up(self, state: State) -> None:
        e, size = self.record, state.size
        if self._rule != (state.k, state.exact):
            self._rule = (state.k, state.exact)
            table = shapes.line_table(*self._rule)
            e["line_table"][: len(table)] = table
            e["reach"] = shapes.reach_of(*self._rule)
        e["size"], e["lines"] = size, -1
        for name in ("tallies", "fours", "sums"):
            e[name][0] = 0
        middle = MARGIN + size // 2
        e["box"][0] = (STRIDE, 0, STRIDE, 0) if state.stones else (middle - 1, middle + 1) * 2
        board.clear(e)
        for index, holder in enumerate(state.cells):
            if holder != ".":
                e["mover"] = holder == "O"
                self.advance(index)
        e["mover"] = state.mover == "O"
        e["played"][:2] = NO_CELL, NO_CELL if state.last is None else self._cell(state.last)

    def advance(self, index: int) -> None:
        """Plays a stone for good: the position after it is the new root."""
        board.place(self.record, self._cell(index))
        evaluation.update_sums(self.record)
        evaluation.make_root(self.record)

    def think(self, limits: Limits, banned: Sequence[int] = (), started: float = 0) -> Thought | None:
        """The best move of the position that is set up, or None where all that matter are banned."""
        e, started = self.record, started or time.monotonic()
        e["nodes"], e["node_limit"], e["sight"] = 0, NO_LIMIT, limits.sight
        for name in ("banned", "history", "refutations"):
            e[name] = 0
        e["banned"][[self._cell(index) for index in banned]] = 1
        if (urgent := self._urgent()) is not None:
            return None if urgent.move in banned else urgent
        if limits.threats and not banned and (proof := self._prove(limits)):
            return proof
        self._forget()
        best = self._pass(1, None)  # never cut short, so that there is a move
        if best is None:
            return None
        with _Stop(e, limits, started, 1):
            for depth in range(2, limits.depth + 1):
                late = limits.seconds and time.monotonic() - started > LAST_START * limits.seconds
                if late or abs(best.score) >= PROVEN or e["nodes"] > LAST_START * (limits.nodes or NO_LIMIT):
                    break
                found = self._pass(depth, best.score)
                if found is None:
                    break
                # Once all moves lose, the one that held longest is the hardest to refute.
                best = found if found.score > -PROVEN else Thought(best.move, found.score, depth)
        return Thought(best.move, best.score, best.depth, int(e["nodes"]))

    def _urgent(self) -> Thought | None:
        """A move that needs no search: a win, the block of a four, or a last stand."""
        e = self.record
        threats = e["outlooks"].reshape(2, CELLS) >> shapes.THREAT_SHIFT
        mine, theirs = threats[e["mover"]], threats[1 - e["mover"]]
        if mine.max() == shapes.WINS:
            return Thought(self._index(int(mine.argmax())), WIN - 1)
        if theirs.max() == shapes.WINS:
            lost = np.count_nonzero(theirs == shapes.WINS) > 1
            return Thought(self._index(int(theirs.argmax())), 2 - WIN if lost else 0, forced=not lost)
        if mine.max() == shapes.UNSTOPPABLE:
            return Thought(self._index(int(mine.argmax())), WIN - 3)
        if not moves.list_moves(e, shapes.QUIET):
            if theirs.max() == shapes.UNSTOPPABLE:
                return Thought(self._index(int(theirs.argmax())), 4 - WIN)
            return Thought(self._index(int(e["taken"].argmin())), 0)
        return None

    def _prove(self, limits: Limits) -> Thought | None:
        e = self.record
        self._forget()
        with _Stop(e, limits, time.monotonic(), THREAT_SHARE):
            for threats in range(1, limits.threats + 1):
                if wins_by_threats(e, int(e["mover"]), threats):
                    return Thought(
                        self._index(e["best_move"]), WIN - 2 * threats - 5, threats, int(e["nodes"])
                    )
        return None

    def _pass(self, depth: int, expected: int | None) -> Thought | None:
        """One depth, in a window that widens around the expected score. None if it found nothing in time."""
        e, margin = self.record, ASPIRATION if expected is not None and depth > 3 else 2 * WIN
        alpha, beta = max(-WIN, (expected or 0) - margin), min(WIN, (expected or 0) + margin)
        e["best_move"] = NO_CELL
        while True:
            score = search(e, alpha, beta, depth * PLY)
            if e["nodes"] >= e["node_limit"] or alpha < score < beta or abs(score) >= WIN:
                break
            margin *= 3
            alpha, beta = (
                (max(-WIN, score - margin), beta) if score <= alpha else (alpha, min(WIN, score + margin))
            )
        unfinished = e["nodes"] >= e["node_limit"]
        if e["best_move"] == NO_CELL or (unfinished and e["best_score"] <= -PROVEN):
            return None
        return Thought(self._index(e["best_move"]), int(e["best_score"]), depth)

    def _forget(self) -> None:
        e = self.record
        if e["age"] == OLDEST:
            e["age"], e["table"] = 0, 0
        e["age"] += 1

    def _cell(self, index: int) -> int:
        row, column = divmod(index, int(self.record["size"]))
        return (row + MARGIN) * STRIDE + column + MARGIN

    def _index(self, cell: int) -> int:
        return int((cell // STRIDE - MARGIN) * self.record["size"] + cell % STRIDE - MARGIN)


class _Stop:
    """Ends the search when a part of the budget is spent. Compiled code never reads the clock."""

    def __init__(self, e: Engine, limits: Limits, started: float, parts: int) -> None:
        self._e = e
        self._timer = None
        e["node_limit"] = limits.nodes // parts if limits.nodes else NO_LIMIT
        if limits.seconds:
            left = started + limits.seconds / parts - time.monotonic()
            self._timer = threading.Timer(left, e.__setitem__, ("node_limit", 0))

    def __enter__(self) -> None:
        if self._timer:
            self._timer.start()

    def __exit__(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        self._e["node_limit"] = NO_LIMIT


def relation_table() -> NDArray[np.uint8]:
    """By CELLS + the step between two cells: 1 to IN_LINE in line, then by distance, the last being far."""
    table = np.full(2 * CELLS, RELATIONS - 1, np.uint8)
    for down in range(-IN_LINE, IN_LINE + 1):
        for right in range(-IN_LINE, IN_LINE + 1):
            near, far = sorted((abs(down), abs(right)))
            table[CELLS + down * STRIDE + right] = far if near in (0, far) else IN_LINE + far - 1
    return table

"""The engine from Python: sets up a position, deepens the search, and stops it on time."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine import board, evaluation, fouls, layout, memory, moves, shapes
from duelhall_server.games.gomoku.engine.layout import CELLS, MARGIN, NO_CELL, PLY, STRIDE
from duelhall_server.games.gomoku.engine.search import search
from duelhall_server.games.gomoku.engine.threats import wins_by_threats
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import PROVEN, WIN, Limits, Thought

NO_LIMIT = 1 << 62
ASPIRATION = 40
THREAT_SHARE = 16  # the proof search gets one part in so many of the budget
FOLLOWING = Limits(nodes=2000, depth=8)  # for each move of a line that is already proved
OLDEST = 2 * CELLS - 1  # each age has a key of its own


class Searcher:
    """One engine, of about 18 MB. Cells are indexes of a State's board."""

    def __init__(self, nets: Sequence[layout.Weights]) -> None:
        e = self.record = layout.new_engine()
        (attack, defence), for_x, for_o = (weights["promises"] for weights in nets)
        promises = (attack, defence, False), (for_x[0], for_o[1], True), (for_o[0], for_x[1], False)
        e["outlook_table"] = np.concatenate([shapes.outlook_table(*of_net) for of_net in promises])
        e["standing_table"] = shapes.standing_table()
        e["facet_table"], e["blend_table"] = shapes.facet_table(), shapes.blend_table()
        e["keys"] = np.random.default_rng(0).integers(-(2**63), 2**63, 2 * CELLS)
        e["relations"] = layout.relation_table()
        for name in nets[0].keys() - {"promises"}:
            e[name] = [weights[name] for weights in nets]
        self._rule = (0, 0, False, False)
        self._cells: list[int] = []  # the engine's, by index
        self._may_build_on = False  # what the last search left in the table

    def analyse(self, state: State, limits: Limits, banned: Sequence[int] = ()) -> Thought | None:
        started = time.monotonic()
        self.set_up(state)
        return self.think(limits, banned, started)

    def set_up(self, state: State) -> None:
        e, size = self.record, state.size
        at_rest = e["unit_biases"][[1, 2] if state.renju else [0, 0], None]
        if self._rule != (rule := (size, state.k, state.exact, state.renju)):
            self._rule, self._may_build_on = rule, False
            table = shapes.line_table(state.k, state.exact, state.renju)
            e["line_table"][: len(table)] = table
            e["size"], e["renju"] = size, state.renju
            e["reach"] = shapes.reach_of(state.k, state.exact or state.renju)
            self._cells = layout.board_cells(size)
            e["lines_through"][self._cells] = layout.lines_through(size)
            e["sums"] = at_rest  # lines that this size lacks stay at rest
        e["lines"], e["sums"][0] = -1, at_rest
        e["tallies"][0] = e["fours"][0] = 0
        middle = MARGIN + size // 2
        e["box"][0] = (STRIDE, 0, STRIDE, 0) if state.stones else (middle - 1, middle + 1) * 2
        board.clear(e)
        for index, holder in enumerate(state.cells):
            if holder != ".":
                e["mover"] = holder == "O"
                self.advance(index)
        e["mover"] = state.mover == "O"
        if e["mover"] != state.stones % 2:  # the same stones with the other side to move are another position
            e["key"] ^= e["keys"][NO_CELL]
        e["played"][:2] = NO_CELL, NO_CELL if state.last is None else self._cells[state.last]

    def advance(self, index: int) -> None:
        """Plays a stone for good: the position after it is the new root."""
        board.place(self.record, self._cells[index])
        evaluation.make_root(self.record)

    def think(self, limits: Limits, banned: Sequence[int] = (), started: float = 0) -> Thought | None:
        """The best move of the position that is set up, or None where all that matter are banned."""
        e, started = self.record, started or time.monotonic()
        e["nodes"], e["node_limit"], e["sight"] = 0, NO_LIMIT, limits.sight
        e["banned"] = 0
        e["banned"][[self._cells[index] for index in banned]] = 1
        if (urgent := self._urgent()) is not None:
            return None if urgent.move in banned else urgent
        self._start(limits.remembers and not banned)
        if limits.threats and not banned and (proof := self._prove(limits)):
            return proof
        best = self._pass(1, None)  # never cut short, so that there is a move
        if best is None:
            return None
        with self._limited(limits, started, 1):
            for depth in range(2, limits.depth + 1):
                may_shorten = limits.explains and best.score >= PROVEN and depth + 4 < WIN - best.score
                if (abs(best.score) >= PROVEN and not may_shorten) or e["nodes"] >= e["node_limit"]:
                    break
                found = self._pass(depth, best.score)
                if found is None or (may_shorten and found.score < best.score):
                    break
                # Once all moves lose, the one that held longest is the hardest to refute.
                best = found if found.score > -PROVEN else Thought(best.move, found.score, depth)
        return Thought(best.move, best.score, best.depth, int(e["nodes"]))

    def expected_move(self, is_proven: bool) -> int | None:
        """In a position on the line that the last search expects. The table lacks the end of a proof."""
        e = self.record
        e["banned"] = 0
        if urgent := self._urgent():
            return urgent.move
        if not is_proven:
            known = memory.known_move(e)
            return None if e["taken"][known] else self._cells.index(known)
        e["nodes"] = 0
        with self._limited(FOLLOWING, 0, 1):
            passes = (self._pass(depth, None) for depth in range(1, FOLLOWING.depth + 1))
            return next((found.move for found in passes if found and abs(found.score) >= PROVEN), None)

    def _urgent(self) -> Thought | None:
        """A move that needs no search: a win, the block of a four, or a last stand."""
        e = self.record
        threats = e["outlooks"].reshape(2, CELLS)[:, self._cells] >> shapes.THREAT_SHIFT
        mine, theirs = threats[e["mover"]], threats[1 - e["mover"]]
        if mine.max() == shapes.WINS:
            return Thought(int(mine.argmax()), WIN - 1)
        if theirs.max() == shapes.WINS:
            block = self._best_allowed(theirs)
            lost = np.count_nonzero(theirs == shapes.WINS) > 1 or theirs[block] != shapes.WINS
            return Thought(block, 2 - WIN if lost else 0, forced=not lost)
        if mine.max() == shapes.UNSTOPPABLE:
            return Thought(int(mine.argmax()), WIN - 3)
        count = moves.list_moves(e, shapes.QUIET, moves.ANY_PROMISE)
        if count == 1:
            return Thought(self._cells.index(int(e["moves"][0, 0]) % CELLS), 0, forced=True)
        if count == 0:
            return Thought(self._best_allowed(theirs), 4 - WIN if theirs.max() == shapes.UNSTOPPABLE else 0)
        return None

    def _best_allowed(self, worths: NDArray[np.int32]) -> int:
        e, is_bound = self.record, self.record["renju"] > self.record["mover"]
        ranked = ((int(index), self._cells[index]) for index in np.argsort(-worths, kind="stable"))
        return next(
            index
            for index, cell in ranked
            if not (e["taken"][cell] or (is_bound and fouls.is_forbidden(e, cell)))
        )

    def _prove(self, limits: Limits) -> Thought | None:
        e, key, proof = self.record, self.record["key"], None
        e["key"] ^= e["keys"][e["age"]] >> 1  # no other search can read its entries
        with self._limited(limits, time.monotonic(), THREAT_SHARE):
            for threats in range(1, limits.threats + 1):
                if wins_by_threats(e, int(e["mover"]), threats):
                    move = self._cells.index(int(e["best_move"]))
                    proof = Thought(move, WIN - 2 * threats - 5, threats, int(e["nodes"]), is_counted=False)
                    break
        e["key"] = key
        return proof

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
            if score <= alpha:
                alpha = max(-WIN, score - margin)
            else:
                beta = min(WIN, score + margin)
        unfinished = e["nodes"] >= e["node_limit"]
        if e["best_move"] == NO_CELL or (unfinished and e["best_score"] <= -PROVEN):
            return None
        return Thought(self._cells.index(int(e["best_move"])), int(e["best_score"]), depth)

    def _start(self, remembers: bool) -> None:
        e, builds_on = self.record, remembers and self._may_build_on
        if e["age"] == OLDEST:
            e["age"], e["table"], builds_on = 0, 0, False
        e["age"] += 1
        e["history"] >>= 1
        if not builds_on:
            e["least_age"], e["history"], e["refutations"] = e["age"], 0, 0
        self._may_build_on = remembers

    @contextmanager
    def _limited(self, limits: Limits, started: float, parts: int) -> Iterator[None]:
        """Ends the search when a part of the budget is spent. Compiled code never reads the clock."""
        e, left = self.record, started + limits.seconds / parts - time.monotonic()
        e["node_limit"] = limits.nodes // parts if limits.nodes else NO_LIMIT
        timer = threading.Timer(left, e.__setitem__, ("node_limit", 0))
        if limits.seconds:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if limits.seconds:
                timer.join()
            e["node_limit"] = NO_LIMIT

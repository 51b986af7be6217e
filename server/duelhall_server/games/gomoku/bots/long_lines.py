"""Alpha-beta for lines too long for the engine's tables. It counts the stones in every stretch of k cells."""

import time
from collections.abc import Sequence
from functools import lru_cache

from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import PROVEN, WIN, Limits, Thought
from duelhall_server.kit.lines import runs

NODE_COST = 100  # in the compiled engine's nodes
BREADTH = 8
MOST_ESTIMATE = 500


class _Spent(Exception):
    """The budget is used up."""


@lru_cache(maxsize=8)
def _geometry(size: int, k: int) -> tuple[list[list[int]], list[list[int]]]:
    """For each cell, the numbers of the stretches that hold it, and of those that end next to it."""
    numbers = {stretch: number for number, stretch in enumerate(runs(size, k))}
    holding: list[list[int]] = [[] for _ in range(size * size)]
    flanked: list[list[int]] = [[] for _ in range(size * size)]
    for stretch, number in numbers.items():
        for cell in stretch:
            holding[cell].append(number)
    for longer in runs(size, k + 1):
        flanked[longer[0]].append(numbers[longer[1:]])
        flanked[longer[-1]].append(numbers[longer[:-1]])
    return holding, flanked


class LongLineSearch:
    """One position's search. Sides are 0 for X and 1 for O."""

    def __init__(self, state: State, limits: Limits) -> None:
        self._deadline = time.monotonic() + limits.seconds if limits.seconds else float("inf")
        self._limits, self._nodes, self._may_stop = limits, 0, False
        self._k, self._exact, self._mover = state.k, state.exact, int(state.mover == "O")
        self._lines: dict[int, tuple[int, ...]] = {}  # the best from each ply on
        self._stretches = runs(state.size, state.k)
        self._holding, self._flanked = _geometry(state.size, state.k)
        self._free = set(range(len(state.cells)))
        self._stones = [[0] * len(self._stretches) for _ in range(2)]
        self._spoilers = [[0] * len(self._stretches) for _ in range(2)]
        self._nearly_full: list[set[int]] = [set(), set()]
        self._totals = [len(self._stretches)] * 2
        self._appeal = [2 * len(stretches) for stretches in self._holding]
        for cell, holder in enumerate(state.cells):
            if holder != ".":
                self._change(int(holder == "O"), cell, 1)

    def think(self, banned: Sequence[int] = ()) -> Thought | None:
        me = self._mover
        if wins := self._wins(me):
            return None if wins[0] in banned else Thought(wins[0], WIN - 1)
        if dangers := self._wins(1 - me):
            only = len(dangers) == 1
            return None if dangers[0] in banned else Thought(dangers[0], 0 if only else 2 - WIN, forced=only)
        cells, best = [cell for cell in self._ranked() if cell not in banned], None
        for depth in range(1, min(self._limits.depth, len(self._free)) + 1 if cells else 0):
            try:
                score, cell = self._best_of(cells, me, -WIN, WIN, depth, 0)
            except _Spent:
                break
            best, self._may_stop = Thought(cell, score, depth, self._nodes, sequel=self._lines[0][1:]), True
            cells.sort(key=lambda other: other != cell)
            if abs(score) >= PROVEN:
                break
        return best

    def _search(self, me: int, alpha: int, beta: int, depth: int, ply: int) -> int:
        self._nodes, self._lines[ply] = self._nodes + NODE_COST, ()
        if self._may_stop and (0 < self._limits.nodes < self._nodes or time.monotonic() > self._deadline):
            raise _Spent
        if self._nearly_full[me]:
            return WIN - ply - 1
        if dangers := self._wins(1 - me):
            if len(dangers) > 1:
                return ply + 2 - WIN
            return self._best_of(dangers, me, alpha, beta, depth + 1, ply)[0]
        if depth <= 0 or not self._free:
            mine, theirs = self._totals[me], self._totals[1 - me]
            return MOST_ESTIMATE * (mine - theirs) // (mine + theirs + 1)
        return self._best_of(self._ranked(), me, alpha, beta, depth, ply)[0]

    def _best_of(
        self, cells: list[int], me: int, alpha: int, beta: int, depth: int, ply: int
    ) -> tuple[int, int]:
        best = -WIN, cells[0]
        for tried, cell in enumerate(cells):
            # Nothing is left out while all moves so far lose, so that a proven score is a proof.
            if best[0] >= beta or (tried >= BREADTH and best[0] > -PROVEN):
                break
            self._change(me, cell, 1)
            score = -self._search(1 - me, -beta, -max(alpha, best[0]), depth - 1, ply + 1)
            self._change(me, cell, -1)
            if score > best[0]:
                best, self._lines[ply] = (score, cell), (cell, *self._lines[ply + 1])
        return best

    def _ranked(self) -> list[int]:
        return sorted(sorted(self._free), key=self._appeal.__getitem__, reverse=True)

    def _wins(self, side: int) -> list[int]:
        stretches = (self._stretches[stretch] for stretch in self._nearly_full[side])
        return sorted({cell for cells in stretches for cell in cells if cell in self._free})

    def _change(self, side: int, cell: int, stones: int) -> None:
        """Places a stone with 1, and lifts it with -1."""
        self._free ^= {cell}
        for stretch in self._holding[cell]:
            self._count(side, stretch, stones, 0)
            self._count(1 - side, stretch, 0, stones)
        if self._exact:
            for stretch in self._flanked[cell]:
                self._count(side, stretch, 0, stones)

    def _count(self, side: int, stretch: int, stones: int, spoilers: int) -> None:
        own, spoiled = self._stones[side], self._spoilers[side]
        before = 0 if spoiled[stretch] else 4 ** own[stretch]
        own[stretch] += stones
        spoiled[stretch] += spoilers
        gain = (0 if spoiled[stretch] else 4 ** own[stretch]) - before
        if gain:
            self._totals[side] += gain
            for cell in self._stretches[stretch]:
                self._appeal[cell] += gain
            if own[stretch] == self._k - 1 and not spoiled[stretch]:
                self._nearly_full[side].add(stretch)
            else:
                self._nearly_full[side].discard(stretch)

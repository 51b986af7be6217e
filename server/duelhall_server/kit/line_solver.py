"""An exact solver for games of k in a row, where a longer line wins too.

All that matters of a position is what each side still needs: for each line that it could complete in the
moves that it has left, the empty cells, as bits. A stone on any other cell is as good as a pass, and one
more stone never harms its owner.
"""

from abc import abstractmethod
from collections import defaultdict
from functools import cache

from duelhall_server.kit.cells import index_name
from duelhall_server.kit.game import S
from duelhall_server.kit.lines import runs
from duelhall_server.kit.puzzles import Defence, Solver, Turn
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

Needs = frozenset[int]


@cache
def windows(size: int, k: int) -> tuple[int, ...]:
    """Every k cells in line, as bits."""
    return tuple(sum(1 << cell for cell in run) for run in runs(size, k))


def bits_of(cells: str, holder: str) -> int:
    return sum(1 << index for index, held in enumerate(cells) if held == holder)


def each_bit(bits: int) -> list[int]:
    found = []
    while bits:
        found.append(bits & -bits)
        bits &= bits - 1
    return found


class LinePosition:
    """A board with `mover` to place a stone."""

    def __init__(self, cells: str, size: int, k: int, mover: Side) -> None:
        self._size, self._k = size, k
        self._mine, self._theirs, self._empty = (
            bits_of(cells, holder) for holder in (mover, other(mover), ".")
        )
        self._known: dict[tuple[Needs, Needs, int], int] = {}

    def attack(self, moves: int) -> Turn | None:
        cell = self._attack(self._needs(True, moves), self._needs(False, moves - 1), moves)
        return (self._name(cell),) if cell else None

    def winning_cells(self, moves: int) -> list[str]:
        mine, theirs = self._needs(True, moves), self._needs(False, moves - 1)
        return [
            self._name(cell)
            for cell in each_bit(self._empty)
            if cell in mine
            or not self._defend(taking(mine, cell, moves - 1), without(theirs, cell), moves - 1)
        ]

    def defend(self, moves: int) -> Defence:
        """Where nothing holds, the stone that holds longest."""
        for within in range(moves, 0, -1):
            cell = self._defend(self._needs(False, within), self._needs(True, within), within)
            if cell:
                return Defence((self._name(self._natural() if cell < 0 else cell),), within == moves)
        return Defence((self._name(self._natural()),), moves == 0)

    def must_block(self) -> bool:
        return bool(self._needs(False, 1))

    def _natural(self) -> int:
        """A stone that wins, or else blocks, or else lies on the fullest lines."""
        for needs in (
            self._needs(True, 1),
            self._needs(False, 1),
            self._needs(False, 3) | self._needs(True, 2),
        ):
            if needs:
                return by_weight(needs)[0]
        return self._empty & -self._empty

    def _name(self, cell: int) -> str:
        return index_name(cell.bit_length() - 1, self._size)

    def _needs(self, of_mover: bool, moves: int) -> Needs:
        own, opposing = (self._mine, self._theirs) if of_mover else (self._theirs, self._mine)
        free = (window & ~own for window in windows(self._size, self._k) if not window & opposing)
        return frozenset(need for need in free if need.bit_count() <= moves)

    def _attack(self, attacker: Needs, defender: Needs, moves: int) -> int:
        """A cell that wins within `moves`, or 0."""
        if wins := singles(attacker):
            return min(wins)
        blocks = singles(defender)
        if moves < 2 or len(blocks) > 1:
            return 0
        key = (attacker, defender, moves)
        if key not in self._known:
            self._known[key] = 0
            for cell in blocks or _promising(attacker, defender, moves):
                if not self._defend(taking(attacker, cell, moves - 1), without(defender, cell), moves - 1):
                    self._known[key] = cell
                    break
        return self._known[key]

    def _defend(self, attacker: Needs, defender: Needs, moves: int) -> int:
        """A cell after which the attacker cannot win within `moves`: -1 if any will do, 0 if none."""
        if wins := singles(defender):
            return min(wins)
        cells = singles(attacker)
        if len(cells) > 1:
            return 0
        if not cells:
            threat = self._attack(attacker, taking(defender, 0, moves - 1), moves)
            if not threat:
                return -1
            cells = [threat, *by_weight(attacker | defender)]
        for cell in cells:
            if not self._attack(without(attacker, cell), taking(defender, cell, moves - 1), moves):
                return cell
        return 0


def singles(needs: Needs) -> list[int]:
    return [need for need in needs if not need & need - 1]


def taking(needs: Needs, cell: int, moves: int) -> Needs:
    """After a stone of one's own, with `moves` left."""
    others = ~cell
    return frozenset([left for need in needs if (left := need & others).bit_count() <= moves])


def without(needs: Needs, cell: int) -> Needs:
    return frozenset([need for need in needs if not need & cell])


def by_weight(needs: Needs) -> list[int]:
    weights: dict[int, float] = defaultdict(float)
    for need in needs:
        for cell in each_bit(need):
            weights[cell] += 0.25 ** need.bit_count()
    return sorted(weights, key=lambda cell: (-weights[cell], cell))


def _promising(attacker: Needs, defender: Needs, moves: int) -> list[int]:
    """By Erdős and Selfridge, a defender to move can block every need if their 2^-size sum to less than 1."""
    kept, gains = 0.0, defaultdict[int, float](float)
    for need in attacker:
        weight = 0.5 ** need.bit_count()
        if need.bit_count() < moves:
            kept += weight
        else:
            weight *= 2  # it would be out of reach after any other stone
        for cell in each_bit(need):
            gains[cell] += weight
    if kept + max(gains.values(), default=0) < 1:
        return []
    return [cell for cell in by_weight(attacker | defender) if kept + gains[cell] >= 1]


class LineSolver(Solver[S]):
    @abstractmethod
    def position(self, state: S) -> LinePosition: ...

    def attack(self, state: S, turns: int) -> Turn | None:
        return self.position(state).attack(turns)

    def defend(self, state: S, turns: int) -> Defence:
        return self.position(state).defend(turns)

    def solutions(self, state: S, turns: int) -> list[str]:
        """None of a win that is too plain to ship: in one, or by a forced block."""
        position = self.position(state)
        return [] if turns == 1 or position.must_block() else position.winning_cells(turns)

"""An exact solver for Renju. As in `kit.line_solver`, a need is the empty cells of a line, as bits.

But here a stone on no such line can make or unmake a forbidden point, so the defender tries every cell.
"""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from duelhall_server.games.gomoku.rules import State, foul, is_stuck, open_cells, placed, winning_line
from duelhall_server.kit.cells import empty_cells
from duelhall_server.kit.line_solver import LinePosition, Needs, by_weight, singles, taking, without
from duelhall_server.kit.puzzles import Defence, Turn
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

WIDEST = 3  # with more moves left, an attack that does not begin with a four is not looked for
PASS = -1


def _index(cell: int) -> int:
    return cell.bit_length() - 1


def _fives(state: State, needs: Needs, stone: Side) -> list[int]:
    """For X, a line that would be part of six is no five."""
    return [cell for cell in singles(needs) if winning_line(state, _index(cell), stone)]


def _allowed(state: State, cells: Iterable[int]) -> Iterable[int]:
    return (cell for cell in dict.fromkeys(cells) if not foul(state, _index(cell)))


class RenjuPosition(LinePosition):
    def __init__(self, state: State) -> None:
        super().__init__(state.cells, state.size, state.k, state.mover)
        self._state = state
        self._last_win: dict[int, int] = {}  # by the moves left: it is likely to beat the next defence too

    def attack(self, moves: int) -> Turn | None:
        cell = self._winning(self._state, self._needs(True, moves), self._needs(False, moves - 1), moves)
        return (self._name(cell),) if cell else None

    def winning_cells(self, moves: int) -> list[str]:
        """Among those on a line that could be completed in time."""
        mine, theirs = self._needs(True, moves), self._needs(False, moves - 1)
        cells = _allowed(self._state, sorted(by_weight(mine)))
        return [self._name(cell) for cell in cells if self._wins(self._state, cell, mine, theirs, moves)]

    def defend(self, moves: int) -> Defence:
        """Where nothing holds, the stone that holds longest."""
        for within in range(moves, 0, -1):
            attacker, defender = self._needs(False, within), self._needs(True, within)
            if cell := self._holding(self._state, attacker, defender, within, may_pass=False):
                return Defence((self._name(cell),), within == moves)
        natural = chain(_allowed(self._state, [self._natural()]), (1 << at for at in open_cells(self._state)))
        return Defence((self._name(next(natural)),), moves == 0)

    def must_block(self) -> bool:
        return bool(_fives(self._state, self._needs(False, 1), other(self._state.mover)))

    def _needs(self, of_mover: bool, moves: int) -> Needs:
        return super()._needs(of_mover, moves) - {0}  # six X's can be set up, and have not won

    def _winning(self, state: State, attacker: Needs, defender: Needs, moves: int) -> int:
        """A cell that wins within `moves`, or 0."""
        if fives := _fives(state, attacker, state.mover):
            return min(fives)
        cells = _fives(state, defender, other(state.mover))
        if moves < 2 or len(cells) > 1:
            return 0
        if not cells:
            fours = frozenset(need for need in attacker if need.bit_count() == 2)
            cells = by_weight(attacker if moves == WIDEST else fours)
            cells.sort(key=lambda cell: cell != self._last_win.get(moves))
            cells += _empty(state) if moves == WIDEST and fours else ()  # it may free a four that is there
        for cell in _allowed(state, cells):
            if self._wins(state, cell, attacker, defender, moves):
                self._last_win[moves] = cell
                return cell
        return 0

    def _wins(self, state: State, cell: int, attacker: Needs, defender: Needs, moves: int) -> bool:
        after = placed(state, _index(cell))
        return not self._holding(after, taking(attacker, cell, moves - 1), without(defender, cell), moves - 1)

    def _holding(
        self, state: State, attacker: Needs, defender: Needs, moves: int, may_pass: bool = True
    ) -> int:
        """A cell, or PASS, after which the attacker cannot win within `moves`. Or 0."""
        if fives := _fives(state, defender, state.mover):
            return min(fives)
        cells = _fives(state, attacker, other(state.mover))
        if len(cells) > 1:
            return 0
        if not cells:
            passed = replace(state, mover=other(state.mover))
            threat = self._winning(passed, attacker, taking(defender, 0, moves - 1), moves)
            if may_pass and not threat:
                return PASS
            cells = [*filter(None, [threat]), *by_weight(attacker | defender), *_empty(state)]
        for cell in _allowed(state, cells):
            after = placed(state, _index(cell))
            if not self._winning(after, without(attacker, cell), taking(defender, cell, moves - 1), moves):
                return cell
        return PASS if is_stuck(state) else 0  # which is a draw


def _empty(state: State) -> list[int]:
    return [1 << index for index in empty_cells(state.cells)]

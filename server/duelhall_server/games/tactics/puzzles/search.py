"""Exact answers at two actions a turn: can the mover win this turn, and can it stop a win in the next?

Sets of cells are bits. The side that threatens is given no card beyond those that it holds now.
"""

from collections.abc import Iterator
from typing import NamedTuple

from duelhall_server.games.tactics.actions import Action
from duelhall_server.games.tactics.grid import AREA, LINE, NEIGHBOURS, SIZE, WALL
from duelhall_server.games.tactics.numbers import Power
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.line_solver import bits_of, each_bit, windows
from duelhall_server.kit.sides import other

WINDOWS = windows(SIZE, LINE)
EVERYWHERE = (1 << AREA) - 1
_AROUND = {1 << cell: sum(1 << beside for beside in NEIGHBOURS[cell]) for cell in range(AREA)}
_THROUGH = {cell: [window for window in WINDOWS if window & cell] for cell in _AROUND}


class Board(NamedTuple):
    """As the side to move sees it."""

    mine: int
    theirs: int
    walls: int
    shielded: int

    @property
    def empty(self) -> int:
        return EVERYWHERE & ~(self.mine | self.theirs | self.walls)


class Plan(NamedTuple):
    actions: tuple[Action, ...]
    zone: int  # nothing that happens outside these cells can spoil it


def board_of(state: State) -> Board:
    mine, theirs, walls = (bits_of(state.cells, holder) for holder in (state.mover, other(state.mover), WALL))
    shielded = sum(1 << timer.cell for timer in state.timers if timer.kind == "shield")
    return Board(mine, theirs, walls, shielded)


def _index(cell: int) -> int:
    return cell.bit_length() - 1


def _has_line(stones: int, cell: int) -> bool:
    return any(not window & ~stones for window in _THROUGH[cell])


def winning_plan(board: Board, powers: list[Power]) -> Plan | None:
    """For a whole turn. The free stone fills one gap, and one card may make or fill another."""
    empty, plan = board.empty, None
    for window in WINDOWS:
        gaps = window & ~board.mine
        if gaps.bit_count() > 2 or gaps & board.walls:
            continue
        if gaps.bit_count() == 1 and gaps & empty:
            return Plan((Action("place", _index(gaps)),), window)
        if plan is None and gaps.bit_count() == 1:
            plan = _clear_and_place(board, powers, window, gaps)
        elif plan is None and "push" in powers and not gaps & board.theirs:
            plan = _push_and_place(board, window, gaps)
    return plan


def _clear_and_place(board: Board, powers: list[Power], window: int, blocker: int) -> Plan | None:
    if blocker & board.shielded:
        return None
    place = Action("place", _index(blocker))
    if "remove" in powers:
        return Plan((Action("remove", place.cell), place), window)
    for to in each_bit(_AROUND[blocker] & board.empty) if "push" in powers else ():
        if not _has_line(board.theirs ^ blocker | to, to):
            zone = window | to
            for through in _THROUGH[to]:  # where two more stones would make this push complete their line
                zone |= through if (through & board.theirs).bit_count() >= 2 else 0
            return Plan((Action("push", place.cell, _index(to)), place), zone)
    return None


def _push_and_place(board: Board, window: int, gaps: int) -> Plan | None:
    for gap in each_bit(gaps):
        if sources := _AROUND[gap] & board.mine & ~window & ~board.shielded:
            source = sources & -sources
            actions = Action("push", _index(source), _index(gap)), Action("place", _index(gaps ^ gap))
            return Plan(actions, window | source)
    return None


def affordable(state: State, hand: tuple[Power, ...], energy: int) -> list[Power]:
    return [power for power in dict.fromkeys(hand) if state.numbers.cost(power) <= energy]


def own_win(state: State) -> Plan | None:
    """At the start of the mover's turn."""
    kit = state.kits[state.mover]
    return winning_plan(board_of(state), affordable(state, kit.hand, kit.energy))


def defence(state: State) -> tuple[tuple[Action, ...], bool]:
    """At the start of the mover's turn: actions that leave the opponent no win in its next, and True.

    Otherwise the most testing ones, and False. Where nothing is threatened, no action is needed.
    """
    if win := own_win(state):
        return win.actions, True
    numbers, kit, rival = state.numbers, state.kits[state.mover], state.kits[other(state.mover)]
    their_powers = affordable(state, rival.hand, rival.energy + numbers.income(state.turn + 1))
    lasting = ~sum(1 << t.cell for t in state.timers if t.owner != state.mover and t.left == 1)

    def threat(board: Board) -> Plan | None:
        turned = Board(board.theirs, board.mine, board.walls & lasting, board.shielded & lasting)
        return winning_plan(turned, their_powers)

    board = board_of(state)
    if (plan := threat(board)) is None:
        return (), True
    hand: tuple[Power, ...] = kit.hand if kit.cooldown else (*kit.hand, "shield")
    powers = affordable(state, hand, kit.energy)
    best: tuple[tuple[int, ...], tuple[Action, ...]] = ((), ())
    for first, after in _actions(board, _first_zone(state, powers, plan.zone), True, powers):
        if (still := threat(after)) is None:
            return (first,), True
        best = max(best, ((len(still.actions), still != plan, 0), (first,)), key=lambda entry: entry[0])
        left, energy = list(hand), kit.energy
        if first.kind != "place" and first.kind != "end":
            left.remove(first.kind)
            energy -= numbers.cost(first.kind)
        then = affordable(state, tuple(left), energy)
        for second, last in _actions(after, still.zone, first.kind != "place", then):
            if (yet := threat(last)) is None:
                return (first, second), True
            rank = (len(yet.actions), (still != plan) + (yet not in (plan, still)), -1)
            best = max(best, (rank, (first, second)), key=lambda entry: entry[0])
    return best[1], False


def _first_zone(state: State, powers: list[Power], zone: int) -> int:
    """One of two actions must touch the plan's zone, and can come first unless the other prepares a push."""
    if "push" not in powers:
        return zone
    if state.kits[state.mover].energy >= 2 * state.numbers.cost("push"):
        return EVERYWHERE  # a stone far off may be taken, so that the push completes no line of theirs
    for cell in each_bit(zone):
        zone |= _AROUND[cell]
    return zone


def _actions(board: Board, zone: int, may_place: bool, powers: list[Power]) -> Iterator[tuple[Action, Board]]:
    """Those that touch the zone and complete no line: a win is found before, or else Double forbids it."""
    mine, theirs, walls, shielded = board
    empty = board.empty
    for cell in each_bit(zone & empty):
        if not _has_line(mine | cell, cell):
            if may_place:
                yield Action("place", _index(cell)), Board(mine | cell, theirs, walls, shielded)
            if "double" in powers:
                yield Action("double", _index(cell)), Board(mine | cell, theirs, walls, shielded)
        if "wall" in powers:
            yield Action("wall", _index(cell)), Board(mine, theirs, walls | cell, shielded)
    for cell in each_bit(zone & theirs & ~shielded) if "remove" in powers else ():
        yield Action("remove", _index(cell)), Board(mine, theirs ^ cell, walls, shielded)
    for cell in each_bit(zone & mine & ~shielded) if "shield" in powers else ():
        yield Action("shield", _index(cell)), Board(mine, theirs, walls, shielded | cell)
    for cell in each_bit((mine | theirs) & ~shielded) if "push" in powers else ():
        for to in each_bit(_AROUND[cell] & empty & (EVERYWHERE if cell & zone else zone)):
            stones = (mine if cell & mine else theirs) ^ cell | to
            if not _has_line(stones, to):
                sides = (stones, theirs) if cell & mine else (mine, stones)
                yield Action("push", _index(cell), _index(to)), Board(*sides, walls, shielded)

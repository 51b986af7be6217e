"""A second proof of a puzzle, from the plain rules alone.

The defender tries every empty cell. The attacker tries only likely ones, so a win that is found is real.
"""

from collections.abc import Iterable

from duelhall_server.games.gomoku.rules import State, foul, open_cells, placed, winning_line
from duelhall_server.kit.cells import empty_cells
from duelhall_server.kit.lines import axes
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side


def forces_win(state: State, turns: int) -> bool:
    """With the defender to move, and `turns` left to the attacker."""
    attacker, empty = other(state.mover), empty_cells(state.cells)
    threats, counters = _wins(state, empty, attacker), _wins(state, empty, state.mover)
    return _beats_all_defences(state, turns, threats, counters, [])


def _beats_all_defences(
    state: State, turns: int, threats: set[int], counters: set[int], good: list[int]
) -> bool:
    """`threats` and `counters` are where the attacker and the defender would win with one stone."""
    if counters or not turns:
        return False
    if threats and foul(state, min(threats)):
        return bool(open_cells(state))
    # Any stone that is not on a threat leaves it standing. Near the last stone, a defence is found soonest.
    near = _in_line(state, state.last)
    cells = sorted(threats)[:1] or sorted(open_cells(state), key=lambda cell: cell not in near)
    likely: list[int] = [] if threats or turns == 1 else _likely(state, other(state.mover), turns)
    for cell in cells:
        after = placed(state, cell)
        if threats - {cell}:
            continue
        if turns == 1:
            return False
        fours = _wins(after, _in_line(after, cell), state.mover)
        tries = sorted(fours) or [*good, *(likely or _likely(after, after.mover, turns))]
        if not any(_attack_wins(after, move, turns, fours, good) for move in dict.fromkeys(tries)):
            return False
    return bool(cells)


def _attack_wins(state: State, cell: int, turns: int, counters: set[int], good: list[int]) -> bool:
    """`good` gathers the attacks that worked, the latest first."""
    if state.cells[cell] != "." or foul(state, cell):
        return False
    after = placed(state, cell)
    threats = _wins(after, _in_line(after, cell), state.mover)
    won = _beats_all_defences(after, turns - 1, threats, counters - {cell}, [])
    if won and len(threats) > 1:
        good[:] = [cell, *(earlier for earlier in good if earlier != cell)]
    elif won and cell not in good:
        good.append(cell)
    return won


def _wins(state: State, cells: Iterable[int], stone: Side) -> set[int]:
    return {cell for cell in cells if winning_line(state, cell, stone)}


def _rays(state: State, cell: int) -> list[list[int]]:
    """In each direction, the cells that could share a winning line with this one."""
    reach = state.k - 1
    return [[*back[:reach][::-1], cell, *forth[:reach]] for back, forth in axes(state.size, cell)]


def _in_line(state: State, cell: int | None) -> list[int]:
    return [] if cell is None else [at for ray in _rays(state, cell) for at in ray if state.cells[at] == "."]


def _likely(state: State, stone: Side, turns: int) -> list[int]:
    """The empty cells of lines that could be completed in `turns`, the fullest first."""
    promise: dict[int, int] = {}
    for cell, holder in enumerate(state.cells):
        for ray in _rays(state, cell) if holder == stone else ():
            for start in range(len(ray) - state.k + 1):
                line = ray[start : start + state.k]
                holders = [state.cells[at] for at in line]
                if other(stone) not in holders and holders.count(".") <= turns:
                    for at in line:
                        promise[at] = promise.get(at, 0) + 4 ** holders.count(stone)
    return sorted((at for at in promise if state.cells[at] == "."), key=lambda at: -promise[at])

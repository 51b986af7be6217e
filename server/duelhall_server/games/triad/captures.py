"""What a placed card takes."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.triad.cards import ACE
from duelhall_server.games.triad.state import CELLS, EMPTY, Move, State

Cause = Literal["same", "plus", "plain", "combo", "ouroboros"]

# For each cell, (direction, the cell that lies there), with directions numbered as a card's values are.
NEIGHBOURS = tuple(
    tuple(
        (direction, cell + 3 * down + right)
        for direction, (down, right) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1)))
        if 0 <= cell // 3 + down < 3 and 0 <= cell % 3 + right < 3
    )
    for cell in range(CELLS)
)


class Wave(Struct, frozen=True):
    """Cards that turn over together, or under Ouroboros score together."""

    cause: Cause
    cells: tuple[int, ...]


def opposite(direction: int) -> int:
    return direction ^ 2


def beats(attack: int, defence: int, rules: Collection[str], in_chain: bool = False) -> bool:
    if "reverse" in rules:
        attack, defence = defence, attack
    return attack > defence or (attack == 1 and defence == ACE and not in_chain and "fallen_ace" in rules)


def place(state: State, move: Move) -> tuple[State, list[Wave]]:
    """The board and the points after a legal move, and its waves in the order that they happen."""
    (number, cell), side = move, state.mover
    waves = _waves(state, number, cell)
    owners, points = list(state.owners), state.points[side]
    owners[cell] = side
    for wave in waves:
        points += len(wave.cells) * (wave.cause == "ouroboros")
        for taken in wave.cells:
            owners[taken] = side
    after = replace(
        state,
        board=(*state.board[:cell], number, *state.board[cell + 1 :]),
        owners="".join(owners),
        points=state.points.put(side, points),
        forced=None,
        last=cell,
    )
    return after, waves


def _contacts(state: State, number: int, cell: int) -> list[tuple[int, int, int]]:
    """For each card next to `cell`: its cell, the value that meets it, and its own facing value."""
    values = state.values(number)
    return [
        (beside, values[direction], state.values(state.board[beside])[opposite(direction)])
        for direction, beside in NEIGHBOURS[cell]
        if state.board[beside] != EMPTY
    ]


def _waves(state: State, number: int, cell: int) -> list[Wave]:
    # `state` is from before the placement, so the new card does not yet count for its type.
    rules, side, contacts = state.rules, state.mover, _contacts(state, number, cell)
    if not contacts:
        return []
    opposing = {at for at, owner in enumerate(state.owners) if owner not in (side, ".")}
    waves: list[Wave] = []

    def take(cause: Cause, cells: list[int]) -> list[int]:
        taken = sorted(opposing.intersection(cells))
        opposing.difference_update(taken)
        if taken:
            waves.append(Wave(cause, tuple(taken)))
        return taken

    chain: list[int] = []
    if "same" in rules:
        equal = [at for at, attack, defence in contacts if attack == defence]
        chain += take("same", equal if len(equal) > 1 else [])
    if "plus" in rules:
        sums = [attack + defence for _, attack, defence in contacts]
        chain += take("plus", [at for at, attack, defence in contacts if sums.count(attack + defence) > 1])
    beaten = [at for at, attack, defence in contacts if beats(attack, defence, rules)]
    take("plain", beaten)
    while chain:
        attacks = [contact for at in chain for contact in _contacts(state, state.board[at], at)]
        chain = take("combo", [at for at, attack, defence in attacks if beats(attack, defence, rules, True)])
    if "ouroboros" in rules and (own := sorted(at for at in beaten if state.owners[at] == side)):
        waves.append(Wave("ouroboros", tuple(own)))
    return waves

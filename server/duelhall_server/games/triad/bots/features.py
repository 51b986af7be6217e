"""What Pro's network reads: the position after a move, from the mover's side, as numbers alone.

The rules have already made the captures and changed the values, and under Reverse the values are mirrored.
So the network needs to know little about the rules in force.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.triad.captures import NEIGHBOURS, opposite, place
from duelhall_server.games.triad.cards import ACE, FACE_DOWN, HAND
from duelhall_server.games.triad.state import CELLS, EMPTY, Move, State
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

Floats = NDArray[np.float32]
Positions = NDArray[np.void]

POSITION = np.dtype(
    [
        ("owners", np.int8, (CELLS,)),  # 1 for the mover's, -1 for the opponent's
        ("board", np.int8, (CELLS, 4)),
        ("hands", np.int8, (2, HAND, 4)),  # 0 where a card is played or face down
        ("facts", np.int8, (5,)),
    ]
)
_CELL, _DIRECTION, _BESIDE = np.array(
    [(cell, direction, beside) for cell in range(CELLS) for direction, beside in NEIGHBOURS[cell]]
).T
_OPPOSITE = np.array([opposite(direction) for direction in _DIRECTION])


def positions_after(seen: State, moves: Sequence[Move]) -> Positions:
    return np.array([_position(place(seen, move)[0], seen.mover) for move in moves], POSITION)


def _position(state: State, side: Side) -> tuple[object, ...]:
    def values(number: int) -> Sequence[int]:
        if number == EMPTY or state.cards[number] == FACE_DOWN:
            return FACE_DOWN.values
        if "reverse" in state.rules:
            return [ACE + 1 - value for value in state.values(number)]
        return state.values(number)

    hands = [state.hand(side), state.hand(other(side))]
    return (
        [0 if owner == "." else 1 if owner == side else -1 for owner in state.owners],
        [values(number) for number in state.board],
        [[values(number) for number in hand + (EMPTY,) * (HAND - len(hand))] for hand in hands],
        (
            state.lead(side),
            sum(state.cards[number] == FACE_DOWN for number in hands[1]),
            "same" in state.rules,
            "plus" in state.rules,
            "order" in state.rules or "chaos" in state.rules,
        ),
    )


def features(positions: Positions) -> Floats:
    owners, hands = positions["owners"], positions["hands"]
    facing, owner = positions["board"][:, _CELL, _DIRECTION], owners[:, _CELL]
    exposed = owners[:, _BESIDE] == 0
    strongest = hands.max(axis=2)
    parts = [owners, owners == 0, positions["facts"] / 2]
    parts.append(np.count_nonzero(owners, axis=1)[:, None] == np.arange(1, CELLS + 1))
    for sign, enemy in ((1, 1), (-1, 0)):
        open_sides = exposed & (owner == sign)
        parts.append(open_sides * (ACE + 1 - facing) / 5)
        parts.append(open_sides & (strongest[:, enemy, _OPPOSITE] > facing))
    # Sorted, so that a card's slot does not matter. The lower of two adjacent sides is what holds a corner.
    corners = np.minimum(hands, np.roll(hands, 1, axis=3))
    parts += [np.sort(sides, axis=2).reshape(len(hands), -1) / 5 for sides in (hands, corners)]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def transformed(positions: Positions, symmetry: int) -> Positions:
    """The same positions under one of the square's eight symmetries."""
    cells, directions = np.rot90(np.arange(CELLS).reshape(3, 3), symmetry), np.roll(np.arange(4), -symmetry)
    if symmetry >= 4:
        cells, directions = np.fliplr(cells), directions[[0, 3, 2, 1]]
    changed = positions.copy()
    changed["owners"] = positions["owners"][:, cells.ravel()]
    changed["board"] = positions["board"][:, cells.ravel()][:, :, directions]
    changed["hands"] = positions["hands"][..., directions]
    return changed

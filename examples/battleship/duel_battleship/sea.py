"""The two seas, and where a ship can lie. A square is a number from 0, along the rows of its own sea."""

from functools import cache

from duelhall_kit import SIDES, Layout, Place, Side, cell_name, replace, side_by_side, squares

from .art import PIECES, WATER

SIZE = 10
SHIPS = (("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("destroyer", 2))
Ship = tuple[int, ...]
Fleet = tuple[Ship, ...]  # in the order of SHIPS. One that is not placed, or not known, has no squares

# By whose sea it is, each square's cell: O's columns count on from X's, as `side_by_side` has them.
CELLS: dict[Side, tuple[str, ...]] = {
    side: tuple(cell_name(at // SIZE + 1, at % SIZE + first) for at in range(SIZE * SIZE))
    for side, first in zip(SIDES, (1, SIZE + 1), strict=True)
}
SQUARES = {cell: at for cells in CELLS.values() for at, cell in enumerate(cells)}
_GRID = squares(SIZE, SIZE, WATER)
BOTH_SEAS = Layout(side_by_side({"Red": _GRID, "Blue": _GRID}), PIECES)


@cache
def sea_of(side: Side) -> Layout:
    def renamed(place: Place) -> Place:
        return replace(place, cell=CELLS[side][SQUARES[place.cell]]) if place.cell else place

    return Layout(tuple(map(renamed, _GRID)), PIECES)


@cache
def berths(length: int) -> tuple[Ship, ...]:
    across = [range(at, at + length) for at in range(SIZE * SIZE) if at % SIZE + length <= SIZE]
    down = [range(at, at + length * SIZE, SIZE) for at in range((SIZE - length + 1) * SIZE)]
    return tuple(map(tuple, across + down))


def free_berths(fleet: Fleet) -> list[Ship]:
    """For the first ship that is not placed."""
    taken = {at for ship in fleet for at in ship}
    return [berth for berth in berths(SHIPS[fleet.index(())][1]) if taken.isdisjoint(berth)]


def with_ship(fleet: Fleet, ship: Ship) -> Fleet:
    at = fleet.index(())
    return (*fleet[:at], ship, *fleet[at + 1 :])

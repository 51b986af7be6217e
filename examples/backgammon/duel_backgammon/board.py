"""Where the points, the bar, the trays and the dice lie. Each player has their home at the bottom right."""

from duelhall_kit import DICE, Layout, Place, Side, caption, other

from .art import CHECKERS, FELT, FRAME, POINTS, TRAY
from .moves import BAR, OFF

DICE_CELL = "3,1"
# By side, the cell of each of its own numbers.
CELLS: dict[Side, tuple[str, ...]] = {
    "X": ("2,1", *(f"1,{point}" for point in range(1, 25)), "2,2"),
    "O": ("2,3", *(f"1,{point}" for point in range(24, 0, -1)), "2,4"),
}


def _layout(side: Side) -> Layout:
    own, theirs = CELLS[side], CELLS[other(side)]
    places = [Place("", 6.5, 0, colour=FRAME, width=14.4, height=11.4)]
    places += [Place("", x, 0, colour=FELT, width=6, height=11) for x in (2.5, 9.5)]
    for point in range(1, 25):
        column, way = (12 - point, 1) if point <= 12 else (point - 13, -1)
        x, colour = column + (column > 5), POINTS[point % 2]
        places.append(Place(own[point], x, 3 * way, "up" if way > 0 else "down", colour, 1, 5, str(point)))
        places.append(caption(str(point), x, 6.05 * way))
    places += [
        Place(own[BAR], 6, -2, height=3, label="bar"),
        Place(theirs[BAR], 6, 2, height=3, label="their bar"),
        Place(own[OFF], 13, 3, colour=TRAY, height=5, label="off"),
        Place(theirs[OFF], 13, -3, colour=TRAY, height=5, label="their tray"),
        Place(DICE_CELL, 9.5, 0, width=4, label="dice"),
    ]
    return Layout(tuple(places), (*CHECKERS, *DICE))


LAYOUTS = {side: _layout(side) for side in CELLS}

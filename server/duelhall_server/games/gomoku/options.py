"""The options of `gomoku`."""

from dataclasses import replace

from duelhall_server.kit.options import Number, OneOf, Switch

LARGEST = 19  # at a table, where the board must fit a terminal
LARGEST_OFFLINE = 20  # Gomocup's

_SIZE = Number(
    "size",
    "The number of rows and of columns.",
    15,
    3,
    LARGEST,
    label="Board",
    presets={str(size): f"{size}×{size}" for size in (9, 13, 15, 19)},
)
_LINE = Number(
    "k",
    "How many stones in a row win.",
    5,
    3,
    LARGEST,
    label="Winning line",
    presets={str(k): f"{k} in a row" for k in (4, 5, 6)},
)
OPTIONS = (
    _SIZE,
    _LINE,
    Switch(
        "exact",
        "A line that is too long does not win.",
        False,
        label="Exact length only",
        applies=lambda options: options["k"] < options["size"],
    ),
    OneOf(
        "opening",
        "Swap2 takes away the first player's edge.",
        "free",
        {"free": "X starts anywhere.", "swap2": "One player sets up three stones, the other picks a side."},
        label="Opening",
        presets={"free": "Free", "swap2": "Swap2"},
    ),
)
OFFLINE_OPTIONS = (replace(_SIZE, high=LARGEST_OFFLINE), replace(_LINE, high=LARGEST_OFFLINE))

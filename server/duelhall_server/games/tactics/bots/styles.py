"""How each level thinks, and what all of them value."""

from typing import NamedTuple

from duelhall_server.kit.levels import Level

Widths = tuple[int, int, int, int, int, int]  # remove, push, place, double, wall, shield


class Style(NamedTuple):
    depth: int  # the most turns that it looks beyond its own
    plans: int  # how many of its own turns it compares
    noise: float  # the standard deviation of its misjudgement, on the scale from -1 to 1
    widths: Widths = (4, 6, 9, 4, 3, 2)  # the actions of each kind that its own plans are built from
    reply_widths: Widths = (2, 3, 5, 3, 2, 1)
    beam: int = 4  # the plans followed in each later turn
    wary: bool = True  # whether it reckons with the opponent's cards
    effort: float = 1.0  # the share of the budget that it may use


STYLES: dict[Level, Style] = {
    "amateur": Style(depth=0, plans=8, noise=0.1, widths=(2, 3, 6, 2, 2, 1), wary=False),
    "pro": Style(depth=0, plans=8, noise=0.02),
    "hacker": Style(depth=1, plans=8, noise=0.015),
    "legend": Style(depth=6, plans=16, noise=0.004, widths=(5, 9, 12, 5, 4, 3), beam=5, effort=0.25),
}


class Values(NamedTuple):
    """In points. A window is worth something to a side by the number of its stones there, 0 to 4."""

    open: tuple[int, int, int, int, int]
    blocked: tuple[int, int, int, int, int]  # with one opposing stone, which a card could clear
    energy: int  # the first unit
    thrift: float  # each further unit, as a share of the one before
    cards: tuple[int, int, int, int]  # keeping a remove, push, double or wall, rather than drawing anew
    caution: float  # how much more the windows of the side to move count
    walled: float  # what a wall leaves of a window's worth
    shielded: float  # what a shield on its blocker leaves
    scale: float = 2000  # a lead of this many points is half of the way to the most that points can give


# Fitted by self-play. With one action a turn a blocker cannot be cleared and replaced at once, so it holds.
_SINGLE = Values((0, 20, 65, 200, 800), (0, 1, 2, 10, 26), 750, 1.0, (0, 0, 0, 0), 1.12, 0.5, 0.4)
_COMBOS = Values((0, 9, 52, 200, 930), (0, 1, 4, 50, 230), 1250, 0.7, (400, 500, 50, 200), 2.0, 0.18, 0.4)
VALUES = {1: _SINGLE, 2: _COMBOS, 3: _COMBOS}  # by actions a turn

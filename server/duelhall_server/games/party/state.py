"""The state of a game of `party`."""

from math import isqrt
from typing import Literal

from msgspec import Struct

from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Side

Shape = Literal["rock", "paper", "scissors"]
Material = Literal["stone", "paper", "steel"]
SHAPES: tuple[Shape, ...] = ("rock", "paper", "scissors")
MATERIALS: tuple[Material, ...] = ("stone", "paper", "steel")
BEATS: dict[Shape, Shape] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}

CALM_FROM_TURN = 60  # no more events, so that the bombs run out and the board fills
MOST_HOLDS = 20  # for each side in one minigame


class Thing(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    """How an object of the minigame looks. `riddles.kind_of` tells what it is."""

    shape: Shape
    material: Material


class Hand(Struct, frozen=True, array_like=True, gc=False):
    """One side of the minigame. `pick` is its secret, and in version 1 so are `things`."""

    things: tuple[Thing, ...]
    held: Thing | None = None
    holds: int = 0
    final: bool = False
    pick: Thing | None = None
    riddle: bool = False  # its objects must be worked out; in version 1 each is what its shape says

    @property
    def may_hold(self) -> bool:
        return self.holds < MOST_HOLDS

    @property
    def is_sound(self) -> bool:
        return len(self.things) == 3 and {self.held, self.pick} <= {None, *self.things}

    def number(self, thing: Thing) -> int:
        return self.things.index(thing) + 1

    def action_on(self, number: int) -> str:
        """What choosing an object means: hold it, or make it final if it is held already."""
        holding = self.may_hold and self.things[number - 1] != self.held
        return f"{'hold' if holding else 'pick'} {number}"


class State(Struct, frozen=True, array_like=True, gc=False):
    event_rate: float
    pick_seconds: int
    cells: str = "." * 9  # along the rows
    mover: Side = "X"  # at the straws, who picks; in a minigame, who moves after it
    turn: int = 1
    last: int | None = None
    bombs: BySide[int] = BySide(0, 0)
    straws: bool = False
    hands: BySide[Hand] | None = None
    version: int = 1  # of the rules

    @property
    def size(self) -> int:
        return isqrt(len(self.cells))

    def bombs_with(self, side: Side, more: int) -> BySide[int]:
        return self.bombs.put(side, self.bombs[side] + more)

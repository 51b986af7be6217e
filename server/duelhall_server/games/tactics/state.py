"""A position of `tactics`."""

from typing import Literal

from msgspec import Struct

from duelhall_server.games.tactics.grid import AREA, EMPTY
from duelhall_server.games.tactics.numbers import Card, Numbers
from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Side


class Kit(Struct, frozen=True, array_like=True, gc=False):
    """What a side has off the board. The deck has no order: chance picks each card as it is drawn."""

    energy: int
    deck: tuple[Card, ...]
    hand: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    cooldown: int = 0
    face_down: int = 0  # in the opponent's view alone: this many cards of `deck` are in the hand


class Timer(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    """A wall or a shield. It counts down as each of its owner's turns starts."""

    kind: Literal["wall", "shield"]
    cell: int
    owner: Side
    left: int


class State(Struct, frozen=True, array_like=True, gc=False):
    numbers: Numbers
    kits: BySide[Kit]
    cells: str = EMPTY * AREA
    timers: tuple[Timer, ...] = ()
    mover: Side = "X"
    turn: int = 1
    acted: int = 0  # actions so far in this turn
    placed: bool = False
    doubled: bool = False
    last: tuple[int, ...] = ()  # the cells changed in the latest turn that had an action
    line: tuple[int, ...] = ()
    out_of_turns: bool = False

    def timer_at(self, cell: int) -> Timer | None:
        for timer in self.timers:
            if timer.cell == cell:
                return timer
        return None

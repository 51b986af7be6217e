"""The two sides, and a value for each."""

from typing import Generic, TypeVar

from msgspec import Struct

from duelhall_shared.scene import Side

T = TypeVar("T")
SIDES: tuple[Side, Side] = ("X", "O")


def other(side: Side) -> Side:
    return "O" if side == "X" else "X"


class BySide(Struct, Generic[T], frozen=True, array_like=True, gc=False):
    x: T
    o: T

    def __getitem__(self, side: Side) -> T:
        return self.x if side == "X" else self.o

    def put(self, side: Side, value: T) -> "BySide[T]":
        return BySide(value, self.o) if side == "X" else BySide(self.x, value)

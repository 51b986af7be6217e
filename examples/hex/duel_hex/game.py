"""Hex: hexagons with coloured borders, an option for the size, and the swap rule."""

from functools import cache
from math import sqrt

from duelhall_kit import (
    SIDES,
    BySide,
    Chance,
    Game,
    Layout,
    Number,
    Preview,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Struct,
    Switch,
    cell_name,
    hexagons,
    other,
    place_pieces,
)

from .art import BLUE, BOARD, RED, STONES
from .cells import WIDTH, beside, bit, borders, each, group, whole
from .paths import FAR, routes

SWAP, LARGEST = "swap", WIDTH - 1
BITS = {cell_name(row + 1, at + 1): bit(row, at) for row in range(LARGEST) for at in range(LARGEST)}
NAMES = {one: name for name, one in BITS.items()}


class State(Struct, frozen=True):
    size: int
    swap_rule: bool
    stones: BySide[int] = BySide(0, 0)
    mover: Side = "X"
    last: int = 0
    chain: int = 0  # the stones that won

    @property
    def empty(self) -> int:
        return whole(self.size) ^ self.stones.x ^ self.stones.o

    @property
    def may_swap(self) -> bool:
        return self.swap_rule and self.mover == "O" and not self.stones.o


def names_of(cells: int) -> tuple[str, ...]:
    return tuple([NAMES[cell] for cell in each(cells)])


@cache
def layout(size: int) -> Layout:
    return Layout(hexagons(size, size, BOARD, (RED, BLUE)), STONES)


class Hex(Game[State]):
    """Take turns to place a stone on any empty cell. Red wins by joining the top and bottom borders with a
    chain of stones, and Blue by joining the left and right. There are no draws. By the swap rule, Blue may
    answer the first stone by taking it: it turns blue, and is mirrored to suit Blue's borders."""

    name = "hex"
    blurb = "Join your two borders with a chain of stones."
    sides = BySide("Red", "Blue")
    options = (
        Number("size", "How many cells there are along a border.", 11, 5, LARGEST),
        Switch("swap", "Blue may take Red's first stone, so that a strong one gains nothing.", True),
    )

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(State(setup.options["size"], setup.options["swap"]))

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return names_of(state.empty) + (SWAP,) * state.may_swap

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        if action == SWAP:
            row, column = divmod(state.stones.x.bit_length() - 1, WIDTH)
            stones = BySide(0, stone := bit(column, row))
        else:
            stones = state.stones.put(side, state.stones[side] | (stone := BITS[action]))
        chain = group(stones[side], stone)
        wins = all(chain & border for border in borders(state.size, side))
        return Step(State(state.size, state.swap_rule, stones, other(side), stone, chain if wins else 0))

    def result(self, state: State) -> Result | None:
        return Result(other(state.mover), "joining the borders") if state.chain else None

    def evaluate(self, state: State) -> float:
        """A short route, and many cells that lie on one."""

        def cost(side: Side) -> float:
            length, cells = routes(state.stones[side], state.empty, state.size, side, 1)
            return min(length, 2 * state.size) - sqrt(cells[0].bit_count()) / 8

        return cost("O") - cost("X")

    def candidates(self, seen: State, side: Side) -> tuple[str, ...]:
        """The cells that matter most to both sides' routes."""
        if seen.swap_rule and not seen.last:  # a stone that is not worth taking
            return names_of(sum(borders(seen.size, "O")) & ~sum(borders(seen.size, "X")))
        urgency, middle = dict.fromkeys(each(seen.empty), 0.0), (seen.size - 1) / 2
        for one in SIDES:
            length, by_length = routes(seen.stones[one], seen.empty, seen.size, one, 3)
            for detour, cells in enumerate(by_length if length < FAR else ()):
                for cell in each(cells):
                    urgency[cell] += 3 - detour + (9 if length + detour == 0 else 0)
        for cell in urgency:
            row, column = divmod(cell.bit_length() - 1, WIDTH)
            off_centre = abs(row - middle) + abs(column - middle)
            urgency[cell] += bool(cell & beside(seen.last)) / 2 - off_centre / 20
        best = sorted(urgency, key=urgency.__getitem__, reverse=True)[:12]
        return (*(NAMES[cell] for cell in best), *(SWAP,) * seen.may_swap)

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        stacks = dict.fromkeys(names_of(seen.stones.x), "R") | dict.fromkeys(names_of(seen.stones.o), "B")
        or_swap = ", or swap" * seen.may_swap
        return Scene(
            place_pieces(layout(seen.size), stacks, last=names_of(seen.last), line=names_of(seen.chain)),
            prompt=f"Your cell (such as c3){or_swap}",
            tap_prompt=f"Tap an empty cell{or_swap}",
            info="Red joins top and bottom, Blue left and right",
            previews={"": Preview(mark="R" if seen.mover == "X" else "B")},
        )

    def describe(self, state: State, action: str) -> str:
        return "Swap: take Red's stone" if action == SWAP else action

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if action == SWAP:
            return "Only Blue's first move can be a swap" if seen.swap_rule else "The swap rule is off"
        return f"{action} is taken" if BITS.get(action, 0) & whole(seen.size) else ""


GAME = Hex()

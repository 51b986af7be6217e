"""Othello: cells for actions, a forced pass, and a score."""

from duel_othello.discs import ALL, CORNERS, EDGES, SIZE, beside, cells_in, flips, moves
from duelhall_kit import (
    Board,
    BySide,
    Chance,
    Game,
    Mark,
    Preview,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Struct,
    cell_name,
    other,
)

PASS = "pass"
NAMES = tuple(cell_name(cell // SIZE + 1, cell % SIZE + 1) for cell in range(SIZE * SIZE))
DISCS = {name: 1 << cell for cell, name in enumerate(NAMES)}
_X, _O = DISCS["4,5"] | DISCS["5,4"], DISCS["4,4"] | DISCS["5,5"]


class State(Struct, frozen=True):
    discs: BySide[int] = BySide(_X, _O)
    mover: Side = "X"
    open_cells: int = moves(_X, _O)  # where the mover may play
    last: tuple[str, ...] = ()


def names_of(discs: int) -> tuple[str, ...]:
    return tuple([NAMES[cell] for cell in cells_in(discs)])


def score(state: State) -> BySide[int]:
    return BySide(state.discs.x.bit_count(), state.discs.o.bit_count())


class Othello(Game[State]):
    """Place a disc so that a straight line of your opponent's lies between it and one of yours: all such
    lines become yours. If you cannot, you pass. When neither can play, the side with more discs wins."""

    name = "othello"
    blurb = "Outflank a line of discs, and it turns."
    most_actions = 120

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(State())

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return names_of(state.open_cells) or (PASS,)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        own, theirs, last = state.discs[side], state.discs[other(side)], state.last
        if action != PASS:
            flipped = flips(own, theirs, DISCS[action])
            own, theirs, last = own | flipped | DISCS[action], theirs ^ flipped, (action,)
        discs = BySide(own, theirs) if side == "X" else BySide(theirs, own)
        return Step(State(discs, other(side), moves(theirs, own), last))

    def result(self, state: State) -> Result | None:
        if state.open_cells or moves(state.discs[other(state.mover)], state.discs[state.mover]):
            return None
        x, o = score(state).x, score(state).o
        return Result(None if x == o else "X" if x > o else "O", f"{max(x, o)} discs to {min(x, o)}")

    def evaluate(self, state: State) -> float:
        """Corners, room to move and few discs beside an empty cell. The count matters only at the end."""
        x, o = state.discs.x, state.discs.o
        empty = ALL ^ x ^ o
        risky, exposed = beside(empty & CORNERS), beside(empty)
        held = beside(CORNERS & ~empty) & EDGES

        def worth(own: int, theirs: int) -> int:
            return (
                40 * (own & CORNERS).bit_count()
                + 6 * (own & held).bit_count()
                - 6 * (own & risky).bit_count()
                - 12 * (own & risky & ~EDGES).bit_count()
                - 2 * (own & exposed).bit_count()
                + 4 * moves(own, theirs).bit_count()
                + 2 * (own.bit_count() if empty.bit_count() < 10 else 0)
            )

        return worth(x, o) - worth(o, x)

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        cells = "".join(
            "X" if seen.discs.x & one else "O" if seen.discs.o & one else "." for one in DISCS.values()
        )
        rows = tuple(cells[row * SIZE : (row + 1) * SIZE] for row in range(SIZE))
        own, theirs, points = seen.discs[seen.mover], seen.discs[other(seen.mover)], score(seen)
        offered = names_of(seen.open_cells) if viewer == seen.mover and not over else ()
        changed = {cell: names_of(DISCS[cell] | flips(own, theirs, DISCS[cell])) for cell in offered}
        return Scene(
            Board(rows, "stones", seen.last, marks=tuple(Mark(cell, ghost=seen.mover) for cell in offered)),
            prompt="Your move (row,column)" if offered else "You cannot play: type pass",
            tap_prompt="Tap a marked cell" if offered else "You cannot play: tap Pass",
            info=f"X {points.x}, O {points.o}",
            points=points,
            previews={cell: Preview(cells, seen.mover) for cell, cells in changed.items()},
        )

    def describe(self, state: State, action: str) -> str:
        return action.capitalize()

    def why_not(self, seen: State, side: Side, action: str) -> str:
        if action == PASS:
            return "You may pass only when you cannot play"
        if action not in DISCS:
            return ""
        return (
            f"{action} is taken"
            if DISCS[action] & (seen.discs.x | seen.discs.o)
            else f"{action} turns no disc"
        )


GAME = Othello()

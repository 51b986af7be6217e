"""Play without search, for the two lowest levels: what a person sees at a glance. Needs no compiler."""

from collections.abc import Iterable
from random import Random

from duelhall_server.games.gomoku.rules import State, foul, open_cells, winning_line
from duelhall_server.kit.lines import axes
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

BEGINNER_SEES_OWN_WIN = 0.85
BEGINNER_SEES_A_FOUR = 0.6
AMATEUR_OVERLOOKS_A_DIAGONAL = 0.3


def beginner_move(state: State, random: Random) -> int:
    """Stays beside the last move, thinks of its own lines alone, and does not always notice a four."""
    me = state.mover
    for stone, odds in ((me, BEGINNER_SEES_OWN_WIN), (other(me), BEGINNER_SEES_A_FOUR)):
        if random.random() < odds and (cells := winning_cells(state, stone)):
            return random.choice(cells)
    nearby = [] if state.last is None else cells_near(state, [state.last], 2)
    return max(
        nearby or candidates(state),
        key=lambda cell: promise(state, cell, me) * random.uniform(0.2, 1) + random.random(),
    )


def amateur_move(state: State, random: Random) -> int:
    """Never misses a win or a four. Weighs attack and defence one move deep, and can overlook a diagonal."""
    me = state.mover
    if cells := winning_cells(state, me) or winning_cells(state, other(me)):
        return random.choice(cells)
    watched = [0, 1, 2, 3]  # of `axes`
    if random.random() < AMATEUR_OVERLOOKS_A_DIAGONAL:
        del watched[random.choice((2, 3))]

    def appeal(cell: int) -> float:
        defence = promise(state, cell, other(me), watched)
        return (promise(state, cell, me) + 0.8 * defence) * random.uniform(0.85, 1)

    return max(candidates(state), key=appeal)


def winning_cells(state: State, stone: Side) -> list[int]:
    return [cell for cell in cells_near(state, taken_cells(state), 1) if winning_line(state, cell, stone)]


def candidates(state: State) -> list[int]:
    """The empty cells near a stone, or on an empty board those in the middle."""
    if stones := taken_cells(state):
        return cells_near(state, stones, 2) or list(open_cells(state))
    return cells_near(state, [state.size // 2 * (state.size + 1)], 1)


def cells_near(state: State, centres: list[int], reach: int) -> list[int]:
    """Those on which the next stone may go."""
    size = state.size
    near = {
        row * size + column
        for centre in centres
        for row in range(max(0, centre // size - reach), min(size, centre // size + reach + 1))
        for column in range(max(0, centre % size - reach), min(size, centre % size + reach + 1))
    }
    return sorted(cell for cell in near if state.cells[cell] == "." and not foul(state, cell))


def promise(state: State, cell: int, stone: Side, directions: Iterable[int] = range(4)) -> float:
    """Over the stretches of k cells through this one that `stone` can still fill, more for fuller ones."""
    total, k = 0.0, state.k
    for direction in directions:
        backwards, forwards = (_open_run(state, stone, half) for half in axes(state.size, cell)[direction])
        line = f"{backwards[::-1]}.{forwards}"
        total += sum(6 ** line.count(stone, start, start + k) for start in range(len(line) - k + 1))
    return total


def _open_run(state: State, stone: Side, ray: tuple[int, ...]) -> str:
    return "".join([state.cells[cell] for cell in ray[: state.k - 1]]).partition(other(stone))[0]


def taken_cells(state: State) -> list[int]:
    return [index for index, holder in enumerate(state.cells) if holder != "."]

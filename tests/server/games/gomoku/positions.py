"""Positions for the tests of gomoku, and rules written again in the plainest way."""

import re

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.rules import State
from duelhall_server.kit.actions import read_action
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from tests.server.games.refereed import apply

CHANCE = KeyedChance(b"")


def setup(**options):
    return Setup(parse_options(GAME.options, options), GAME.version)


def after(*actions, **options):
    state = GAME.start(setup(**options), CHANCE).state
    for action in actions:
        state = apply(GAME, state, state.mover, read_action(GAME, state, state.mover, action), CHANCE).state
    return state


def position(x, o, mover="X", size=15, k=5, exact=False):
    """From two lists of cells, like "8,8 8,9"."""
    cells, last = ["."] * size**2, None
    for stone, names in sorted((("X", x), ("O", o)), key=lambda pair: pair[0] != mover):
        for name in names.split():
            row, column = map(int, name.split(","))
            last = (row - 1) * size + column - 1
            cells[last] = stone
    return State("".join(cells), size, k, exact, mover, last=last)


def naive_winners(cells, size, k, exact):
    """Reads every whole line of the board as text. A space ends each row, so no line wraps around."""
    padded = "".join(cells[start : start + size] + " " for start in range(0, size**2, size))
    lines = (padded[start::step] for step in (1, size, size + 1, size + 2) for start in range(step))
    runs = re.findall("X+|O+", " ".join(lines))
    return {run[0] for run in runs if len(run) == k or (len(run) > k and not exact)}


def random_position(random, size, k, exact, stones):
    """Nobody has won. The stones keep to a patch, so that there are threats."""
    cells, mover = "." * size**2, "X"
    side = min(size, 8)
    top, left = (random.randint(0, size - side) for _ in range(2))
    patch = [(top + row) * size + left + column for row in range(side) for column in range(side)]
    for index in random.sample(patch, min(stones, len(patch) - 1)):
        placed = cells[:index] + mover + cells[index + 1 :]
        if not naive_winners(placed, size, k, exact):
            cells, mover = placed, "O" if mover == "X" else "X"
    return State(cells, size, k, exact, mover)

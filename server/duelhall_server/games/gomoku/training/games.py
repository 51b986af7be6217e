"""Self-play: positions, each with what the search made of it."""

import math
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.gomoku.engine import moves, shapes
from duelhall_server.games.gomoku.engine.driver import Searcher
from duelhall_server.games.gomoku.engine.layout import CELLS, NAT, NO_CELL, board_cells
from duelhall_server.games.gomoku.engine.threats import win_by_fours
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.thought import LOGIT, PROVEN, Limits

SIZE = 15
AREA = SIZE * SIZE
EMPTY = State("." * AREA)
BOARD_CELLS = np.array(board_cells(SIZE))
WHIM = 0.12  # how often a plausible move replaces the best, as in the lines that a search looks at
HINDSIGHT = 0.7  # how much of a position's worth is taken from the next one's
LONGEST = 130
LOPSIDED = 2 * LOGIT

SAMPLE = np.dtype(
    [
        ("shapes", "u2", (2, AREA)),  # each cell's four: the mover's, then the opponent's
        ("listed", "u1", AREA),
        ("recent", "u2", 2),  # the last two moves, as the engine's cells
        ("net", "u1"),  # of the mover
        ("defending", "u1"),
        ("best", "u1"),
        ("worth", "f4"),  # the mover's expected result, from 0 to 1
        ("lost", "u1"),  # so its best move teaches nothing
        ("tactical", "u1"),  # won by fours, which the search sees without the evaluation
    ]
)
Samples: TypeAlias = NDArray[Any]


def shapes_of(searcher: Searcher) -> NDArray[np.uint16]:
    e = searcher.record
    outlooks: NDArray[np.int32] = e["outlooks"].reshape(2, CELLS)[:: -1 if e["mover"] else 1, BOARD_CELLS]
    return outlooks.astype(np.uint16)


def _set_up_opening(searcher: Searcher, empty: State, random: Random, limits: Limits) -> None:
    """Sets up a few stones anywhere on the board that leave the game open."""
    while True:
        spread = random.choice((2, 2, 3, 4))
        top, left = (random.randint(0, SIZE - 2 * spread - 1) for _ in range(2))
        span = range(2 * spread + 1)
        square = [(top + r) * SIZE + left + c for r in span for c in span]
        searcher.set_up(empty)
        for stone in random.sample(square, random.randint(2, 8)):
            searcher.advance(stone)
        thought = searcher.think(limits)
        if thought and not thought.forced and abs(thought.score) < LOPSIDED:
            return


def play(searcher: Searcher, empty: State, random: Random, nodes: int) -> Samples:
    e, limits = searcher.record, Limits(nodes=nodes, threats=0, remembers=True)
    _set_up_opening(searcher, empty, random, limits.part(0.25))
    samples, count = np.zeros(LONGEST, SAMPLE), 0
    trail: list[tuple[int, bool]] = []  # each sample's mover, and whether its best move was played
    for _ in range(LONGEST):
        if random.random() < 0.5:
            e["played"][0] = NO_CELL  # as at a table, whose state holds only the last move
        thought = searcher.think(limits)
        assert thought is not None
        move = thought.move
        if not thought.forced:
            sample = samples[count]
            sample["worth"] = 1 / (1 + math.exp(-max(-20, thought.score / LOGIT)))
            sample["net"] = e["renju"] << e["mover"]
            count += 1
            if thought.depth == 0:
                trail.append((e["mover"], False))
                sample["tactical"], sample["lost"] = thought.score > 0, True
                sample["shapes"] = shapes_of(searcher)
                break
            whim = _describe(searcher, sample, random)
            sample["best"], sample["lost"] = move, thought.score <= -PROVEN
            if random.random() < WHIM:
                move = whim
            trail.append((e["mover"], move == thought.move and abs(thought.score) < PROVEN))
            if sample["tactical"]:
                break
        searcher.advance(move)
    worth = samples["worth"]
    for index in range(count - 2, -1, -1):
        mover, followed = trail[index]
        if followed:
            later = worth[index + 1] if trail[index + 1][0] == mover else 1 - worth[index + 1]
            worth[index] += HINDSIGHT * (later - worth[index])
    return samples[:count].copy()


def _describe(searcher: Searcher, sample: Any, random: Random) -> int:
    """Fills in what the position looks like. Returns a move drawn by its priority."""
    e = searcher.record
    sample["shapes"], sample["recent"] = shapes_of(searcher), e["played"][:2]
    theirs = e["outlooks"].reshape(2, CELLS)[1 - e["mover"]]
    sample["defending"] = theirs.max() >> shapes.THREAT_SHIFT == shapes.UNSTOPPABLE
    sample["tactical"] = win_by_fours(e, 16, NO_CELL) > 0
    listed = e["moves"][0, : moves.list_moves(e, shapes.QUIET, moves.ANY_PROMISE)]
    moves.rank_moves(e, len(listed))
    indexes = np.searchsorted(BOARD_CELLS, listed % CELLS)
    sample["listed"][indexes] = True
    odds = np.exp((listed // CELLS - listed.max() // CELLS) / (1.3 * NAT))
    return int(random.choices(indexes, odds.tolist())[0])

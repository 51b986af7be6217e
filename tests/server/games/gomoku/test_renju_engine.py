"""The engine at Renju, held against the plain rules."""

from functools import cache
from random import Random

import numba
import numpy as np
import pytest
from msgspec.structs import replace

from duelhall_server.games.gomoku.bots import BRAIN
from duelhall_server.games.gomoku.bots.analysis import best_thought, searcher
from duelhall_server.games.gomoku.engine.fouls import is_forbidden
from duelhall_server.games.gomoku.engine.layout import NO_CELL, board_cells
from duelhall_server.games.gomoku.engine.threats import win_by_fours
from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.renju import forbidden_points
from duelhall_server.games.gomoku.rules import State, open_cells, placed, winning_line
from duelhall_server.games.gomoku.thought import PROVEN, WIN, Limits
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.cells import cell_index, cell_names, empty_cells
from duelhall_server.kit.levels import LEVELS
from tests.server.games.gomoku.test_renju import CROSS, FOULS, outside_positions, renju

# O's stone on 7,7 or 8,8 threatens five on the other, and X may not block on 8,8.
TRAP = "4,4 5,5 6,6 15,15"


@numba.njit
def each_forbidden(e, cells):
    """Compiled, since handing the engine over costs far more than the question."""
    return [is_forbidden(e, cell) for cell in cells]


def engine_forbids(state):
    empty = np.array(empty_cells(state.cells))
    cells = np.array(board_cells(state.size))[empty]
    return set(empty[each_forbidden(searcher().record, cells)].tolist())


def crowded_positions(random, count):
    """Boards of several sizes fill up, mostly with X's. The engine follows stone by stone."""
    while True:
        size = random.choice((7, 9, 15, 15, 20))
        state, side = State("." * size**2, size, renju=True), min(size, random.randint(7, 11))
        searcher().set_up(state)
        top, left = (random.randint(0, size - side) for _ in range(2))
        patch = [(top + row) * size + left + column for row in range(side) for column in range(side)]
        share = random.uniform(0.5, 0.9)
        for number, index in enumerate(random.sample(patch, len(patch) // 2)):
            state = replace(state, mover="X" if random.random() < share else "O")
            if not winning_line(state, index, state.mover):
                searcher().record["mover"] = state.mover == "O"
                searcher().advance(index)
                state = placed(state, index)
                if number >= 8:
                    yield state
                    if not (count := count - 1):
                        return


@pytest.mark.parametrize("count", [400, pytest.param(100_000, marks=pytest.mark.slow)])
def test_engine_and_rules_forbid_the_same_points(count):
    total = 0
    for state in crowded_positions(Random(1), count):
        forbidden = engine_forbids(state)
        assert forbidden == set(forbidden_points(state.cells, state.size)), state.cells
        total += len(forbidden)
    assert total > count


def test_the_engine_agrees_with_other_programs():
    for state, forbidden in outside_positions():
        searcher().set_up(state)
        assert {cell_names(15)[index] for index in engine_forbids(state)} == forbidden


def test_the_engine_knows_each_kind_of_foul():
    for x, o, foul in FOULS:
        searcher().set_up(state := renju(x, o))
        assert (cell_index("8,8", 15) in engine_forbids(state)) == bool(foul), (x, o)


def test_o_plays_for_a_forbidden_point():
    state = renju(f"{CROSS} 3,3", TRAP, "O")
    thought = best_thought(state, Limits(nodes=2000, threats=0))
    assert (cell_names(15)[thought.move], thought.score) == ("7,7", WIN - 3)
    assert win_by_fours(searcher().record, 1, NO_CELL) == WIN - 3
    assert best_thought(replace(state, renju=False), Limits(nodes=2000)).score < PROVEN


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("o", ["1,1 1,15", "4,4 5,5 6,6 7,7", "5,5 6,6 7,7 1,15"])
def test_no_level_plays_a_forbidden_point_to_win_or_to_block(level, o):
    state = replace(renju(f"{CROSS} 3,3", o), last=cell_index("7,7", 15))
    for seed in range(3):
        action = BRAIN.choose(state, "X", level, Random(seed), Budget(0.002, by_nodes=True))
        assert GAME.is_legal(state, "X", action)


@cache
def solved(state):
    """1, 0 or -1 for the mover, by trying everything."""
    cells = open_cells(state)
    if any(winning_line(state, index, state.mover) for index in cells):
        return 1
    return max((-solved(replace(placed(state, index), last=None)) for index in cells), default=0)


def test_endings_are_played_perfectly_and_proofs_are_true():
    random, checked = Random(1), 0
    while checked < 40:
        state = State("." * 49, 7, renju=True)
        for index in random.sample(range(49), 43):
            state = replace(state, mover=random.choice("XXO"))
            if winning_line(replace(state, renju=False), index, state.mover):
                state = replace(state, mover="O" if state.mover == "X" else "X")
            state = placed(state, index)
        if forbidden_points(state.cells, 7) and open_cells(state):
            checked += 1
            thought = best_thought(state, Limits(nodes=10**6))
            assert thought.move in open_cells(state)
            if not winning_line(state, thought.move, state.mover):
                assert -solved(placed(state, thought.move)) == solved(state), state
            if abs(thought.score) >= PROVEN:
                assert (thought.score > 0) - (thought.score < 0) == solved(state), state


def test_a_proven_win_is_carried_through_against_a_searching_defender():
    random, winners = Random(2), []
    while len(winners) < 30:
        state = State("." * 225, renju=True)
        for index in random.sample([row * 15 + column for row in range(4, 11) for column in range(4, 11)], 7):
            state = placed(state, index)
        attacker = None
        while state.stones < 80 or attacker:
            thought = best_thought(state, Limits(nodes=30_000 if attacker == state.mover else 500))
            assert thought.move in open_cells(state)
            attacker = attacker or (state.mover if thought.score >= PROVEN else None)
            if winning_line(state, thought.move, state.mover):
                assert state.mover == attacker
                winners.append(attacker)
                break
            state = placed(state, thought.move)
    assert set(winners) == {"X", "O"}

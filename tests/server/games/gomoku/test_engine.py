from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from duelhall_server.games.gomoku.bots.analysis import best_thought, score_of, score_of_move, searcher, think
from duelhall_server.games.gomoku.bots.long_lines import LongLineSearch
from duelhall_server.games.gomoku.engine import board, evaluation, moves, shapes
from duelhall_server.games.gomoku.engine.layout import CELLS, MARGIN, NO_CELL, STRIDE
from duelhall_server.games.gomoku.engine.threats import win_by_fours, wins_by_threats
from duelhall_server.games.gomoku.rules import winning_line
from duelhall_server.games.gomoku.thought import PROVEN, Limits
from duelhall_server.kit.cells import cell_names, empty_cells, with_cell
from duelhall_server.kit.sides import other
from tests.server.games.gomoku.positions import position, random_position

RULES = [(k, exact) for k in (3, 4, 5) for exact in (False, True)]
CORNERS = "1,1 1,15 15,1 15,15"


def cell_of(index, size):
    return (index // size + MARGIN) * STRIDE + index % size + MARGIN


def played(state, index):
    return replace(state, cells=with_cell(state.cells, index, state.mover), mover=other(state.mover))


@cache
def solved(state):
    """1, 0 or -1 for the mover, by trying everything."""
    empty = empty_cells(state.cells)
    if any(winning_line(state, index, state.mover) for index in empty):
        return 1
    return max((-solved(played(state, index)) for index in empty), default=0)


@pytest.mark.parametrize(
    ("line", "exact", "shape"),
    [
        ("...XX*XX...", False, shapes.FIVE),
        ("..XXX*XX...", False, shapes.FIVE),
        ("..XXX*XX...", True, shapes.DEAD),
        ("...XX*X....", False, shapes.OPEN_FOUR),
        (".X.XX*X....", True, shapes.FOUR),
        ("..X.X*X.X..", False, shapes.OPEN_FOUR),
        ("..OXX*X....", False, shapes.FOUR),
        ("....X*X....", False, shapes.WIDE_THREE),
        ("....X*.X...", False, shapes.OPEN_THREE),
        ("..O.X*X.O..", False, shapes.THREE),
        ("...OX*X....", False, shapes.THREE),
        ("....X*.....", False, shapes.WIDEST_TWO),
        ("..OXX*XO...", False, shapes.DEAD),
    ],
)
def test_derived_shapes_are_those_that_players_know(line, exact, shape):
    reach = shapes.reach_of(5, exact)
    neighbours = line[5 - reach : 5] + line[6 : 6 + reach]
    key = sum(".XO".index(holder) * 4**place for place, holder in enumerate(neighbours))
    assert shapes.line_table(5, exact)[key] % 16 == shape


@pytest.mark.parametrize(("k", "exact"), RULES)
def test_winning_cells_are_those_of_the_rules(k, exact):
    random, engine, wins = Random(k), searcher(), 0
    for size in (5, 9, 15, 20) * 3:
        state = random_position(random, size, k, exact, 50)
        engine.set_up(state)
        threats = engine.record["outlooks"].reshape(2, CELLS) >> shapes.THREAT_SHIFT
        for side, stone in enumerate("XO"):
            expected = [cell_of(i, size) for i in empty_cells(state.cells) if winning_line(state, i, stone)]
            assert np.flatnonzero(threats[side] == shapes.WINS).tolist() == expected
            wins += len(expected)
    assert wins > 10


def test_placing_and_lifting_agree_with_setting_up_afresh():
    random, engine = Random(1), searcher()
    e = engine.record

    def snapshot():
        by_ply = [e[name][e["ply"]].tolist() for name in ("tallies", "fours", "sums")]
        return [*by_ply, e["outlooks"].tolist(), e["lines"].tolist(), e["key"], evaluation.estimate(e)]

    for _ in range(10):
        state = random_position(random, 9, 5, False, 20)
        engine.set_up(state)
        trail = [(state, snapshot())]
        for index in random.sample(empty_cells(state.cells), 8):
            board.place(e, cell_of(index, 9))
            for side in range(2):
                evaluation.update_sums(e, side)
            trail.append((played(trail[-1][0], index), snapshot()))
        for _, expected in trail[-2::-1]:
            board.lift(e)
            assert snapshot() == expected
        engine.set_up(trail[-1][0])
        assert snapshot() == trail[-1][1]


@pytest.mark.parametrize(
    "search", [best_thought, lambda state, limits: LongLineSearch(state, limits).think()]
)
@pytest.mark.parametrize(("size", "k", "stones"), [(3, 3, 2), (4, 3, 8), (4, 4, 9), (5, 4, 18)])
def test_small_boards_are_played_perfectly_and_proofs_are_true(search, size, k, stones):
    random = Random(size + k)
    for number in range(24):
        state = random_position(random, size, k, number % 2 == 1, stones)
        if state.cells.count(".") > 9:
            continue
        thought = search(state, Limits(nodes=10**7))
        if not winning_line(state, thought.move, state.mover):
            assert -solved(played(state, thought.move)) == solved(state)
        if abs(thought.score) >= PROVEN:
            assert np.sign(thought.score) == solved(state)


@pytest.mark.parametrize("exact", [False, True])
def test_a_proven_win_is_carried_through_against_a_searching_defender(exact):
    random, proofs = Random(2), 0
    while proofs < 15:
        state = random_position(random, 15, 5, exact, 14)
        thought = best_thought(state, Limits(nodes=5000))
        if thought.score < PROVEN or thought.depth < 2:
            continue
        proofs, attacker = proofs + 1, state.mover
        while not winning_line(state, thought.move, state.mover):
            state = played(state, thought.move)
            thought = best_thought(state, Limits(nodes=100_000 if state.mover == attacker else 5000))
        assert state.mover == attacker


# X wins by 5,8 (a four along the row), 8,8 (down the column) and the three that this makes.
BY_FOURS = "5,5 5,6 5,7 6,8 7,8 8,10 8,11"


def test_a_win_by_fours_is_found_as_far_as_sight_goes():
    engine = searcher()
    engine.set_up(position(BY_FOURS, "5,4 4,8 7,9 1,1 1,2 1,3"))
    e = engine.record
    e["nodes"], e["node_limit"] = 0, 10**6
    assert win_by_fours(e, 0, NO_CELL) == 0
    assert win_by_fours(e, 8, NO_CELL) >= PROVEN


def test_a_win_by_fours_is_refuted_in_time():
    state = position(BY_FOURS, "5,4 4,8 7,9", mover="O")
    assert score_of_move(state, 0, Limits(nodes=2000)) <= -PROVEN
    defence = best_thought(state, Limits(nodes=50_000)).move
    assert score_of(played(state, defence), Limits(depth=1, threats=0)) < PROVEN


@pytest.mark.parametrize(("counter", "wins"), [("", True), ("13,4 13,5 13,6", False)])
def test_threes_win_only_where_the_defender_has_nothing_quicker(counter, wins):
    engine = searcher()
    engine.set_up(position("6,6 6,7 7,8 8,8", f"{CORNERS} {counter}"))
    e = engine.record
    e["nodes"], e["node_limit"], e["sight"] = 0, 10**6, 8
    e["least_age"] = e["age"] = e["age"] + 1
    assert wins_by_threats(e, 0, 2) is wins


@pytest.mark.parametrize("k", [5, 6])
def test_exact_rules_neither_play_nor_fear_a_longer_line(k):
    row = " ".join(f"8,{column}" for column in range(1, k + 3) if column != 4)
    for exact in (False, True):
        attack = best_thought(position(row, f"8,{k + 3}", k=k, exact=exact), Limits(nodes=5000))
        defence = best_thought(position(row, f"8,{k + 3}", "O", k=k, exact=exact), Limits(nodes=5000))
        assert (attack.score >= PROVEN and cell_names(15)[attack.move] == "8,4") is not exact
        assert defence.forced is not exact


def test_a_node_budget_is_kept_and_repeats_whatever_came_before():
    state, limits = position("8,8 10,11 7,11", "7,9 7,7", "O"), Limits(nodes=20_000)
    first = best_thought(state, limits)
    best_thought(position("3,3", "4,4", size=9, k=4), limits)
    best_thought(state, replace(limits, remembers=True))
    assert best_thought(state, limits) == first
    assert 20_000 <= first.nodes <= 20_100


def test_a_search_that_remembers_need_not_read_again_what_it_has_read():
    state, limits = position("8,8 10,11 7,11", "7,9 7,7", "O"), Limits(depth=9, threats=0)
    first = best_thought(state, limits)
    assert best_thought(state, replace(limits, remembers=True)) == first  # that one left nothing to build on
    assert best_thought(state, replace(limits, remembers=True)).nodes < 0.8 * first.nodes


def test_what_is_remembered_of_one_side_to_move_or_one_rule_is_not_taken_for_the_other():
    limits, x, o = Limits(nodes=20_000, remembers=True), "6,6 6,7 7,8 8,8", "12,3 12,4 11,5 10,5"
    for mover in "XOXO":
        state = position(x, o, mover)
        thought = best_thought(state, limits)
        assert thought.score >= PROVEN
        assert score_of_move(state, thought.move, limits) >= PROVEN
    overline = "8,1 8,2 8,3 8,6 8,7", "8,8 1,1 1,15 15,15"
    afresh = best_thought(position(*overline, exact=True), Limits(nodes=20_000))
    assert best_thought(position(*overline), limits) != afresh
    assert best_thought(position(*overline, exact=True), limits) == afresh


def test_the_only_defence_is_played_without_a_search():
    thought = best_thought(position("8,5 8,6 8,7 5,8 6,8 7,8", "8,3 3,8 1,1", "O"), Limits(nodes=5000))
    assert (cell_names(15)[thought.move], thought.forced, thought.nodes) == ("8,8", True, 0)


def test_the_promising_moves_and_the_rest_are_all_the_moves_once():
    random, engine = Random(3), searcher()
    e, checked = engine.record, 0

    def cells(count):
        return (e["moves"][0, :count] % CELLS).tolist()

    for size in (7, 15, 20) * 8:
        engine.set_up(random_position(random, size, 5, False, 10))
        if e["outlooks"].max() >> shapes.THREAT_SHIFT < shapes.UNSTOPPABLE:
            every, least = (
                cells(moves.list_moves(e, shapes.QUIET, moves.ANY_PROMISE)),
                moves.best_promise(e) - 6,
            )
            promising = cells(moves.list_promising(e, least))
            assert sorted(promising + cells(moves.list_moves(e, shapes.QUIET, least))) == every
            checked += 0 < len(promising) < len(every)
    assert checked > 10


def test_the_clock_alone_ends_a_search():
    assert 1 <= best_thought(position("8,8", "7,9"), Limits(seconds=0.02)).depth < Limits().depth


def test_banned_moves_are_not_chosen():
    state, limits = position("8,8 8,9 8,10", CORNERS, "O"), Limits(nodes=2000)
    first = think(state, limits)
    second = think(state, limits, [first.move])
    assert {cell_names(15)[thought.move] for thought in (first, second)} == {"8,7", "8,11"}
    assert think(state, limits, [first.move, second.move]) is None

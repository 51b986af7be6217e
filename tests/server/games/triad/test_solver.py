"""The compiled solver against a plain minimax."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.games.triad.bots import BRAIN
from duelhall_server.games.triad.bots.solver import Solver
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.options import RULES, conflict
from duelhall_server.games.triad.state import action_name
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from tests.server.games.triad.positions import random_position, random_rules, start

CERTAIN = [rule for rule in RULES if rule not in ("chaos", "roulette")]


def minimax(state, plies=9):
    """The mover's final lead after each move: no pruning, and the rules' own captures."""
    return {move: _lead(replace(place(state, move)[0], last=None), plies - 1) for move in state.moves()}


@cache
def _lead(after, plies):
    """Of the side that has just moved."""
    if not plies or "." not in after.owners:
        return -after.lead(after.mover)
    return -max(minimax(after, plies).values())


def late_positions(rule, count):
    random = Random(rule)
    for index in range(count):
        rules = [rule]
        if index % 3:
            rules += [other for other in random_rules(random, CERTAIN) if not conflict([rule, other])]
        yield random_position(random, rules, 4 if index == 1 else random.choice([5, 5, 6, 7, 8]))


@pytest.mark.parametrize("rule", CERTAIN)
def test_the_solver_agrees_with_minimax(rule):
    solver = Solver(Random(0))
    for state in late_positions(rule, 30):
        moves, expected = state.moves(), minimax(state)
        assert dict(zip(moves, solver.leads(state, moves), strict=True)) == expected
        assert list(solver.leads(state, moves, 1)) == [max(-1, min(1, expected[move])) for move in moves]
        move, lead = solver.best(state, moves)
        assert lead == expected[move] == max(expected.values())


def test_whatever_roulette_adds_is_solved():
    for state in late_positions("roulette", 20):
        if "chaos" not in state.rules:
            assert list(Solver(Random(0)).leads(state, state.moves())) == list(minimax(state).values())


def test_under_chaos_each_solve_is_that_of_one_possible_order():
    random = Random(1)
    for _ in range(30):
        state = random_position(random, ["chaos", "same", "plus"], 6)
        for move in state.moves():
            after = place(state, move)[0]
            replies = minimax(after)
            possible = {
                -max(replies[n, cell] for n, cell in replies if n == pick) for pick in after.hand("O")
            }
            solver = Solver(random)
            assert {int(solver.leads(state, [move])[0]) for _ in range(20)} == possible


def test_a_search_of_a_few_plies_agrees_too():
    random = Random(2)
    for plies, placed in [(1, 0), (2, 1), (2, 3), (3, 3), (3, 4), (4, 4)] * 2:
        state = random_position(random, random_rules(random, CERTAIN), placed)
        found = Solver(random).leads(state, state.moves(), plies=plies)
        assert list(found) == list(minimax(state, plies).values())


@pytest.mark.parametrize("rules", ["", "same,plus", "reverse,descension,ouroboros"])
def test_the_value_of_the_empty_board_holds_to_the_end_when_legend_plays_itself(rules):
    """Deep searches are where the table matters, and they are beyond minimax."""
    for seed in range(3):
        state = start(f"all_open,{rules}", seed).state
        promised = Solver(Random(0)).best(state, state.moves())[1]
        while not GAME.result(state):
            action = BRAIN.choose(
                GAME.observe(state, state.mover), state.mover, "legend", Random(0), Budget()
            )
            state = GAME.apply(state, state.mover, action, KeyedChance(b"")).state
        assert state.lead("X") == promised


def test_the_review_and_draw_offers_get_the_true_outcome():
    for state in late_positions("all_open", 20):
        expected = {action_name(move): (lead > 0) - (lead < 0) for move, lead in minimax(state).items()}
        assert BRAIN.weigh(state, state.mover, next(iter(expected)), Budget()) == expected
        assert BRAIN.is_exact(state) == ("sudden_death" not in state.rules)
        for side in "XO":
            winning = max(expected.values()) == (1 if side == state.mover else -1)
            assert BRAIN.expects_to_win(GAME.observe(state, side), side, Budget()) == winning


def ends_against_plain(state, is_plain):
    """All that can come of it for the mover, if the plain side takes the most and the other plays best."""
    if not state.moves():
        return {max(-1, min(1, state.lead(state.mover)))}
    leads = minimax(state, 1 if is_plain else 9)
    ranks = leads if is_plain else {move: max(-1, min(1, lead)) for move, lead in leads.items()}
    chosen = [move for move, rank in ranks.items() if rank == max(ranks.values())]
    return {-end for move in chosen for end in ends_against_plain(place(state, move)[0], not is_plain)}


@pytest.mark.parametrize("rule", CERTAIN)
def test_a_game_against_a_plain_opponent_ends_as_the_rules_allow(rule):
    solver = Solver(Random(0))
    for state in late_positions(rule, 4):
        assert set(solver.against_plain(state, (), 20).flat) <= ends_against_plain(state, True)
        for move, ends in zip(state.moves(), solver.against_plain(state, state.moves(), 20).T, strict=True):
            assert set(-ends) <= ends_against_plain(place(state, move)[0], True)

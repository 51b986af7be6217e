"""The engine has the rules a second time. These tests hold it to the first."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import read_action
from duelhall_server.games.tactics.bots.planner import KIND_NAMES, Planner
from duelhall_server.games.tactics.bots.styles import STYLES
from duelhall_server.games.tactics.engine import layout
from duelhall_server.games.tactics.engine.moves import next_turn, play
from duelhall_server.games.tactics.engine.threats import hand_odds, odds_of, winning_hands
from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.legality import plays, why_illegal
from duelhall_server.kit.chance import KeyedChance
from tests.server.games.tactics.positions import kit, position, random_states

PRO = STYLES["pro"]
PUBLIC = ("key", "codes", "cells", "expires", "turn", "stones", "mover", "energy", "cooldown")


def hand_odds_of(planner):
    odds = np.zeros(layout.HAND_COUNT)
    hand_odds(planner.stack[0], odds)
    return odds


def win_odds(state):
    planner = Planner(state, PRO)
    return odds_of(winning_hands(planner.context, planner.stack[0]), hand_odds_of(planner))


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_an_action_and_a_new_turn_do_the_same_in_both(actions):
    random = Random(actions)
    for state in random_states(2, actions):
        if not any(plays(state)):
            continue
        action = random.choice(list(plays(state)))
        performed = rules.perform(state, action)
        if GAME.result(performed):
            continue
        planner = Planner(state, PRO)
        code = KIND_NAMES.index(action.kind) * layout.KIND_UNIT + action.cell * 81 + max(action.to, 0)
        play(planner.context, planner.stack[0], code)
        next_turn(planner.context, planner.stack[0])
        expected = Planner(rules.end_turn(performed, KeyedChance(b"")).state, PRO).stack[0]
        for field in PUBLIC:
            assert np.array_equal(planner.stack[0][field], expected[field]), (field, action)


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_every_plan_is_legal_to_its_end(actions):
    for start in random_states(3, actions):
        for plan in Planner(GAME.observe(start, start.mover), STYLES["legend"]).plans:
            state = start
            for action in plan.actions or [read_action("end")]:
                assert not why_illegal(state, action)
                state = rules.perform(state, action) if plan.actions else state
            assert state.acted <= actions


def test_the_odds_of_hands_match_a_count_of_all_deals():
    held = replace(
        kit(""), deck=("wall", "wall", "push", "remove", "remove", "remove", "double"), face_down=3
    )
    deals = [[cards.count(kind) for kind in KIND_NAMES] for cards in combinations(held.deck, 3)]
    expected = [deals.count(hand) / len(deals) for hand in layout.HANDS.tolist()]
    assert hand_odds_of(Planner(position(mine=held), PRO)) == pytest.approx(expected)


def test_a_threat_that_needs_a_card_is_as_likely_as_the_card():
    seen = GAME.observe(position("5,1 5,2 5,3 5,4", "5,5"), "O")
    neither_push_nor_remove = 6 / 12 * 5 / 11 * 4 / 10
    assert win_odds(seen) == pytest.approx(1 - neither_push_nor_remove)


def can_win(state):
    for action in plays(state):
        if action.kind in ("place", "push", "remove"):
            then = rules.perform(state, action)
            if then.line and then.cells[then.line[0]] == state.mover:
                return True
            if not then.line and action.kind != "place" and not state.acted and can_win(then):
                return True
    return False


def test_the_threat_finder_agrees_with_trying_every_pair_of_actions():
    verdicts = []
    for seed in range(8):
        starts = [state for state in random_states(seed, 2) if not state.acted]
        for state in starts[8:32:3]:
            state = replace(state, kits=state.kits.put(state.mover, kit(energy=3 + seed % 2 * 3)))
            verdicts.append(can_win(state))
            assert win_odds(state) == verdicts[-1], state.cells
    assert 5 < sum(verdicts) < len(verdicts) - 5

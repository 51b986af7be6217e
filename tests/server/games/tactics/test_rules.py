from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.numbers import CARDS, VERSIONS
from duelhall_server.games.tactics.state import Kit
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Result
from duelhall_server.kit.record import Record, play_back
from duelhall_server.tools.selfplay import play_game, random_mover
from tests.server.games.tactics.positions import after, at, kit, position, random_states, setup, step

FOUR = "5,1 5,2 5,3 5,4"
# No five in a row for either side.
CROWD = "".join("XO"[(column // 2 + row) % 2] for row in range(9) for column in range(9))


def test_the_start_deals_both_hands_and_the_bonus():
    state = GAME.start(setup(), KeyedChance(b"a")).state
    assert [len(state.kits[side].hand) for side in "XO"] == [3, 3]
    assert state.cells == "." * 81
    assert state.kits.x.energy == 1
    assert after(state, "pass").kits.o.energy == 2


def test_with_one_action_the_bonus_includes_a_stone():
    started = GAME.start(setup(1), KeyedChance(b"a"))
    assert started.state.cells.replace(".", "") == started.state.cells[at("2,7")] == "O"
    assert "a stone on 2,7" in started.tells[0].text


@pytest.mark.parametrize(("turn", "energy"), [(19, 1), (21, 2), (23, 1)])
def test_the_late_bonus_comes_once(turn, energy):
    assert after(position(theirs=kit(energy=0), turn=turn), "pass").kits.o.energy == energy


def test_energy_stops_at_its_limit():
    assert after(position(theirs=kit(energy=6)), "pass").kits.o.energy == 6


@pytest.mark.parametrize(
    ("action", "cost", "changes"),
    [
        ("1,1", 0, {"1,1": "X"}),
        ("wall 1,1", 1, {"1,1": "#"}),
        ("push 5,5 4,4", 3, {"5,5": ".", "4,4": "X"}),
        ("push 5,6 5,7", 3, {"5,6": ".", "5,7": "O"}),
        ("remove 5,6", 3, {"5,6": "."}),
        ("double 1,1", 2, {"1,1": "X"}),
        ("shield 5,5", 0, {}),
    ],
)
def test_each_action_has_its_cost_and_effect(action, cost, changes):
    before = position("5,5", "5,6", mine=kit("wall push remove double"))
    state = after(before, action)
    assert state.kits.x.energy == 6 - cost
    assert state.kits.x.played == tuple(card for card in CARDS if action.startswith(card))
    changed = {cell: holder for cell, holder in enumerate(state.cells) if holder != before.cells[cell]}
    assert changed == {at(name): holder for name, holder in changes.items()}


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_a_turn_has_as_many_actions_as_the_option_says(actions):
    state = position("5,5", actions=actions)
    for action in ["1,1", "wall 1,2", "shield 5,5"][:actions]:
        assert (state.mover, state.turn) == ("X", 1)
        state = after(state, action)
    assert (state.mover, state.turn) == ("O", 2)


def test_end_stops_a_turn_early():
    assert after(position(), "1,1", "end").mover == "O"


def test_a_turn_with_nothing_left_to_do_ends_by_itself():
    assert after(position(mine=kit(energy=0, cooldown=1)), "1,1").mover == "O"


def test_the_hand_is_refilled_only_as_its_next_turn_starts():
    state = after(position(), "wall 1,1", "1,2")
    assert state.kits.x.hand == ("push", "remove")
    assert len(after(state, "pass").kits.x.hand) == 3


def test_played_cards_come_back_when_the_deck_is_empty():
    state = after(position(theirs=Kit(0, ("push",), ("wall",), played=("double",) * 3)), "pass")
    assert state.kits.o == Kit(1, ("double", "double"), ("wall", "push", "double"))


def test_a_wall_stands_for_six_turns_of_each_side():
    state = after(position(), "wall 5,5", "end", *["pass"] * 10)
    assert (state.mover, state.cells[at("5,5")]) == ("O", "#")
    assert "5,5" in GAME.legal(after(state, "pass"), "X")


def test_a_shield_holds_for_four_opposing_turns():
    state = after(position("5,5"), "shield 5,5", "end", *["pass"] * 6)
    assert "remove 5,5" not in GAME.legal(state, "O")
    assert "remove 5,5" in GAME.legal(after(state, "pass", "pass"), "O")


def test_the_skill_is_ready_two_turns_later():
    state = after(position("5,5 5,6"), "shield 5,5", "end", "pass")
    assert "shield 5,6" not in GAME.legal(state, "X")
    assert "shield 5,6" in GAME.legal(after(state, "pass", "pass"), "X")


@pytest.mark.parametrize(
    ("x", "o", "actions", "winner"),
    [
        (FOUR, "", ["5,5"], "X"),
        (FOUR + " 5,6", "", ["5,5"], "X"),
        ("1,9 2,8 3,7 4,6", "", ["5,5"], "X"),
        (FOUR, "5,5", ["remove 5,5", "5,5"], "X"),
        (FOUR, "5,5", ["push 5,5 6,6", "5,5"], "X"),
        ("5,1 5,2 5,3 4,6", "", ["5,4", "push 4,6 5,5"], "X"),
        ("", FOUR + " 4,5", ["push 4,5 5,5"], "O"),
    ],
)
def test_a_line_wins_at_once_for_the_owner_of_its_stones(x, o, actions, winner):
    state = after(position(x, o), *actions)
    assert GAME.result(state) == Result(winner, "five in a row")
    assert at("5,5") in state.line


def test_a_line_does_not_wrap_round_the_edge():
    assert GAME.result(after(position("1,7 1,8 1,9 2,1"), "2,2")) is None


def test_double_forbids_a_win_in_its_own_turn_only():
    state = after(position(FOUR, mine=kit("double")), "double 1,1")
    assert "5,5" not in GAME.legal(state, "X")
    assert GAME.result(after(state, "end", "pass", "5,5")).winner == "X"


def test_a_full_board_is_a_draw():
    assert GAME.result(after(position(cells="." + CROWD[1:]), "1,1")) == Result(None, "a full board")


def test_a_side_that_cannot_act_loses_its_turn_until_the_wall_falls():
    broke = kit("double double double", energy=0, cooldown=9)
    state = replace(position(walls="1,1", mine=broke, theirs=broke), cells="#." + CROWD[2:])
    done = step(state, "1,2")
    assert (done.state.turn, GAME.legal(done.state, "O")[0]) == (4, "1,1")
    assert sum("has no legal action" in tell.text for tell in done.tells) == 2


def test_the_game_is_drawn_when_turn_200_ends():
    state = after(position(turn=199), "1,1", "end", "1,2")
    assert GAME.result(state) is None
    state = after(state, "end")
    assert (state.turn, GAME.result(state)) == (200, Result(None, "the limit of 200 turns"))


def test_no_card_is_ever_lost_or_made():
    for state in random_states(1, 3):
        for held in (state.kits.x, state.kits.o):
            assert Counter(held.hand + held.deck + held.played) == dict.fromkeys(CARDS, 3)


def test_no_side_can_have_more_shields_than_the_engine_counts():
    assert all(n.shield_turns <= 2 * n.cooldown for version in VERSIONS.values() for n in version.values())


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_random_games_end_and_replay_from_their_records(actions):
    for seed in range(30):
        mover = random_mover(GAME, Random(seed))
        played = play_game(GAME, setup(actions), (mover, mover), bytes([seed]))
        *_, last = play_back(GAME, msgspec.json.decode(msgspec.json.encode(played.record), type=Record))
        assert last.position == played.position
        assert last.number <= GAME.most_actions

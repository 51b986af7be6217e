"""A turn that ends by itself tells nothing of the hand."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.games.tactics.bots import BRAIN
from duelhall_server.games.tactics.game import GAME
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.record import Record, play_back
from tests.server.games.tactics.positions import NAMES, after, kit, position

USELESS = kit("push remove double", energy=1, cooldown=2)


def crowded(theirs, actions=2):
    """X is about to fill the last cell that is not walled off."""
    state = position(walls="9,9", mine=kit(energy=0, cooldown=2), theirs=theirs, actions=actions)
    stones = "".join("XO"[(row + column // 2) % 2] for row in range(9) for column in range(9))
    return replace(state, cells=f".{stones[1:-1]}#")


@pytest.mark.parametrize("actions", [2, 3])
@pytest.mark.parametrize(("energy", "mover"), [(0, "O"), (1, "X"), (2, "X")])
def test_only_energy_and_the_board_decide_whether_a_turn_goes_on(actions, energy, mover):
    for hand in ("wall wall wall", "push push remove", "double double double"):
        assert after(position(mine=kit(hand, energy, cooldown=1), actions=actions), "1,1").mover == mover


@pytest.mark.parametrize("actions", [1, 2])
@pytest.mark.parametrize("hand", ["wall wall wall", "remove remove remove"])
def test_with_no_free_cell_any_hand_gets_its_turn_and_may_end_it(hand, actions):
    state = after(crowded(kit(hand, cooldown=2), actions), "1,1")
    assert state.mover == "O" and "end" in GAME.legal(state, "O")
    assert after(state, "end").turn > state.turn


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_with_nothing_to_play_ends_the_turn(level):
    stuck = after(crowded(kit("wall wall wall", cooldown=2)), "1,1")
    for state in (after(position(mine=USELESS), "1,1"), stuck):
        side, budget = state.mover, Budget(0.01, by_nodes=True)
        assert GAME.legal(state, side) == ("end",)
        assert GAME.scene(state, side, NAMES, False).prompt == "Nothing left to play: type end"
        assert BRAIN.choose(GAME.observe(state, side), side, level, Random(0), budget) == "end"
        assert list(BRAIN.weigh(state, side, "end", budget)) == ["end"]


def test_a_game_stored_under_version_1_goes_on_by_its_own_rule():
    stored = msgspec.json.decode(msgspec.json.encode(position(mine=USELESS)))
    stored[0] = stored[0][:8]  # the numbers that version 1 had
    assert after(msgspec.convert(stored, State), "1,1").mover == "O"


@pytest.mark.parametrize(("version", "mover"), [(None, "O"), (1, "O"), (2, "X")])
def test_a_record_is_played_by_its_own_version(version, mover):
    chance = [(f"card for {side}", left, left - 1) for side in "XO" for left in (12, 11, 10)]  # all Doubles
    options, actions = {"actions_per_turn": 3}, ["1,1", "shield 1,1"]
    record = Record(
        format=1, game="tactics", rules_version=version, options=options, actions=actions, chance=chance
    )
    *_, last = play_back(GAME, record)
    assert last.position.state.mover == mover

"""Tables that begin from a given position."""

from random import Random

import pytest
from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.hall.writes import write_for
from duelhall_server.kit.record import play_back
from duelhall_server.table.decide import Decision
from duelhall_server.table.given_start import spec_from_position
from duelhall_server.table.records import table_record
from duelhall_server.table.seating import open_table
from duelhall_server.tools.verify import Unfair, verify
from duelhall_shared.errors import Refusal
from tests.support.rig import ADA, Rig


def from_the_middle(game, side):
    """A rig, and the state that it began with."""
    rig = Rig(game, "beginner")
    for _ in range(4):
        rig.move_at_random(Random(1))
    state = rig.table.round.position.state
    spec = spec_from_position(load_game(game), state, side, rig.table.spec.options)
    rig.table = open_table("TESTCODE", spec, (ADA, "beginner"), rig.now, rig.world)
    rig.writes = [write_for(None, Decision(rig.table), 0)]
    return rig, state


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("game", GAME_NAMES)
def test_it_plays_verifies_and_counts_nowhere(game, side):
    rig, state = from_the_middle(game, side)
    assert (rig.table.round.position.state, rig.view(0).you) == (state, side)
    rig.play_at_random(Random(2))
    assert rig.rebuilt() == rig.table
    verify(table_record(rig.table))
    assert rig.writes[-1].finished
    assert not rig.writes[-1].follow_ups
    rig.act(0, "replay")
    assert (rig.table.round.position.state, rig.view(0).you) == (state, side)


def test_another_game_begins_as_usual():
    rig, _ = from_the_middle("classic", "X")
    rig.type(0, "/resign")
    rig.act(0, "game gomoku")
    assert set("".join(rig.view(0).rows)) == {"."}


def test_the_commitment_covers_the_start():
    rig, _ = from_the_middle("classic", "X")
    rig.type(0, "/resign")
    with pytest.raises(Unfair, match="the start"):
        verify(replace(table_record(rig.table), start=["XX.......", "X", 5, None]))


@pytest.mark.parametrize("start", [[7], "text", ["XX", "X", 5, None], ["XXX......", "O", 5, None], {"a": 1}])
@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_damaged_start_is_refused(game, start):
    rig, _ = from_the_middle(game, "X")
    rig.type(0, "/resign")
    with pytest.raises(Refusal, match="its start is not a position"):
        list(play_back(load_game(game), replace(table_record(rig.table), start=start)))

"""Anything can open a table, with any spec and anybody in either seat."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.kit.record import Record
from duelhall_server.table.commands import Arrive, Sit
from duelhall_server.table.seating import open_table
from duelhall_server.table.state import Person, Rematch
from duelhall_server.tools.verify import verify
from duelhall_shared.errors import Refusal
from tests.support.rig import ADA, BOB, Rig


def reopened(occupants, **spec):
    rig = Rig(people=(ADA,))
    rig.table = open_table("TESTCODE", replace(rig.table.spec, **spec), occupants, rig.now, rig.world)
    return rig


def test_a_reserved_seat_is_for_one_player():
    rig = reopened((ADA, None), reserved=(None, BOB.id))
    with pytest.raises(Refusal, match="no free seat"):
        rig.feed(Sit(Person(3, "Cy", node="here")))
    assert rig.feed(Sit(BOB)).table.stage == "playing"


def test_a_table_opened_for_two_absent_players_starts_its_clock_when_both_have_come():
    rig = reopened((replace(ADA, node=""), replace(BOB, node="")), clock="1+0")
    rig.feed(Arrive(BOB))
    rig.wait(600)
    assert rig.view(1).phase == "waiting" and "Waiting for Ada" in rig.view(1).status
    assert rig.feed(Arrive(ADA)).table.round.clocks.left == (60, 60)


@pytest.mark.parametrize("seed", range(6))
def test_a_bot_plays_from_the_first_seat_too(seed):
    rig = Rig(bot="hacker", bot_seat=0, seed=seed)
    rig.play_at_random(Random(seed))
    assert [seat.bot for seat in rig.view(1).seats] == ["hacker", None] and "Bob" in rig.chat(1)[0][1]
    verify(msgspec.json.decode(rig.writes[-1].finished.record, type=Record))
    rig.type(1, "4", "legend")
    assert (rig.table.seats[0].name, rig.table.stage) == ("The GOAT", "playing")


def test_the_toss_favours_a_bot_in_either_seat():
    firsts = sum(Rig(bot="legend", bot_seat=0, seed=seed).table.round.x_seat == 0 for seed in range(500))
    assert firsts / 5 == pytest.approx(80, abs=6)


def test_a_rematch_may_bring_options_and_the_other_agrees_to_them_whole():
    rig = Rig()
    rig.type(0, "/resign")
    with pytest.raises(Refusal, match="size"):
        rig.send(0, Rematch("gomoku", {"size": 40}))
    rig.send(0, Rematch("gomoku", {"size": 9}))
    rig.type(1, "y")
    assert len(rig.view(1).rows) == 9 and rig.rebuilt() == rig.table

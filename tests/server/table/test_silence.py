"""Time decides and closes no game under way."""

import math

import pytest

from duelhall_server.table.commands import Arrive, Depart
from duelhall_server.table.spec import DAY_SECONDS
from duelhall_server.table.timeouts import next_timeout
from tests.support.rig import ADA, BOB, Rig


def adjourned():
    """It is Bob's turn."""
    rig = Rig(first="me")
    rig.play("1,1", "2,2", "3,3")
    for person in (ADA, BOB):
        rig.feed(Depart(person.id, person.epoch, on_purpose=True))
    return rig


@pytest.mark.parametrize("rig", [adjourned(), Rig(bot="pro", first="me")], ids=["duo", "solo"])
def test_a_game_waits_for_as_long_as_it_takes(rig):
    for _ in range(60):
        rig.wait(7 * DAY_SECONDS)
    assert rig.table.stage == "playing" and next_timeout(rig.table) == math.inf
    assert rig.writes[-1].listing.due is None


@pytest.mark.parametrize(("command", "winner"), [("/claim", "X"), ("/abort", None)])
def test_after_a_whole_week_the_one_who_waits_may_claim_it_or_call_it_off(command, winner):
    rig = adjourned()
    rig.wait(7 * DAY_SECONDS - 1)
    rig.feed(Arrive(ADA))
    rig.type(0, "/msg are you there?")  # which does not break Bob's silence
    assert rig.refusal(0, command)
    rig.wait(DAY_SECONDS / 10)
    assert rig.refusal(1, command)
    assert {"claim", "abort"} <= {choice.id for choice in rig.view(0).choices}
    rig.type(0, command)
    assert (rig.table.stage, rig.table.round.result.winner) == ("over", winner)


def test_a_late_move_starts_the_week_again():
    rig = adjourned()
    rig.wait(30 * DAY_SECONDS)
    rig.play("1,2")
    assert rig.refusal(0, "/claim") and rig.refusal(1, "/claim")


def test_an_undo_takes_the_clocks_back_with_the_position():
    rig = Rig(first="me", clock="1+30")
    rig.play("1,1", "2,2")
    before = rig.table.round.clocks.left
    for _ in range(3):
        rig.wait(5)
        rig.play("3,3")
        rig.wait(5)
        rig.type(0, "/undo")
        rig.type(1, "yes")
        assert rig.table.round.clocks.left == before == (90, 90)
    assert rig.rebuilt() == rig.table

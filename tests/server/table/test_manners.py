"""Offers that stand, games that wait for both players, aborting, and blocks."""

import pytest

from duelhall_server.table.commands import Arrive, Block, Depart, Leave, Sit
from duelhall_server.table.state import Person, Score
from tests.support.rig import ADA, BOB, Rig


def test_a_draw_offer_outlasts_the_offerers_move_and_not_the_opponents():
    rig = Rig(first="me")
    rig.type(0, "/draw", "1,1")
    assert [choice.key for choice in rig.view(1).choices] == ["yes", "no"]
    rig.type(1, "/pass")
    assert "InvalidMove" in rig.refusal(1, "yes")
    rig.type(0, "/draw", "1,2")
    rig.type(1, "yes")
    assert rig.view(0).result.reason == "agreement"


def test_a_draw_offer_outlasts_a_whole_turn_of_several_actions():
    rig = Rig("tactics", first="me")
    rig.type(0, "/draw")
    while rig.mover() == 0:
        rig.act(0, rig.view(0).legal[0])
    assert rig.table.round.draw_offer == 0


def test_no_rematch_starts_against_an_empty_seat():
    rig = Rig()
    rig.type(0, "/resign", "replay")
    rig.feed(Depart(ADA.id, 0))
    rig.type(1, "replay")
    rig.wait(600)
    assert rig.view(1).status.endswith("Waiting for Ada to come back.") and "NotAllowed" in rig.refusal(
        1, "/claim"
    )
    assert rig.feed(Arrive(ADA)).table.stage == "playing" and "NotAllowed" in rig.refusal(1, "/claim")


def test_a_timed_duo_waits_for_its_host_and_the_guest_may_leave_meanwhile():
    rig = Rig(people=(ADA,), clock="1+0")
    rig.feed(Depart(ADA.id, 0))
    rig.feed(Sit(BOB))
    rig.wait(600)
    assert (rig.view(1).phase, rig.view(1).invitation) == ("waiting", "")
    rig.send(1, Leave())
    rig.feed(Sit(Person(3, "Cy", node="here")))
    table = rig.feed(Arrive(ADA)).table
    assert (table.stage, table.round.clocks.left, table.seats[1].name) == ("playing", (60, 60), "Cy")
    assert rig.rebuilt() == table


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("moves", [(), ("1,1",)])
def test_an_aborted_game_counts_nowhere(moves, who):
    rig = Rig(quick=True)
    rig.play(*moves)
    rig.type(who, "/abort")
    write, view = rig.writes[-1], rig.view(1 - who)
    assert (view.phase, view.result.winner, view.result.reason) == ("over", None, "aborted")
    assert (rig.table.score, write.finished, write.follow_ups) == (Score(), None, ())
    assert "replay" in view.legal and "NotAllowed" in rig.refusal(0, "/review")


def test_once_both_have_moved_it_is_too_late_to_abort():
    rig = Rig()
    rig.play("1,1", "2,2")
    assert "not both of you have moved" in rig.refusal(0, "/abort")


@pytest.mark.parametrize("moves", [(), ("1,1",)])
def test_a_rated_game_is_aborted_when_a_first_move_does_not_come(moves):
    rig = Rig(quick=True)
    for move in moves:
        rig.wait(29)
        rig.play(move)
    rig.wait(29.9)
    assert rig.table.stage == "playing"
    rig.wait(0.1)
    assert rig.view(0).result.reason == "aborted" and rig.writes[-1].finished is None


def test_other_games_are_never_aborted_unasked():
    rated, casual = Rig(quick=True), Rig(clock="5+3")
    rated.play("1,1", "2,2")
    for rig in (rated, casual):
        rig.wait(200)
        assert rig.table.stage == "playing"


def test_a_blocked_player_gets_no_further_game_and_an_unblocked_one_is_heard_again():
    rig = Rig(quick=True)
    rig.type(0, "/resign", "replay")
    rig.send(0, Block(True))
    assert rig.view(0).legal == rig.view(1).legal == ("menu", "quit") and "block" not in rig.view(1).status
    assert [seat.muted for seat in rig.view(0).seats] == [False, True] and not rig.view(1).seats[1].muted
    assert "NotUnderstood" in rig.refusal(1, "replay")
    rig.type(1, "/msg unheard")
    rig.send(0, Block(False))
    rig.type(1, "/msg heard", "replay")
    assert rig.chat(0) == [("Bob", "heard")] and rig.table.stage == "over"

"""Clocks of days, and sides that alternate."""

from random import Random

import pytest

from duelhall_server.table.commands import Depart
from duelhall_server.table.records import table_record, with_cards
from duelhall_server.table.spec import DAY_SECONDS
from duelhall_server.table.timeouts import next_timeout
from duelhall_server.tools.verify import verify
from duelhall_shared.errors import Refusal
from tests.support.rig import ADA, Rig


@pytest.mark.parametrize(
    ("typed", "clock"), [("1d", "1d"), ("14D", "14d"), ("3 days", "3d"), ("2 jours", "2d")]
)
def test_days_are_read_as_people_type_them(typed, clock):
    assert Rig(clock=typed).table.spec.clock == clock


@pytest.mark.parametrize("clock", ["0d", "15d", "1.5d", "d", "3d+2"])
def test_other_days_are_refused_with_the_range(clock):
    with pytest.raises(Refusal, match="1d to 14d"):
        Rig(clock=clock)


def test_each_move_has_the_whole_time_which_outlasts_the_tables_expiry():
    rig = Rig(clock="14d", first="me")
    for move in ("1,1", "2,2", "1,2"):
        rig.wait(14 * DAY_SECONDS - 1)
        rig.play(move)
    assert next_timeout(rig.table) == rig.now + 14 * DAY_SECONDS
    rig.wait(14 * DAY_SECONDS)
    result = rig.view(0).result
    assert (rig.table.stage, result.winner, result.reason) == ("over", "X", "time")
    assert rig.table.round.clocks.left[1] == 0
    assert rig.rebuilt() == rig.table


def test_an_invitation_lasts_a_whole_week_and_then_closes():
    rig = Rig(people=(ADA,), clock="14d")
    rig.wait(7 * DAY_SECONDS)
    assert rig.table.stage == "waiting"
    rig.wait(DAY_SECONDS / 10)
    assert rig.table.stage == "closed"


def test_being_away_forfeits_nothing_not_even_a_timed_pick():
    rig, random = Rig("party", clock="3d", event_rate=1), Random(1)
    while not (rig.view(None).turn and len(rig.view(None).to_move) == 2):
        rig.move_at_random(random) if rig.table.stage == "playing" else [
            rig.type(s, "replay") for s in (0, 1)
        ]
    rig.feed(Depart(2, 0))
    moves = rig.table.round.moves
    rig.wait(2 * DAY_SECONDS)
    assert (rig.table.stage, rig.table.round.moves) == ("playing", moves)
    assert "NotAllowed" in rig.refusal(0, "/claim")


def test_the_next_game_of_days_starts_without_the_one_who_asked_first():
    rig = Rig(clock="3d")
    rig.type(1, "/resign", "replay")
    rig.feed(Depart(2, 0))
    rig.type(0, "replay")
    assert (rig.table.stage, rig.table.round.number) == ("playing", 2)


@pytest.mark.parametrize(("clock", "keys"), [("none", ["keep", "claim"]), ("10+0", ["claim"])])
def test_keeping_the_game_for_later_comes_before_claiming_it(clock, keys):
    rig = Rig(clock=clock)
    rig.feed(Depart(2, 0))
    rig.wait(120)
    assert [choice.key for choice in rig.view(0).choices] == keys


@pytest.mark.parametrize("game", ["classic", "party"])
@pytest.mark.parametrize("table", [{"first": "alternate"}, {"quick": True}])
def test_sides_alternate_after_a_toss_and_each_record_verifies(game, table):
    openers = set()
    for seed in range(6):
        rig, starters = Rig(game, seed=seed, **table), []
        for _ in range(3):
            starters.append(rig.mover())
            rig.type(0, "/resign")
            verify(with_cards(table_record(rig.table), rig.table.spec.cards))
            rig.type(0, "replay")
            rig.type(1, "replay")
        assert starters in ([0, 1, 0], [1, 0, 1])
        openers.add(starters[0])
    assert openers == {0, 1}


def test_aborting_is_no_way_to_get_x():
    rig = Rig(quick=True)
    second = 1 - rig.mover()
    rig.type(second, "/abort", "replay")
    rig.type(1 - second, "replay")
    assert rig.mover() == 1 - second

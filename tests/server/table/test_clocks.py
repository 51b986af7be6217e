from duelhall_server.kit.game import Result
from duelhall_server.kit.rulings import Ending
from duelhall_server.table.commands import AddEntropy
from duelhall_server.table.state import Person
from duelhall_server.table.timeouts import next_timeout
from tests.support.rig import Rig


def test_there_is_no_clock_by_default_and_always_one_in_a_quick_match():
    assert Rig().table.round.clocks is None
    assert Rig(quick=True).table.round.clocks.left == (300, 300)


def test_time_is_charged_to_the_mover_and_the_increment_added():
    rig = Rig(first="me", clock="1+3")
    rig.wait(10)
    rig.play("1,1")
    assert rig.table.round.clocks.left == (53, 60)
    assert [seat.clock_ends for seat in rig.view(None).seats] == [None, rig.now + 60]
    assert next_timeout(rig.table) == rig.now + 60
    rig.wait(59.9)
    assert rig.table.stage == "playing"
    rig.wait(0.1)
    assert rig.table.round.position.result == Result("X", "time", Ending.TIME)


def test_clocks_stay_with_the_seats_when_sides_are_exchanged():
    rig = Rig(first="me", clock="1+0")
    rig.wait(20)
    rig.type(0, "49;3", "/inverser")
    rig.wait(5)
    rig.type(1, "1,1")
    assert rig.table.round.clocks.left == (40, 55)


def test_a_turn_of_several_actions_gets_one_increment():
    rig = Rig("tactics", first="me", clock="1+5")
    while rig.mover() == 0:
        rig.act(0, rig.view(0).legal[0])
    assert rig.table.round.clocks.left == (65, 60)


def test_a_bot_never_loses_on_time():
    rig = Rig(bot="legend", first="opponent", clock="1+0")
    rig.wait(3600)
    assert rig.table.stage == "playing"


def test_only_entropy_for_this_commitment_counts_and_the_start_waits_two_seconds():
    rig = Rig(
        people=(
            Person(1, "Ada", node="here", adds_entropy=True),
            Person(2, "Bob", node="here", adds_entropy=True),
        )
    )
    commitment = rig.view(0).fairness.commitment
    rig.send(0, AddEntropy(commitment, "aa"))
    rig.send(0, AddEntropy(commitment, "bb"))
    rig.send(1, AddEntropy("an earlier one", "cc"))
    rig.wait(1.9)
    assert rig.view(0).phase == "waiting"
    rig.wait(0.1)
    rig.send(1, AddEntropy(commitment, "dd"))
    assert (rig.view(0).phase, rig.table.round.seal.entropy) == ("playing", ("aa", ""))

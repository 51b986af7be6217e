"""A game's actions and the referee's rulings cannot pass for each other."""

import pytest

from duelhall_server.kit import referee
from duelhall_server.kit.chance import RecordedChance
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Ruling
from tests.support.echo_game import ECHO

MISTAKABLE = [*(ruling.value for ruling in Ruling), "DRAW", "=draw", "o:resign", "plain"]


@pytest.mark.parametrize("action", MISTAKABLE)
def test_an_action_spelled_like_a_ruling_is_played_as_an_action(action):
    position, _ = referee.play(ECHO, Position(ECHO.state_type()), "X", action, RecordedChance(()))
    assert (position.state.said, position.passed, position.result) == ((action,), False, None)


@pytest.mark.parametrize("action", MISTAKABLE)
def test_a_record_keeps_the_two_apart(action):
    entries = [referee.write_entry(None, action), referee.write_entry("X", Ruling.RESIGN)]
    _, played, resigned = play_back(ECHO, Record(format=1, game="echo", actions=entries))
    assert (played.move, resigned.move) == (action, Ruling.RESIGN)
    assert (resigned.position.result.winner, resigned.position.result.ending) == ("O", Ending.RESIGNATION)

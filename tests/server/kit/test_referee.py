"""A game's actions and the referee's rulings cannot pass for each other."""

import pytest

from duelhall_server.kit import referee
from duelhall_server.kit.chance import RecordedChance
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Ruling
from tests.support.echo_game import ECHO
from tests.support.words_game import Words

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


class Passing(Words):
    most_actions = 2

    def skip(self, state, side, chance):
        return self.apply(state, side, "", chance)


@pytest.mark.parametrize(
    ("draws", "passes", "ending"), [(True, 2, Ending.PASSES), (False, 4, Ending.TOO_LONG)]
)
def test_two_passes_draw_unless_the_game_says_otherwise_and_no_game_goes_on_for_ever(draws, passes, ending):
    game = type("Changed", (Passing,), {"two_passes_draw": draws})()
    *_, before, last = play_back(game, Record(format=1, game="words", actions=["pass"] * passes))
    assert (before.position.result, last.position.result.ending) == (None, ending)
    assert referee.turn(game, before.position) == passes


@pytest.mark.parametrize(("loser", "winner"), [("X", None), ("O", "X")])
def test_a_flag_gives_no_win_to_a_side_that_cannot_win(loser, winner):
    game = type("Lopsided", (type(ECHO),), {"can_win": lambda self, state, side: side == "X"})()
    position, _ = referee.play(
        game, Position(ECHO.state_type()), loser, Ruling.OUT_OF_TIME, RecordedChance(())
    )
    assert (position.result.winner, position.result.ending) == (winner, Ending.TIME)

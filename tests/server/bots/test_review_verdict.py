"""What a review says first, and whom it blames."""

from duelhall_server.bots import review
from duelhall_server.games.classic.game import GAME
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.record import Record, play_back


def reviewed(*actions):
    plies = list(play_back(GAME, Record(format=1, game="classic", actions=list(actions))))
    asked = review.questions("classic", plies)
    return plies, review.conclude(plies, {number: ask.run(Budget()) for number, ask in asked.items()})


def test_the_winner_made_no_losing_move():
    _, found = reviewed("2,2", "1,2", "X:resign")
    assert found.findings[2].threw_away and found.losing is None


def test_a_drawn_game_has_no_losing_move():
    plies, found = reviewed("2,2", "1,2", "3,2", "1,1", "1,3", "3,1", "2,1", "2,3", "3,3")
    assert plies[-1].position.result.winner is None
    assert found.findings[2].threw_away and found.losing is None


def test_a_win_at_once_comes_first_and_its_moves_are_named_once():
    plies, found = reviewed("1,1", "2,1", "1,2", "2,2", "3,1", "2,3")
    first = found.missed_wins[0]
    assert first.number == 5 and first.threw_away
    assert review.describe(GAME, plies, found, first).count("1,3") == 1

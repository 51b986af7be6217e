import pytest

from duelhall_shared.errors import Code, Refusal
from tests.support.player import X_WINS
from tests.support.rig import Rig


@pytest.fixture
def rig():
    rig = Rig(first="me")
    rig.play(*X_WINS)
    return rig


def test_the_result_shows_with_its_line_and_the_score(rig):
    view = rig.view(1)
    assert (view.phase, view.result.winner, view.board.line) == ("over", "X", ("1,1", "1,2", "1,3"))
    assert rig.told(1)[-1] == "Ada wins by three in a row. Score: Ada 1, Bob 0, draws 0."
    assert view.legal == ("replay", "reset", "quit", "game", "menu")


def test_going_on_needs_the_same_choice_and_a_choice_can_change(rig):
    seq = rig.table.seq
    rig.act(0, "replay", seq)
    rig.act(1, "reset", seq)
    assert rig.table.stage == "over" and "Ada wants to replay" in rig.view(1).status
    assert rig.view(0).awaiting and rig.view(1).awaiting
    rig.act(0, "reset", seq)
    assert (rig.table.stage, rig.table.round.number, rig.table.score.wins) == ("playing", 2, (0, 0))


def test_a_resent_answer_changes_nothing_and_another_is_stale(rig):
    seq = rig.table.seq
    rig.act(0, "replay")
    rig.act(1, "replay")
    table = rig.table
    assert table.score.wins == (1, 0)
    assert rig.act(1, "replay", seq).table is table
    assert rig.act(0, "(1;3)", seq - 1).table is table
    with pytest.raises(Refusal) as refused:
        rig.act(1, "quit", seq)
    assert refused.value.code == Code.STALE


def test_changing_the_game_keeps_the_table(rig):
    rig.type(0, "change game")
    assert "game gomoku" in rig.view(0).legal
    rig.type(0, "gomoku")
    rig.type(1, "y")
    assert (rig.view(1).game, len(rig.view(1).rows), rig.table.score.wins) == ("gomoku", 15, (1, 0))
    assert rig.rebuilt() == rig.table


def test_changing_the_difficulty_seats_another_bot():
    rig = Rig(bot="beginner")
    rig.type(0, "/resign", "4", "The GOAT")
    assert (rig.table.seats[1].name, rig.table.score.wins, rig.table.stage) == ("The GOAT", (0, 0), "playing")


def test_in_party_the_loser_starts():
    rig = Rig("party")
    rig.play(rig.view(rig.mover()).legal[0])
    rig.type(1, "/resign", "replay")
    rig.type(0, "replay")
    assert (rig.view(1).you, rig.view(1).window, rig.view(1).awaiting) == ("X", None, True)

import pytest

from duelhall_kit import BySide, Ending, Refusal, Result, Scoresheet, record_of, scoresheet_of
from tests.support.notated_game import Notated, State

GAME = Notated()


def test_a_game_from_a_given_position_goes_to_a_record_and_back():
    sheet = Scoresheet(["Nf3", "Qxf7#"], BySide("Ada", "Bob"), start=State(("7,5 5,5",)))
    record = record_of(GAME, sheet)
    assert record.actions == ["8,7 6,6", "4,8 2,6"]
    back = scoresheet_of(GAME, record)
    assert (back.actions, back.names, back.start) == (record.actions, sheet.names, sheet.start)
    assert back.result == Result("X", "checkmate") and [len(state.played) for state in back.states] == [
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (Result("O", ""), Result("O", "resignation", Ending.RESIGNATION)),
        (Result("X", "", Ending.TIME), Result("X", "time", Ending.TIME)),
        (Result(None, ""), Result(None, "agreement", Ending.AGREEMENT)),
    ],
)
def test_a_result_that_the_board_does_not_show(given, read):
    back = scoresheet_of(GAME, record_of(GAME, Scoresheet(["e4"], result=given)))
    assert (back.actions, back.result) == (["7,5 5,5"], read)


def test_an_illegal_move_is_named():
    with pytest.raises(Refusal, match=r'action 2 \("Nf6"\)'):
        record_of(GAME, Scoresheet(["e4", "Nf6"]))

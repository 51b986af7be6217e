import pytest

from duelhall_server.kit.actions import match_action
from duelhall_server.kit.cells import cell_index, parse_cell
from duelhall_shared.errors import Refusal


@pytest.mark.parametrize(
    "typed", ["2,3", "2 3", "2;3", "(2;3)", "2, 3", " ( 2 , 3 ) ", "c2", "C2", "02,03", "２，３"]
)
def test_ways_to_type_a_cell(typed):
    assert parse_cell(typed) == "2,3"


@pytest.mark.parametrize("typed", ["", "23", "2,", "2,3,4", "-1,2", "cc2", "2.5,1", "٢,٣"])
def test_anything_else_gets_an_example(typed):
    with pytest.raises(Refusal, match="like 2,3"):
        parse_cell(typed)


@pytest.mark.parametrize("cell", ["0,1", "1,4", "4,1"])
def test_off_the_board(cell):
    with pytest.raises(Refusal, match=f"{cell} is off the board"):
        cell_index(cell, 3)


@pytest.mark.parametrize(
    "typed", ["b5 b4", "B5-B4", "b5b4", "b5xb4", "b5 to b4", "b5 -> b4", "5 2 4 2", "(5;2) (4;2)", "5,2 b4"]
)
def test_ways_to_type_an_action_of_two_cells(typed):
    assert match_action(("4,2 5,2", "5,2 4,2", "5,2"), typed) == "5,2 4,2"


def test_cells_after_a_word_and_nothing_that_only_starts_like_an_action():
    legal = ("wall 2,3", "2,3", "2,3 3,3")
    assert match_action(legal, "Wall c2") == "wall 2,3"
    for text in ("c2 is good", "c2-", "c2 c3 c4", "try c2", "c2 c4"):
        assert match_action(legal, text) is None, text

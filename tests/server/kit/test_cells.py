import pytest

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

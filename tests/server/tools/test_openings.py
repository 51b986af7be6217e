from pathlib import Path

import pytest

from duelhall_server.kit.record import make_record, play_back
from duelhall_server.kit.sides import BySide
from duelhall_server.tools.arena.notation import Notation
from duelhall_server.tools.arena.openings import read_openings
from duelhall_shared.errors import Refusal
from tests.server.games.gomoku.positions import CHANCE
from tests.support.file_fuzzer import setup_of

GOMOCUP = Path(__file__).parents[4] / "shared" / "data" / "gomocup_freestyle15_openings.csv"


def read(data, notation=None, game="gomoku", **options):
    rules, setup = setup_of(game, **options)
    openings = read_openings(
        data if isinstance(data, bytes) else data.encode(), rules, setup, "file", notation
    )
    records = (make_record(rules, setup, BySide("", ""), actions=list(opening)) for opening in openings)
    return [" ".join(ply.action for ply in play_back(rules, record, CHANCE)).strip() for record in records]


@pytest.mark.parametrize(
    "data",
    [
        "8,9 7,7\n",
        "# my moves\r\n\r\nI8  g9 # even\r\n",
        "8, 9  7; 7",
        "8,9, 7,7",
        "8 9 | (7;7)",
        "i8g9",
        "I8,G9,,",
        "1,0, -1,-1",
        "1,0,-1,-1\r",
        "1.0,0.0,-1.0,-1.0",
        "1;0;−1;−1;;",
        "1\t0\t-1\t-1",
        '"1,0, -1,-1"',
        'sep=;\nOpenings;;\nGomocup 2025, 15x15;;\n;;\n"8,9 7,7";;\n;;\n',
        'year,moves\n2025,"8,7 6,6"\n',
        "year,moves,,\n2025,8,7 6,6\n",
        'My moves,,\n,,\n#,Moves,note\n,,\n1,"8,7 6,6",even\n#,Moves,note\n',
        "sep=;\nn;moves\n1;1,0, -1,-1\n",
        "n,opening\n1,i8g9\n",
        "Moves;Note\r\n8,7 6,6;é\r\n".encode("utf-8-sig"),
        "Moves;Note\r\n8,7 6,6;é\r\n".encode("cp1252"),
        "n\tmoves\n1\t8,7 6,6\n".encode("utf-16"),
    ],
)
def test_openings_are_read_as_people_save_them(data):
    assert read(data) == ["8,9 7,7"]


def test_one_negative_number_makes_the_whole_file_offsets():
    assert read("0,0, 1,-1, -2,1\n3,2, 2,3, 4,5") == ["8,8 7,9 9,6", "10,11 11,10 13,12"]
    assert read("0,0, 1,0, 1,3") == ["8,8 8,9 11,9"]


@pytest.mark.parametrize(
    "text",
    ["3,2, 2,3, 4,5", "3,2,2,3,4,5", "3;2;2;3;4;5", 'moves\n"3,2, 2,3, 4,5"', "n;opening\n1;3,2 2,3 4,5"],
)
def test_an_ambiguous_file_names_the_flag_that_settles_it(text):
    with pytest.raises(Refusal, match=r"3,2 is ambiguous\. Add --openings-format"):
        read(text)
    assert read(text, Notation.CELLS) == ["3,2 2,3 4,5"]
    assert read(text, Notation.OFFSETS) == ["10,11 11,10 13,12"]
    assert read(text, Notation.POINTS) == ["3,4 4,3 6,5"]


def test_cells_as_players_type_them_need_no_flag():
    assert read("3,2 2,3 4,5\n1,1") == ["3,2 2,3 4,5", "1,1"]
    assert read("h8i9j7 | take X | 1,1", opening="swap2") == ["8,8 7,9 9,10 take X 1,1"]
    assert read("Mine\n1,1, 2, 2,,\n,,", game="classic") == ["1,1 2,2"]
    assert read("5,5 | shield 5,5", game="tactics") == ["5,5 shield 5,5"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "holds no openings"),
        ("1,1\n2,2 2,2", "line 2: b14 is taken"),
        ("n,moves\n1,", "line 2: the row has no moves"),
        ("8,8 7,7\nnonsense", 'line 2: "nonsense" is not a cell'),
        ("8.8 7,7 6,6", 'line 1: "8.8" is not a cell'),
        ("8.8\n7,7", 'line 1: "8.8" is not a cell'),
        ('1,2,"7,7 8,8"', "line 1: the row has several columns"),
        ("#NAME?\n7,7", 'line 1: "#name.*" is not a cell'),
        ("8,8 7", 'line 1: "7" is not a cell'),
        ("8,-3, 6,-4", "8,-3 is off the 15×15 board as x,y from the centre. Check --set size"),
        ("7,7 0,9", "0,9 is off the 15×15 board .* --openings-format"),
        ("a1 a2 b1 b2 c1 c2 d1 d2 e1", "ends the game"),
    ],
)
def test_bad_openings_are_refused_by_line(data, reason):
    with pytest.raises(Refusal, match=reason):
        read(data)


@pytest.mark.skipif(not GOMOCUP.exists(), reason="the outside data is absent")
def test_gomocups_openings_are_read():
    openings = read(GOMOCUP.read_bytes())
    assert (len(openings), openings[0].split()[0]) == (24, "7,14")

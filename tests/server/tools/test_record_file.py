"""Games in .psq and SGF, and damaged records."""

import json
import re
from pathlib import Path

import pytest

from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import load_game
from duelhall_server.kit.file_formats import write_record
from duelhall_server.kit.record import Player, Record
from duelhall_shared.errors import Refusal

STONES = ["1,20", "1,1", "2,20", "2,1", "3,20", "3,1", "4,20", "4,1", "5,20"]
PSQ = "Piskvorky 20x20, 11:11, 0\n" + "".join(f"20,{n},7\n1,{n},0\n" for n in range(1, 5)) + "20,5,9\n"
SGF = "(;FF[4]GM[4]SZ[20]PB[Zoé]PW[Bob];B[ta];W[aa];B[tb];W[ab];B[tc];W[ac];B[td];W[ad];B[te])"
GO = "(;GM[1]SZ[19]KM[6.5];B[pd];W[dp];B[pq];W[dd];B[fq])"
CASES = Path(__file__).parent / "cases"
OVERLINE = ["1,1", "9,1", "1,2", "9,3", "1,3", "9,5", "1,5", "9,7", "1,6", "9,9", "1,4"]


def read(text, number=1):
    return read_record(text if isinstance(text, bytes) else text.encode(), number)[0]


def export_record(record, extension):
    return write_record(load_game(record.game), record, extension)


def game(actions, names=("Ada", "Bob"), **options):
    players = {"X": Player(names[0]), "O": Player(names[1])}
    return Record(format=1, game="gomoku", options=options, players=players, actions=actions)


def names_of(record):
    return record.players["X"].name, record.players["O"].name


@pytest.mark.parametrize(
    "data",
    [
        PSQ + "Zoé\nBob\n-1\n1,Freestyle20_1\n",
        (PSQ.replace(", 0\n", ", 1\n") + "Bob\nZoé\n0\n").replace("\n", "\r\n").encode("cp1252"),
        SGF,
        SGF.encode("utf-16"),
        SGF.encode("cp1252"),
        SGF.replace("GM[4]", "GM[1]KM[6.5]RU[Japanese]"),
        SGF.replace("GM[4]", "GM[40]"),
        SGF.replace("GM[4]", "CA[GB2312]").encode("gb2312"),
        "From a forum:\n" + SGF.replace(";B[te]", "(;B[te]C[a \\] (;b])(;B[jj])"),
        SGF.replace(";B[ta];W[aa];B[tb]", "AB[ta][tb]AW[aa]"),
    ],
)
def test_other_programs_games_are_read(data):
    record = read(data)
    assert (record.actions, record.options["size"], record.result.winner) == (STONES, 20, "X")
    assert names_of(record) == ("Zoé", "Bob")


@pytest.mark.parametrize("name", ["naïve €5", "ÉÀÇ", "中文", "★★★", "👩‍👩‍👧"])
def test_a_short_file_in_utf_8_is_never_taken_for_another_encoding(name):
    assert names_of(read(f"(;PB[{name}];B[hh])")) == (name, "")


@pytest.mark.parametrize(
    ("charset", "name"), [("Shift_JIS", "山田　太郎"), ("windows-1251", "Иван"), ("gbk", "陆茂")]
)
def test_the_encoding_that_an_sgf_declares_wins(charset, name):
    assert names_of(read(f"(;CA[{charset}]PB[{name}];B[hh])".encode(charset)))[0] == name


@pytest.mark.parametrize("extension", ["sgf", "psq"])
def test_renju_is_saved_and_read_as_renju(extension):
    record = read(export_record(game(OVERLINE[:-1], renju=True), extension))
    assert (record.actions, record.options["renju"], record.result) == (OVERLINE[:-1], True, None)


@pytest.mark.parametrize("rule", ["Renju", "4", "RIF", "Soosyrv-8"])
def test_a_game_of_renju_that_ends_on_a_forbidden_point_is_lost_by_x(rule):
    text = export_record(game(OVERLINE), "sgf").replace("Freestyle", rule)
    assert (read(text).actions, read(text).result.winner) == ([*OVERLINE[:-1], "X:/forfeit"], "O")
    with pytest.raises(Refusal, match=r"action 11 .* forbidden to X"):
        read(text.replace(")", ";W[oo])"))


def test_gomoku_saved_as_go():
    record = read((CASES / "five-as-go.sgf").read_bytes())
    assert (len(record.actions), record.result.winner) == (9, "X")
    assert read("(;GM[1]SZ[15]KM[6.5]RE[W+R];B[hh];W[hi])").result.winner == "O"
    assert read(SGF.replace("GM[4]SZ[20]", "GM[1]SZ[19]").replace("B[t", "B[s")).result.winner == "X"


@pytest.mark.parametrize(
    ("change", "stones"),
    [
        (("", ""), 4),
        (("11,11,510", "0,21,510"), 4),  # off the board
        (("11,11,510\n", ""), 4),  # a crash, or the clock
        (("11,11,510", "1,1,510"), 5),
    ],
)
def test_the_last_line_of_a_psq_names_a_winner_whom_the_board_does_not_show(change, stones):
    record = read((CASES / "forfeit.psq").read_text().replace(*change))
    assert record.actions[stones:] == ["X:/forfeit"]
    assert (record.result.winner, record.result.reason) == ("O", "forfeit")
    for extension in ("psq", "sgf"):
        assert read(export_record(record, extension)) == record


def test_a_five_that_came_too_late_does_not_count():
    record = read(PSQ + "-1\n2,Freestyle")
    assert (record.actions, record.result.winner) == ([*STONES[:-1], "X:/forfeit"], "O")


def test_people_are_people_in_piskvork():
    assert names_of(read((CASES / "person.psq").read_bytes())) == ("", "BETA.zip")
    assert export_record(game([], ("calc.exe", "")), "psq").splitlines()[1:3] == ["homo-1 calc.exe", "homo-2"]


def test_a_game_is_written_with_columns_first():
    record = game(["8,9", "1,2"])
    assert (
        export_record(record, "psq")
        == "Piskvorky 15x15, 0:0, 0\r\n9,8,0\r\n2,1,0\r\nhomo-1 Ada\r\nhomo-2 Bob\r\n-1\r\n"
    )
    assert export_record(record, "sgf").endswith("SZ[15]RU[Freestyle]PB[Ada]PW[Bob]\n;B[ih]\n;W[ba])\n")


@pytest.mark.parametrize("extension", ["sgf", "psq"])
def test_a_saved_game_comes_back(extension):
    def again(record):
        return read(export_record(record, extension))

    assert again(game(["20,20"], size=20)).actions == ["20,20"]
    assert again(game(OVERLINE)).result.winner == "X"
    assert again(game(OVERLINE, exact=True)).result is None
    swapped = again(game(["8,8", "8,9", "9,9", "take X", "7,7"], ("A]\\", "Zoé"), opening="swap2"))
    assert (swapped.actions, names_of(swapped)) == (["8,8", "8,9", "9,9", "7,7"], ("Zoé", "A]\\"))
    assert again(game(["8,8"], ("1,2", "3,4"))).actions == ["8,8"]


@pytest.mark.parametrize("ending", ["X:resign", "O:out-of-time", "X:/forfeit", "draw"])
def test_sgf_keeps_passes_and_endings(ending):
    actions = ["8,8", "pass", "9,9", ending]
    assert read(export_record(game(actions), "sgf")).actions == actions


def test_play_after_a_longer_line_shows_that_exactly_five_win():
    text = export_record(game([*OVERLINE, "15,15"], exact=True), "psq").replace("0,Standard", "")
    assert read(text).options["exact"]


def test_a_collection_gives_the_game_asked_for():
    assert read(SGF + "(;GM[4];B[hh])", 2).actions == ["8,8"]
    with pytest.raises(Refusal, match="no game 2"):
        read(SGF, 2)


@pytest.mark.parametrize(
    ("record", "extension", "reason"),
    [
        (game(["pass"]), "psq", "cannot hold a pass"),
        (game([], k=4), "sgf", "k=4"),
        (game([]), "pdf", "json or sgf or psq"),
        (Record(format=1, game="classic", actions=[]), "sgf", "classic is saved as json, not"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(record, extension, reason):
    with pytest.raises(Refusal, match=reason):
        export_record(record, extension)


def record_with(**fields):
    return json.dumps({"format": 1, "game": "classic", "actions": []} | fields)


def test_a_record_that_went_through_other_hands():
    clean = read(record_with())
    assert read(f"```json\r\n// my game\r\n{record_with()}\r\n```\r\n") == clean
    assert read(record_with(format=1.0)) == read(record_with(format="1")) == clean


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (PSQ.replace("20x20", "30x20"), "its board is 30×20"),
        (PSQ.replace("1,2,0", "oops"), 'line 5: "oops" is not a move'),
        (PSQ + "3,x,0", 'line 11: "3,x,0" is not a move'),
        (PSQ.replace("1,2,0", "1,1,0"), 'action 4 ("1,1"): a20 is taken'),
        (PSQ + "-1\n1,Caro", "a game of Caro"),
        (GO, "a game of Go"),
        (GO.replace("KM[6.5]", ""), "a game of Go"),
        (GO.replace("GM[1]", ""), "a game of Go"),
        (GO.replace("KM[6.5]", "RE[B+R]")[:-1] + ";W[pd])", "a game of Go"),
        (SGF.replace("GM[4]", "GM[1]RE[B+3.5]"), "a game of Go"),
        ("(;GM[11]SZ[11];B[a1];W[c3])", "a game of another kind"),
        (PSQ.replace("1,2,0", "1,1,0") + "-1\n2,Standard", "a20 is taken"),
        (SGF.replace("W[aa]", "B[aa]"), "move 2 is Black's, out of turn"),
        (SGF[:-9], "cut short"),
        ("", "the file is empty"),
        ("hello", "not JSON, .sgf or .psq"),
        (record_with()[:-3], "cut short at line 1"),
        (record_with(format="2"), "it has format 2"),
        (record_with(format=1.5), "Expected `int`, got `float` - at `$.format`"),
        (record_with(actions=["1,1", 7]), "Expected `str`, got `int` - at `$.actions[1]`"),
        (record_with(actions=None), "missing required field `actions`"),
        (record_with(chance=[["a", 2.5, 1]]), "`$.chance[0][1]`"),
        (record_with(chance=[["a"]]), "length 3"),
        (record_with(players={"Z": {}}), "'Z'"),
        (record_with(players={"X": {"bot": "god"}}), "'god'"),
        (record_with(proof={}), "missing required field `version`"),
    ],
)
def test_damage_is_named(text, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read(text)

"""Games in .psq and SGF, and damaged records."""

import json
import re

import pytest

from duelhall_server.games.registry import load_game
from duelhall_server.kit.file_formats import write_record
from duelhall_server.kit.record import Player, Record
from duelhall_server.tools.record_file import read_record
from duelhall_shared.errors import Refusal

STONES = ["1,20", "1,1", "2,20", "2,1", "3,20", "3,1", "4,20", "4,1", "5,20"]
PSQ = "Piskvorky 20x20, 11:11, 0\n" + "".join(f"20,{n},7\n1,{n},0\n" for n in range(1, 5)) + "20,5,9\n"
SGF = "(;FF[4]GM[4]SZ[20]PB[Zoé]PW[Bob];B[ta];W[aa];B[tb];W[ab];B[tc];W[ac];B[td];W[ad];B[te])"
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
        SGF.replace("GM[4]", "CA[GB2312]").encode("gb2312"),
        "From a forum:\n" + SGF.replace(";B[te]", "(;B[te]C[a \\] (;b])(;B[jj])"),
        SGF.replace(";B[ta];W[aa];B[tb]", "AB[ta][tb]AW[aa]"),
    ],
)
def test_other_programs_games_are_read(data):
    record = read(data)
    assert (record.actions, record.options["size"], record.result.winner) == (STONES, 20, "X")
    assert names_of(record) == ("Zoé", "Bob")


def test_a_game_is_written_with_columns_first():
    record = game(["8,9", "1,2"])
    assert export_record(record, "psq") == "Piskvorky 15x15, 0:0, 0\r\n9,8,0\r\n2,1,0\r\nAda\r\nBob\r\n-1\r\n"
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


@pytest.mark.parametrize("ending", ["X:resign", "O:out-of-time", "X:abandon", "draw"])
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


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (PSQ.replace("20x20", "30x20"), "its board is 30×20"),
        (PSQ.replace("1,2,0", "oops"), 'line 5: "oops" is not a move'),
        (PSQ + "3,x,0", 'line 11: "3,x,0" is not a move'),
        (PSQ.replace("1,2,0", "1,1,0"), 'action 4 ("1,1"): 1,1 is taken'),
        (PSQ + "-1\n1,Renju", "a game of Renju"),
        (SGF.replace("GM[4]", "GM[1]"), "a game of Go"),
        (SGF.replace("W[aa]", "B[aa]"), "move 2 is Black's, out of turn"),
        (SGF[:-9], "cut short"),
        ("", "the file is empty"),
        ("hello", "not JSON, .sgf or .psq"),
        (record_with()[:-3], "cut short at line 1"),
        (record_with(format=1.5), '"format" should be a whole number, and is a decimal number'),
        (record_with(actions=["1,1", 7]), "action 2 should be text in quotes, and is a whole number"),
        (record_with(actions=None), 'the file has no "actions"'),
        (record_with(chance=[["a", 2.5, 1]]), "item 2 of draw 1 should be a whole number"),
        (record_with(chance=[["a"]]), "draw 1 should have 3 items"),
        (record_with(players={"Z": {}}), '"players" cannot hold "Z"'),
        (record_with(players={"X": {"bot": "god"}}), '"bot" of "players" cannot be "god"'),
        (record_with(proof={}), '"proof" has no "version"'),
    ],
)
def test_damage_is_explained_in_a_players_words(text, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read(text)

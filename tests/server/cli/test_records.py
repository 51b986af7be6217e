import json

import pytest

from tests.support.duel_here import duel_here
from tests.support.player import X_WINS, duo, play
from tests.support.server import one_line_failure, run_duel

RECORD = {"format": 1, "game": "classic", "actions": list(X_WINS)}


def run_on(folder, content, *words):
    (folder / "game.json").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    return duel_here(folder, words[0], "game.json", *words[1:])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay(tmp_path, encoding):
    printed = run_on(tmp_path, json.dumps(RECORD).encode(encoding), "replay", "--json").stdout
    assert json.loads(printed) == {
        "rows": ["XXX", "OO.", "..."],
        "result": {"winner": "X", "reason": "three in a row"},
        "legal": [],
    }


def test_replay_lists_the_actions_of_whoever_is_to_move(tmp_path):
    printed = run_on(tmp_path, RECORD | {"actions": list(X_WINS[:4])}, "replay", "--json").stdout
    assert json.loads(printed)["legal"] == ["1,3", "2,3", "3,1", "3,2", "3,3"]


def analysed(folder, content, *words):
    return json.loads(run_on(folder, content, "analyse", "--json", "--seconds", "0.05", *words).stdout)


def test_analyse_gives_the_best_moves_of_a_record_or_a_line(tmp_path):
    found = analysed(tmp_path, RECORD | {"actions": list(X_WINS[:4])})
    assert found["best"][0] == {"action": "1,3", "value": 1, "line": ["1,3"], "wins_in": 1}
    assert found["exact"] and [line["value"] for line in found["best"]] == [1, 0, -1]
    assert analysed(tmp_path, b"1. 1,1 2,1 2. 1,2 2,2", "--as", "classic") == found
    assert analysed(tmp_path, RECORD) == {"best": [], "exact": True, "depth": 0}
    printed = run_on(tmp_path, b"2,2 1,2", "analyse", "--as", "classic").stdout
    assert "X to move. Exact" in printed and "wins in 3" in printed


def test_analyse_reads_gomoku_as_its_books_write_it(tmp_path):
    found = analysed(tmp_path, b"h8a1i8a3j8a5g8a7", "--as", "gomoku")
    assert found["best"][0]["action"] in ("8,6", "8,11") and found["best"][0]["value"] == 1


@pytest.mark.parametrize(
    ("content", "words", "named"),
    [
        (b"h8 i9", (), "--as"),
        (b"h8 i9 h8", ("--as", "gomoku"), 'Move 3 ("h8"): h8 is taken'),
        (b"h8 k11", ("--as", "gomoku", "--set", "size=9"), 'Move 2 ("k11")'),
        (b"h8 a1 h9 a3 i10 a5 j10 a7 h10", ("--as", "renju"), "two threes"),
        (
            b"(;GM[4]SZ[15];B[hh];W[aa];B[hg];W[ac];B[if];W[ae];B[jf];W[ag];B[hf])",
            ("--as", "renju"),
            "not of Renju",
        ),
        (RECORD, ("--as", "gomoku"), "holds a game of classic"),
        (RECORD, ("--seconds", "nan"), "--seconds"),
    ],
)
def test_analyse_names_what_is_wrong(tmp_path, content, words, named):
    assert named in one_line_failure(run_on(tmp_path, content, "analyse", *words))


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (RECORD | {"actions": ["1,1", "1,1"]}, 'InvalidMove: action 2 ("1,1"): 1,1 is taken by X'),
        (RECORD | {"actions": [*X_WINS, "3,3"]}, "action 6"),
        (RECORD | {"format": 2}, "format 2"),
        (RECORD | {"rules_version": 99}, "upgrade"),
        (RECORD | {"actions": [1]}, "$.actions[0]"),
        (RECORD | {"game": "tactics"}, "does not have"),
        (b"{", "not JSON"),
        (b" " * (5 * 2**20 + 1), "5 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record(tmp_path, content, named):
    result = run_on(tmp_path, content, "replay")
    assert named in one_line_failure(result) and result.returncode == 1


@pytest.mark.parametrize("name", ["out.sgf", "OUT.PSQ", "out.json"])
def test_a_game_is_saved_in_another_format_and_nothing_is_overwritten(tmp_path, name):
    record = {"format": 1, "game": "gomoku", "options": {"size": 20}, "actions": ["20,1", "2,3"]}
    before = run_on(tmp_path, record, "replay", "--json", "--save", name).stdout
    assert duel_here(tmp_path, "replay", name, "--json").stdout == before != ""
    assert "exists already" in one_line_failure(run_on(tmp_path, record, "replay", "--save", name))


def test_a_collection_is_reviewed_and_says_that_it_has_more_games(tmp_path, monkeypatch):
    monkeypatch.setattr("duelhall_server.bots.review.SECONDS_AN_ACTION", 0.01)
    result = run_on(tmp_path, b"(;GM[4]SZ[20];B[tt])(;GM[4])", "review")
    assert "1. X t1" in result.stdout and "first of 2 games" in result.stderr


@pytest.mark.parametrize("command", ["replay", "review"])
def test_the_straw_stays_with_the_seat_that_drew_it(tmp_path, command):
    """Ada picks the short one, so Bob becomes X."""
    draws = [
        ["straw picker", 2, 0],
        ["longer straw", 2, 1],
        ["short straw cm", 7, 0],
        ["long straw cm", 7, 0],
    ]
    record = {
        "format": 1,
        "game": "party",
        "open_start": True,
        "actions": ["pick 1", "O:resign"],
        "chance": draws,
    }
    lines = run_on(
        tmp_path, record | {"players": {"X": {"name": "Ada"}, "O": {"name": "Bob"}}}, command
    ).stdout
    assert "1. O pale straw" in lines
    assert command == "review" or (lines.startswith("X: Bob\nO: Ada\n") and "X wins" in lines)


def test_review_and_verify_a_servers_record(server, tmp_path):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    record = server.record(ada.view["code"])
    review = json.loads(run_on(tmp_path, record, "review", "--json").stdout)
    assert (review["losing_action"], review["better"]) == (2, ["2,2"])
    assert record["proof"]["commitment"] in run_on(tmp_path, record, "verify").stdout
    record["proof"]["seed"] += "0"
    assert "commitment" in one_line_failure(run_on(tmp_path, record, "verify"))


def test_bench_plays_real_matches(server, tmp_path):
    before = server.metric("moves_total")
    report = json.loads(
        run_duel(tmp_path, "bench", "--server", server.url, "--matches", 3, "--seconds", 0.1, "--json").stdout
    )
    assert report["errors"] == {} and 0 < report["moves"] <= server.metric("moves_total") - before
    assert 0 < report["p50_ms"] <= report["p99_ms"]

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
    }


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

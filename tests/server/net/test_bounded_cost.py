"""No input costs, or stores, much more than its own size, and limits follow the player."""

import sqlite3
from contextlib import closing

import pytest

from duelhall_server.hall import writes
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, Player, duo, play
from tests.support.waiting import wait_for

COMBINING = "a" + "\u0315" * 1000 + "\u0316" * 1000


def stored_bytes(server):
    with closing(sqlite3.connect(server.db)) as db:
        sums = (
            "sum(length(body)) FROM events",
            "sum(length(record)) FROM games",
            "sum(length(cards)) FROM card_lists",
        )
        return sum(db.execute(f"SELECT {query}").fetchone()[0] or 0 for query in sums)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "line", "text": COMBINING},
        {"type": "line", "text": "a " * 8000},
        {"type": "act", "seq": 1, "action": COMBINING},
        {"type": "new", "game": COMBINING},
        {"type": "new", "bot": COMBINING},
        {"type": "new", "options": {COMBINING: 1}},
        {"type": "new", "game": "triad", "options": {"rules": [["same"] * 1000]}},
        {"type": "join", "code": "x/t/" * 4000},
        {"type": "choose", "address": "/", "step": 0, "choice": "text", "value": COMBINING},
    ],
    ids=lambda message: message["type"],
)
def test_a_long_text_is_refused_before_any_work(server, message):
    ada = Player(server)
    before = ada.line("/deck")
    assert ada.ask(**message)["code"] == "TooLong"
    assert ada.look()["title"] == before["title"]


@pytest.mark.parametrize("game", ["classic", "triad"])
def test_a_game_stores_its_own_moves_and_chat_alone(local_server, monkeypatch, game):
    monkeypatch.setattr(writes, "SNAPSHOT_EVERY", 32)
    ada, bob = duo(local_server, game)
    for _ in range(100):
        ada.line("/msg " + "😀" * 500)

    def rematches(count):
        for _ in range(count):
            ada.line("/resign")
            ada.line("replay")
            bob.line("replay")
        return stored_bytes(local_server)

    settled = rematches(32)  # each is three rows, so the log is at the same point between snapshots again
    assert (rematches(32) - settled) / 32 < 3000
    assert len(bob.again(local_server, whole_chat=True).chat) == 100


def test_what_is_no_move_does_not_grow_the_log_and_the_record_is_whole(local_server):
    ada, bob = duo(local_server)
    play(ada, bob, *X_WINS[:4])
    for _ in range(600):
        ada.line("/mute")
    local_server.restart()
    ada = ada.again(local_server)
    ada.act(X_WINS[4])
    assert stored_bytes(local_server) < 60_000
    assert local_server.record(ada.view["code"])["actions"] == list(X_WINS)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with LocalServer(
        tmp_path_factory.mktemp("limited"), hello_rate=8, address_rate=12, no_rate_limits=False
    ) as server:
        yield server


def test_the_limit_on_chat_follows_the_player_and_hello_has_a_rate(limited):
    ada, bob = duo(limited)
    for _ in range(4):
        for _ in range(5):
            ada.line("/msg hi")
        ada = ada.again(limited)
    bob.look()
    assert 5 <= len(bob.chat) < 10
    refusal = Player(limited, greet=False).ask(type="hello", protocol=1, token=ada.token)
    assert (refusal["code"], "8 connections" in refusal["reason"]) == ("RateLimited", True)
    assert ada.look()["phase"] == "playing"


def test_new_games_are_limited_like_new_tables(limited):
    ada = Player(limited)
    ada.ask(type="new", bot="legend", options={"first": "me"})
    answers = [ada.line(line) for _ in range(14) for line in ("/resign", "replay")]
    assert [a["reason"] for a in answers if a.get("code") == "RateLimited"][:1] == [
        "The limit is 12 new games a minute from one address."
    ]
    assert 13 <= ada.look()["round"] <= 14


def test_a_duplicate_refused_while_its_original_waits_is_still_a_repeat(tmp_path):
    with LocalServer(tmp_path, message_burst=4, message_rate=10, no_rate_limits=False) as server:
        ada, bob = duo(server)
        message = {"type": "line", "text": "/msg once", "id": 50}
        with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            for _ in range(12):
                ada.send(**message)
            ada.until(lambda frame: frame.get("code") == "RateLimited")
        ada.until(lambda frame: frame["type"] == "chat")
        ada.last_id = 50

        def is_taken(**sent):
            ada.send(**sent)
            return ada.until(lambda frame: frame.get("id") == sent["id"])["type"] != "error"

        wait_for(lambda: is_taken(type="look", id=51))
        wait_for(lambda: is_taken(**message))
        bob.look()
        assert bob.chat == [("Ada", "once")]

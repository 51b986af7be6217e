"""`duel admin`, on a server that runs."""

import io
import re
import sqlite3
from contextlib import closing

import msgspec
import pytest

from duelhall_server.hall import maintenance, removal
from duelhall_server.kit.record import Record
from duelhall_server.tools.verify import verify
from duelhall_shared.errors import DuelError
from tests.support.accounts import member
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import one_line_failure, run_duel
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("admin"), trusted_proxies="127.0.0.1") as running:
        yield running


def hello(server, player=None, **options):
    stranger = Player(server, greet=False, **options)
    return stranger.ask(type="hello", protocol=1, name="Anyone", token=player and player.token)


def test_lists_reports_and_renaming(server):
    ada, troll = duo(server, names=("Reporter", "Troll"))
    troll.line("/msg rude words")
    ada.line("/report please look")
    reports = server.admin("reports").stdout
    assert "please look" in reports and "Troll: rude words" in reports
    assert "Reporter v Troll" in server.admin("tables").stdout
    assert server.admin("rename", "troll", "Lamb").returncode == 0
    ada.wait(lambda view: view["seats"][1]["name"] == "Lamb")
    assert "Lamb" in server.admin("players").stdout
    assert "no player" in one_line_failure(server.admin("kick", "Troll"))


def test_a_kick_lets_one_back_in_and_a_ban_does_not(server):
    player = Player(server, "Noisy")
    server.admin("kick", "Noisy")
    assert player.close_code() == 4003
    player = player.again(server)
    server.admin("ban", "Noisy")
    assert player.close_code() == 4003 and hello(server, player)["code"] == "Banned"
    server.admin("unban", "Noisy")
    assert hello(server, player)["type"] == "welcome"


def test_banning_a_network(server):
    headers = {"X-Forwarded-For": "192.0.2.7"}
    player = Player(server, headers=headers)
    server.admin("ban", "192.0.2.0/24")
    assert player.close_code() == 4003
    assert Player(server, greet=False, headers=headers).receive()["code"] == "Banned"
    assert hello(server)["type"] == "welcome"


def test_deleting_leaves_nothing_of_the_player_and_opponents_keep_their_games(server):
    ada, leaver = duo(server, names=("Stayer", "Forgettable"))
    leaver.line("/msg forget this")
    ada.line("/msg keep this")
    play(ada, leaver, *X_WINS)
    for player in (ada, leaver):
        player.act("replay")
    code = ada.wait(round=2, phase="playing")["code"]
    server.admin("delete", "Forgettable")
    assert leaver.close_code() == 4003
    assert ada.wait(phase="over")["seats"][1]["name"] == "A former player"
    ada = ada.again(server, whole_chat=True)
    assert ada.view["result"] == {"winner": "X", "reason": "resignation"}
    assert ada.chat == [("Stayer", "keep this")]
    record = server.record(code)
    assert (record["actions"], record["players"]["O"]["name"]) == (list(X_WINS), "A former player")
    verify(msgspec.convert(record, Record))
    assert [choice["label"] for choice in ada.line("/history")["choices"]][:2] == ["Beat A former player"] * 2
    assert hello(server, leaver)["token"] != leaver.token
    stored = b"".join(file.read_bytes() for file in server.folder.glob("duel.db*"))
    assert b"Stayer" in stored and b"Forgettable" not in stored and b"forget this" not in stored


def number_of(server, name):
    return next(
        line.split()[0] for line in server.admin("players").stdout.splitlines() if line.endswith(name)
    )


def test_a_word_that_fits_two_players_or_none_is_refused_with_the_candidates(server):
    Player(server, "Seventh")
    number = number_of(server, "Seventh")
    Player(server, f"00{number}"), Player(server, "Other")
    digits, other = number_of(server, f"00{number}"), number_of(server, "Other")
    refusal = one_line_failure(server.admin("delete", f"00{number}"))
    assert f"Seventh#{number}, 00{number}#{digits}" in refusal
    assert f"Seventh#{number}, Other#{other}" in one_line_failure(server.admin("delete", f"Seventh#{other}"))
    assert server.admin("kick", f"seventh #{number}").stdout == f"Seventh#{number} is kicked.\n"
    assert "--most" in one_line_failure(server.admin("players", "--most", "9" * 30))


def test_an_account_is_not_taken_for_a_guest_of_its_name(server):
    Player(server, "Twin"), member(server, "Twin")
    refusal = one_line_failure(server.admin("delete", "Twin"))
    assert re.search(r"use one of Twin#\d+ \(an account\), Twin#\d+$", refusal.strip())


@pytest.mark.parametrize("word", ["close", "password"])
def test_on_a_terminal_nothing_is_lost_without_a_yes(server, monkeypatch, word):
    ada, bob = duo(server, names=(f"Spared {word}", "Bob"))
    typed = io.StringIO("\n")
    monkeypatch.setattr(typed, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("sys.stdin", typed)
    assert (
        "nothing was changed" in server.admin(word, ada.view["code"] if word == "close" else ada.name).stderr
    )
    play(ada, bob, *X_WINS)


@pytest.mark.parametrize("answer", ["n", "y"])
def test_on_a_terminal_delete_shows_whom_and_asks(server, monkeypatch, answer):
    name = Player(server, f"Asked {answer}").name
    number, typed = number_of(server, name), io.StringIO(f"{answer}\n")
    monkeypatch.setattr(typed, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("sys.stdin", typed)
    assert f"Delete {name}#{number} for good" in server.admin("delete", name).stdout
    assert (name in server.admin("players").stdout) == (answer == "n")


def test_a_ban_resigns_the_players_games(server):
    ada, banned = Player(server, "Patient"), Player(server, "Unruly")
    for player in (ada, banned):
        player.ask(type="seek", clock="3d")
    play(*sorted((ada, banned), key=lambda one: one.wait(phase="playing")["you"] != "X"), "1,1", "2,2")
    server.admin("ban", "Unruly")
    assert banned.close_code() == 4003
    view = ada.wait(phase="over")
    assert view["result"] == {"winner": view["you"], "reason": "resignation"}
    assert view["seats"][0]["rating_change"] == 105


def test_the_server_finishes_a_deletion_that_was_cut_short(local_server, monkeypatch):
    ada, leaver = duo(local_server, names=("Stayer", "Forgettable"))
    code = ada.view["code"]
    for number in range(2, 14):
        ada.line("/resign")
        for player in (ada, leaver):
            player.wait(phase="over")
            player.act("replay")
        ada.wait(round=number, phase="playing")
    local_server.stop()

    def names():
        with closing(sqlite3.connect(local_server.db)) as db:
            return {name for (name,) in db.execute("SELECT name1 FROM games")}

    def until_half_way(*args, work=removal._work_a_slice):
        if len(names()) == 2:
            raise DuelError("cut short")
        return work(*args)

    with monkeypatch.context() as patched:
        patched.setattr(removal, "SLICE_SECONDS", 0)
        patched.setattr(removal, "_work_a_slice", until_half_way)
        assert "cut short" in one_line_failure(local_server.admin("delete", "Forgettable"))
    monkeypatch.setattr(maintenance, "LATE_COMMIT_SECONDS", 0)
    local_server.start()
    wait_for(lambda: names() == {"A former player"})
    assert local_server.record(code, 12)["players"]["O"]["name"] == "A former player"


def test_a_clubs_password(tmp_path):
    with LocalServer(tmp_path, password="sésame") as club:
        assert hello(club)["code"] == "BadPassword"
        assert Player(club, password="sésame").view["phase"] == "menu"
        assert club.get("/api/tables/AAAAAAAA/games/1").status_code == 401
        assert club.get("/api/tables/AAAAAAAA/games/1", auth=("", "sésame")).status_code == 404
        played = run_duel(tmp_path, "--server", club.url, "--name", "Ada", stdin="wrong\nsésame\n")
        assert (
            "not the password" in played.stdout
            and "Welcome" in played.stdout
            and "sésame" not in played.stdout
        )


@pytest.mark.parametrize("words", [["delete"], ["ban", "delete"]])
def test_a_server_that_has_not_heard_of_a_deletion_cannot_write_the_player_back(tmp_path, monkeypatch, words):
    monkeypatch.setattr(maintenance, "EVERY_SECONDS", 3600)
    with LocalServer(tmp_path) as server:
        zoe, bob = duo(server, names=("Zephyrine", "Bob"))
        for word in words:
            assert server.admin(word, "Zephyrine").returncode == 0
        assert zoe.act("2,2")["type"] == "error"
        bob.look()
        assert bob.wait(phase="over")["result"]["winner"] == "O"
        with closing(sqlite3.connect(server.db)) as database:
            assert not [row for row in database.iterdump() if "Zephyrine" in row]

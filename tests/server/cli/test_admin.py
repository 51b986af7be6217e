"""`duel admin`, on a server that runs."""

from pathlib import Path

import msgspec
import pytest

from duelhall_server.kit.record import Record
from duelhall_server.tools.verify import verify
from tests.support.player import X_WINS, Player, duo, play
from tests.support.server import Server, one_line_failure, run_duel


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("admin"), "--trusted-proxies", "127.0.0.1") as running:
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


def test_deleting_leaves_nothing_of_the_player_and_opponents_keep_their_games(server, tmp_path):
    ada, leaver = duo(server, names=("Stayer", "Forgettable"))
    leaver.line("/msg forget this")
    ada.line("/msg keep this")
    play(ada, leaver, *X_WINS)
    for player in (ada, leaver):
        player.act("replay")
    code = ada.wait(round=2, phase="playing")["code"]
    server.admin("delete", "Forgettable")
    assert (leaver.close_code(), ada.close_code()) == (4003, 1012)
    ada = ada.again(server, whole_chat=True)
    assert ada.view["result"] == {"winner": "X", "reason": "resignation"}
    assert ada.chat == [("Stayer", "keep this")]
    record = server.record(code)
    assert (record["actions"], record["players"]["O"]["name"]) == (list(X_WINS), "A former player")
    verify(msgspec.convert(record, Record))
    assert [choice["label"] for choice in ada.line("/history")["choices"]][:2] == ["Beat A former player"] * 2
    assert hello(server, leaver)["token"] != leaver.token
    run_duel(tmp_path, "db", "copy", server.db, "backup.db")
    backup = Path(tmp_path, "backup.db").read_bytes()
    assert b"Stayer" in backup and b"Forgettable" not in backup and b"forget this" not in backup


def test_a_clubs_password(tmp_path):
    with Server(tmp_path, "--password", "sésame") as club:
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

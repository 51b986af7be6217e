"""Games that go on while their players come and go, and `duel status`."""

import socket

import pytest

from duelhall_client.profile import Identity
from tests.support.player import X_WINS, Player
from tests.support.server import Server, run_duel
from tests.support.waiting import wait_for

HASTY = ("--claim-seconds", 0.01, "--first-move-seconds", 0.01, "--expire-hours", 0.00001)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("days"), *HASTY) as running:
        yield running


def awaiting(server, player):
    answer = server.get("/api/awaiting", headers={"Duel-Token": player.token}).raise_for_status().json()
    return [(table["code"], table["why"]) for table in answer["tables"]]


def game_of_days(host, guest, clock="3d"):
    """The host has X, and is not there."""
    code = host.ask(type="new", options={"clock": clock, "first": "me"})["code"]
    host.line("/home")
    assert guest.ask(type="join", code=code)["phase"] == "playing"
    guest.line("/home")
    return code


def test_a_rated_game_of_days_is_played_in_visits_across_restarts(server):
    ada, bob = Player(server), Player(server, "Bob")
    code = ada.ask(type="seek", clock="3d")["code"]
    ada.socket.close()
    server.restart()
    bob = bob.again(server)
    view = bob.ask(type="seek", clock="3 days")
    assert (view["code"], view["phase"], view["seats"][0]["clock"]) == (code, "playing", 3 * 86_400)
    assert bob.line("/claim")["code"] == "NotAllowed"
    bob.line("/home")
    mover, other = (bob, ada) if view["you"] == "X" else (ada, bob)
    for number, move in enumerate(X_WINS):
        if number == 2:
            server.restart()
        assert (awaiting(server, mover), awaiting(server, other)) == ([(code, "your_turn")], [])
        visit = mover.again(server)
        if visit.view["code"] is None:
            visit.line("/next")
        view = visit.act(move)
        visit.socket.close()
        mover, other = other, mover
    assert view["result"]["winner"] == "X"
    assert sorted(seat["rating_change"] for seat in view["seats"]) == [-105, 105]
    assert server.record(code)["options"]["clock"] == "3d"


def test_next_goes_round_the_games_that_wait_with_the_most_pressing_first(server):
    ada, bob = Player(server), Player(server, "Bob")
    slow, fast, middle = (game_of_days(ada, bob, clock) for clock in ("7d", "1d", "3d"))
    assert bob.line("/next")["reason"] == "No game is waiting for you."
    assert [ada.line("/next")["code"] for _ in range(4)] == [fast, middle, slow, fast]
    for code in (middle, slow):
        ada.act("1,1")
        assert ada.line("/next")["code"] == code
    ada.act("1,1")
    assert ada.line("/next")["reason"] == "No other game is waiting for you."
    wait_for(lambda: len(awaiting(server, bob)) == 3)


def test_a_standing_seek_outlasts_a_new_start_of_the_client(server):
    ada = Player(server)
    code = ada.ask(type="seek", game="party", clock="2d")["code"]
    assert ada.again(server, start={}).view["home"]
    assert Player(server, "Bob").ask(type="seek", game="party", clock="2d")["code"] == code


def test_the_fifty_first_table_is_refused_to_a_seeker_too(server):
    ada = Player(server)
    for _ in range(50):
        ada.ask(type="new", options={"clock": "1d"})
        ada.line("/home")
    assert "50 open tables" in ada.ask(type="seek")["reason"]


def test_status_tells_what_waits_and_leaves_a_running_client_alone(server, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    ada, bob = Player(server), Player(server, "Bob")
    codes = [game_of_days(ada, bob) for _ in range(2)]
    ada.ask(type="join", code=codes[0])
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hung = f"127.0.0.1:{silent.getsockname()[1]}"
        for url, player in ((server.url, ada), (server.url, bob), (f"http://{hung}", ada), ("embedded", ada)):
            Identity(url, player.name, player.token).save()
        (tmp_path / "identities" / "damaged.json").write_text("{")
        told = run_duel(tmp_path, "status", "--verbose", "--seconds", 2)
    site = server.url.removeprefix("http://")
    assert (told.returncode, told.stderr) == (0, "")
    assert {
        f"{site} (Ada): your turn in 2 games",
        f"  {codes[1]}  classic: Ada v Bob",
        f"{site} (Bob): nothing waits",
        f"{hung}: did not answer",
        "this computer: is not running",
    } <= set(told.stdout.splitlines())
    assert ada.act("1,1")["rows"][0] == "X.."
    lines = run_duel(tmp_path, "status", "--seconds", 30).stdout.splitlines()
    assert lines == [f"{site} ({name}): your turn in 1 game" for name in ("Ada", "Bob")]


def test_what_waits_is_told_only_for_a_known_key(server):
    assert server.get("/api/awaiting").status_code == 401
    assert server.get("/api/awaiting", headers={"Duel-Token": "duel-key-unknown"}).status_code == 401

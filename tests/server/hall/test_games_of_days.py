"""Games that go on while their players come and go, and `duel status`."""

import socket

import pytest

from duelhall_client.profile import Identity
from tests.support.duel_here import duel_here
from tests.support.local_server import LocalServer
from tests.support.player import X_WINS
from tests.support.visitor import Visitor
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """No such wait may end a game of days."""
    with LocalServer(tmp_path_factory.mktemp("days"), claim_seconds=0.01, first_move_seconds=0.01) as running:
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
    ada, bob = Visitor(server), Visitor(server, "Bob")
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
        if visit.view["type"] == "page":
            visit.line("/next")
        view = visit.act(move)
        visit.socket.close()
        mover, other = other, mover
    assert view["result"]["winner"] == "X"
    assert sorted(seat["rating_change"] for seat in view["seats"]) == [-105, 105]
    assert server.record(code)["options"]["clock"] == "3d"


def test_next_goes_round_the_games_that_wait_with_the_most_pressing_first(server):
    ada, bob = Visitor(server), Visitor(server, "Bob")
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
    ada = Visitor(server)
    code = ada.ask(type="seek", game="party", clock="2d")["code"]
    assert ada.again(server, start={}).view["home"]
    assert Visitor(server, "Bob").ask(type="seek", game="party", clock="2d")["code"] == code


def test_tournaments_and_accepted_challenges_count_towards_the_fifty_tables(server):
    ada, bob = Visitor(server, "Busy"), Visitor(server, "Eager")
    first, second = (bob.ask(type="tournament", system="round_robin")["tournament"]["code"] for _ in range(2))
    ada.line("/challenge Eager")
    bob.line("/challenge Busy gomoku")
    for _ in range(49):
        ada.ask(type="new", options={"clock": "1d"})
    assert ada.ask(type="join", code=first)["type"] == "page"
    for line in ("/seek classic", f"/join {second}", "/accept", "/challenge Eager triad"):
        assert "You have 50 open tables" in ada.line(line)["reason"], line
    assert "You have 50 open tables" in ada.ask(type="new")["reason"]
    assert "Busy has 50 open tables" in bob.line("/accept")["reason"]
    ada.line("/withdraw")
    assert ada.line("/accept")["game"] == "gomoku"
    ada.line("/home")
    assert "You have 50 open tables" in ada.line(f"/join {first}")["reason"]


def test_status_tells_what_waits_and_leaves_a_running_client_alone(server, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    ada, bob = Visitor(server), Visitor(server, "Bob")
    codes = [game_of_days(ada, bob) for _ in range(2)]
    ada.ask(type="join", code=codes[0])
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hung = f"127.0.0.1:{silent.getsockname()[1]}"
        for url, player in ((server.url, ada), (server.url, bob), (f"http://{hung}", ada), ("embedded", ada)):
            Identity(url, player.name, player.token).save()
        (tmp_path / "identities" / "damaged.json").write_text("{")
        told = duel_here(tmp_path, "status", "--verbose", "--seconds", 0.5)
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
    lines = duel_here(tmp_path, "status", "--seconds", 30).stdout.splitlines()
    assert lines == [f"{site} ({name}): your turn in 1 game" for name in ("Ada", "Bob")]


def test_what_waits_is_told_only_for_a_known_key(server):
    assert server.get("/api/awaiting").status_code == 401
    assert server.get("/api/awaiting", headers={"Duel-Token": "duel-key-unknown"}).status_code == 401

"""Clocks and answers while the store, a node or the wall clock misbehaves."""

import contextlib
import sqlite3
import threading
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest

from duelhall_server.hall import uptime
from duelhall_server.store import sqlite
from tests.support.clocks import seconds_left
from tests.support.hurry import HURRIED
from tests.support.player import X_WINS, Player, duo, play
from tests.support.proxy import Proxy
from tests.support.server import Server, frozen
from tests.support.services import Postgres, psql
from tests.support.waiting import wait_for
from tests.support.wall_clock import WallClock

lasts = threading.Event().wait  # how long a fault lasts


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def impatient(local_server, monkeypatch):
    """It gives up on a locked SQLite sooner."""
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.3)
    return local_server


def move_like_a_client(player, action):
    """It is sent again for as long as the answer is `Unavailable`."""
    move = {"type": "act", "seq": player.view["seq"], "action": action, "id": player.last_id + 1}
    player.last_id += 1
    while True:
        player.send(**move)
        answer = player.until(lambda frame: frame.get("id") == move["id"])
        if answer.get("code") != "Unavailable":
            return answer
        lasts(min(answer["retry_after"], 0.1))


def survives(server, fault, seconds):
    """The mover has under half a second left, and moves once the fault is over."""
    ada, _ = duo(server, clock="0.008")
    with fault:
        lasts(seconds)
    answer = move_like_a_client(ada, "1,1")
    assert answer.get("phase") == "playing" and answer["rows"][0] == "X..", answer
    return ada


def test_no_flag_falls_while_sqlite_is_locked(local_server, monkeypatch):
    """First for less time than the server waits for a lock, and then for more."""
    ada = survives(local_server, locked(local_server.db), 0.7)
    assert ada.wait(phase="over")["result"] == {"winner": "X", "reason": "time"}  # the clocks run again
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.3)
    survives(local_server, locked(local_server.db), 0.7)


def test_an_outage_just_after_a_move_adds_nothing_to_a_clock(local_server):
    ada, _ = duo(local_server, clock="1")
    with locked(local_server.db):
        wait_for(lambda: seconds_left(ada) == seconds_left(ada), "the clock to stand")
        assert 59 < seconds_left(ada) <= 60.001


@pytest.mark.usefixtures("postgres_server")  # for the skip: it breaks a PostgreSQL of its own
def test_no_flag_falls_while_postgres_is_stopped_or_hung(tmp_path):
    @contextlib.contextmanager
    def stopped():
        postgres.stop()
        yield
        postgres.start()

    with Postgres() as postgres, Server(tmp_path, db=postgres.url) as server:
        survives(server, stopped(), 0.5)
        survives(server, postgres.hung(), 0.8)


def test_clocks_stand_while_only_the_log_is_locked(tmp_path, postgres_url):
    with Server(tmp_path, db=postgres_url) as server:
        ada, _ = duo(server, clock="0.02")
        psql(postgres_url, "LOCK events IN EXCLUSIVE MODE; SELECT pg_sleep(1.5)")
        assert move_like_a_client(ada, "1,1")["phase"] == "playing"


def test_a_locked_sqlite_answers_reads_and_refuses_moves_after_one_wait(impatient, monkeypatch):
    """The twenty waits of those who came first do not add up."""
    monkeypatch.setattr(uptime, "SILENT_SECONDS", 0.6)
    (ada, bob), (cy, _), (winner, loser) = (duo(impatient) for _ in range(3))
    play(winner, loser, *X_WINS)
    readers = [Player(impatient, f"Reader {number}") for number in range(20)]
    newcomers = [Player(impatient, greet=False) for _ in range(20)]
    with locked(impatient.db):
        started = time.monotonic()
        for reader, newcomer in zip(readers, newcomers, strict=True):
            reader.send(type="line", text="/top", id=1)
            newcomer.send(type="hello", protocol=1, name="Eve")
        cy.send(type="act", seq=cy.view["seq"], action="1,1")
        assert ada.act("1,1")["code"] == "Unavailable" and time.monotonic() - started < 3
        for reader in readers:
            reader.until(lambda frame: "id" in frame, seconds=1)
        assert impatient.record(winner.view["code"])["result"]["winner"] == "X"
        wait_for(lambda: impatient.get("/readyz").status_code == 503)
    play(ada, bob, "1,1")


def test_a_step_of_the_wall_clock_is_charged_to_nobody_and_deletes_no_record(tmp_path):
    def stored(query):
        with contextlib.closing(sqlite3.connect(server.db)) as db:
            return db.execute(query).fetchone()[0]

    def step(seconds):
        wall.step(seconds)
        wait_for(lambda: abs(stored("SELECT beat_at FROM uptime") - time.time() - wall.offset) < 60)
        assert 55 < seconds_left(ada) <= 60.05

    with (
        WallClock() as wall,
        Server(tmp_path, "--keep-days", 30, variables=wall.variables, command=HURRIED) as server,
    ):
        (ada, _), finished = duo(server, clock="1"), duo(server)
        code = finished[0].line("/resign")["code"]
        for player in finished:
            player.line("/menu")
        step(400 * 86_400)
        wait_for(lambda: not stored(f"SELECT count(*) FROM events WHERE code = '{code}'"), "a sweep")
        step(-3600)
        before = seconds_left(ada)
        server.restart()
        ada = ada.again(server)
        assert seconds_left(ada) == pytest.approx(before, abs=0.6)
        wait_for(lambda: seconds_left(ada) < before - 0.6, "the clock to run")
        assert server.record(code)["actions"] == ["resign"]


def test_a_node_with_a_wrong_wall_clock_shows_the_same_time(tmp_path, postgres_url):
    with WallClock() as wall, Server(tmp_path / "right", db=postgres_url) as right:
        wall.step(3600)
        with Server(tmp_path / "wrong", db=postgres_url, variables=wall.variables) as wrong:
            ada, bob = duo(right, other_server=wrong, clock="1")
            assert seconds_left(ada) == pytest.approx(seconds_left(bob), abs=0.6)
            bob.again(right)
            assert bob.close_code() == 4001


def test_a_node_frozen_inside_its_heartbeat_holds_up_no_other(tmp_path, postgres_url):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'victim' AND wait_event_type = 'Lock'"
    with (
        Server(tmp_path / "a", db=postgres_url) as healthy,
        Server(tmp_path / "b", db=f"{postgres_url}?application_name=victim") as victim,
    ):
        ada, _ = duo(healthy, clock="0.02")
        other = psycopg.connect(postgres_url)
        other.execute("SELECT * FROM uptime FOR UPDATE")
        wait_for(lambda: psql(postgres_url, waiting))
        with frozen(victim.process):
            other.close()
            assert ada.wait(phase="over", seconds=2.5)["result"]["reason"] == "time"


def test_a_node_whose_schema_has_changed_under_it_is_not_ready(tmp_path, postgres_url):
    with Server(tmp_path, db=postgres_url) as server:
        assert server.get("/readyz").status_code == 200
        psql(postgres_url, "UPDATE alembic_version SET version_num = '9999'")
        wait_for(lambda: server.get("/readyz").status_code == 503)
        assert "its schema has changed to 9999" in server.log()


def test_a_silent_failover_costs_one_wait_however_many_connections_died(tmp_path, postgres_url):
    port = urlsplit(postgres_url).port
    with (
        Proxy(SimpleNamespace(port=port)) as network,
        Server(tmp_path, db=postgres_url.replace(f":{port}/", f":{network.port}/")) as server,
    ):
        ada, _ = duo(server, clock="0.03")
        readers = [Player(server) for _ in range(12)]

        def pool_is_full():
            for reader in readers:
                reader.send(type="line", text="/top")
            return network.connections >= 8

        wait_for(pool_is_full)
        network.silence()
        started = time.monotonic()
        assert move_like_a_client(ada, "1,1")["phase"] == "playing"
        assert time.monotonic() - started < 7


def test_a_line_that_meets_an_outage_brings_no_chat_again(impatient):
    ada, bob = duo(impatient)
    bob.line("/msg hello")
    with locked(impatient.db):
        assert ada.line("/msg hi")["code"] == "Unavailable"
    wait_for(lambda: ada.line("/help")["type"] == "view")
    assert ada.chat == [("Bob", "hello")]


def test_coming_to_a_table_and_looking_at_it_are_stored_together(local_server):
    ada, _ = duo(local_server)
    code = ada.view["code"]
    ada.line("/home")
    with (
        contextlib.closing(sqlite3.connect(local_server.db)) as db,
        db,
    ):  # as if it crashed before any later write
        db.execute("CREATE TRIGGER fail BEFORE UPDATE OF last_id ON players BEGIN SELECT raise(IGNORE); END")
    ada.send(type="join", code=code)
    ada.close_code()
    assert ada.again(local_server).view["code"] == code

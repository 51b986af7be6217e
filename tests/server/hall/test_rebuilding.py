"""After an erasure, a running server rebuilds a large SQLite file in a lull."""

import queue
import threading
import time

import pytest

from duelhall_server.hall import maintenance, uptime
from duelhall_server.store import sqlite
from tests.support.local_server import LocalServer
from tests.support.player import Player, duo, play
from tests.support.waiting import PATIENCE, wait_for


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "REBUILT_BYTES", 0)
    monkeypatch.setattr(sqlite, "_STEPS_UNASKED", 1)
    monkeypatch.setattr(maintenance, "LULL_SECONDS", 0.05)
    with LocalServer(tmp_path) as running:
        yield running


@pytest.fixture
def begun(server, monkeypatch):
    """Gives each rebuilding's `gives_way`, with an event that it waits for before its first step."""
    rebuild, found = sqlite._rebuild, queue.Queue()

    def held(connection, gives_way):
        found.put((gives_way, go_on := threading.Event()))
        go_on.wait(PATIENCE)
        rebuild(connection, gives_way)

    monkeypatch.setattr(sqlite, "_rebuild", held)
    return found


def delete_somebody(server):
    Player(server, "Gone")
    server.admin("delete", "Gone")


def is_due(server):
    return server.run(server.hall.database.needs_rebuilding())


def test_it_gives_way_to_somebody_who_arrives_and_is_done_in_the_next_lull(server, begun):
    delete_somebody(server)
    gives_way, go_on = begun.get(timeout=PATIENCE)
    assert not gives_way()
    ada = Player(server, greet=False)
    ada.send(type="hello", protocol=1, name="Ada")
    wait_for(gives_way)
    go_on.set()

    _, go_on = begun.get(timeout=PATIENCE)
    assert is_due(server)
    go_on.set()
    assert ada.receive()["type"] == "welcome"
    wait_for(lambda: not is_due(server))


def test_the_node_stays_ready_and_no_clock_runs(server, begun, monkeypatch):
    ada, bob = duo(server, clock="5+0")
    play(ada, bob, "1,1", "2,2")
    delete_somebody(server)
    _, go_on = begun.get(timeout=PATIENCE)
    monkeypatch.setattr(uptime, "SILENT_SECONDS", 0.1)
    clock, held_at = server.hall.clock, time.monotonic()
    wait_for(lambda: time.monotonic() > max(held_at + 1, clock._runs_until))
    stood_at = clock.now()
    assert server.get("/readyz").status_code == 200
    released_at = time.monotonic()
    go_on.set()
    wait_for(lambda: not is_due(server))
    assert ada.act("1,2")["type"] == "view"
    assert clock.now() - stood_at < time.monotonic() - released_at + 0.5  # the held second is left out

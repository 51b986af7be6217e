"""After 400 days, a server with default settings still has every record, and every game without a clock."""

import sqlite3
from contextlib import closing

import pytest

from duelhall_server.hall import maintenance
from tests.released import going_on
from tests.released.checks import check_records, check_tournaments, come_back, verify
from tests.released.fixtures import facts_of
from tests.released.restoring import restore
from tests.support.local_server import LocalServer
from tests.support.waiting import wait_for

RELEASES = ("house-0001", "release-0002")


def codes(server, query):
    with closing(sqlite3.connect(server.db)) as db:
        return {code for (code,) in db.execute(query)}


def check_ended_by_time(server, view):
    wait_for(lambda: server.get(f"/api/tables/{view['code']}/games/{view['round']}").is_success, view)
    record = server.record(view["code"], view["round"])
    assert record["proof"]["commitment"] == view["commitment"]
    verify(record)


@pytest.fixture
def server(name, tmp_path, monkeypatch):
    for pause in ("EVERY_SECONDS", "SWEEP_SECONDS"):
        monkeypatch.setattr(maintenance, pause, 0.05)
    server = LocalServer(tmp_path)
    restore(name, tmp_path, days=400)
    server.long_closed = codes(server, "SELECT code FROM tables WHERE stage = 'closed'")
    with server:
        yield server


@pytest.mark.parametrize("name", RELEASES)
def test_400_days_take_no_record_and_no_game(server, name):
    facts = facts_of(name)
    invitation = facts["scenes"]["an_invitation"]["seats"][0]["view"]["code"]
    open_tables = "SELECT code FROM tables WHERE stage != 'closed'"
    wait_for(lambda: invitation not in codes(server, open_tables), "an invitation to expire")
    seats = [seat for scene in facts["scenes"].values() for seat in scene["seats"] if "view" in seat]
    for seat in seats:
        if seat["view"]["phase"] == "playing":
            check_ended_by_time(server, seat["view"]) if seat["timed"] else come_back(server, seat)

    assert server.long_closed
    wait_for(lambda: not codes(server, "SELECT code FROM events") & server.long_closed, "old logs to go")
    check_records(server, facts["records"])
    check_tournaments(server, facts["tournaments"])
    going_on.a_history(server, come_back(server, facts["scenes"]["a_history"]["seats"][0]))

"""After 400 days, a server with default settings still has every record, and every game without a clock."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.released import going_on
from tests.released.checks import check_records, check_tournaments, come_back, verify
from tests.released.fixtures import facts_of
from tests.released.restoring import restore
from tests.support.server import Server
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


@pytest.fixture(scope="module")
def aged(tmp_path_factory):
    """They start together, so that the wait for their sweeps is one."""
    servers = {name: Server(tmp_path_factory.mktemp(name)) for name in RELEASES}
    with ExitStack() as stack:
        for name, server in servers.items():
            restore(name, server.folder, days=400)
            server.long_closed = codes(server, "SELECT code FROM tables WHERE stage = 'closed'")
            server.launch()
            stack.push(server)
        yield {name: server.await_listening() for name, server in servers.items()}


@pytest.mark.parametrize("name", RELEASES)
def test_400_days_take_no_record_and_no_game(aged, name):
    server, facts = aged[name], facts_of(name)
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

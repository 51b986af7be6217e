"""What goes with time, and what never does."""

import sqlite3
from contextlib import closing

from tests.support.local_server import LocalServer
from tests.support.player import X_WINS, play
from tests.support.visitor import visiting_duo
from tests.support.waiting import wait_for


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.db, timeout=10)) as db, db:
        return db.execute(statement, values).fetchall()


def closed_table(server, days_ago):
    ada, bob = visiting_duo(server)
    code = ada.view["code"]
    ada.line("/msg a secret")
    play(ada, bob, *X_WINS)
    for player in (ada, bob):
        player.line("/menu")
    age = days_ago * 86_400
    sql(
        server,
        "UPDATE tables SET closed_at = closed_at - ?, log_since = log_since - ? WHERE code = ?",
        age,
        age,
        code,
    )
    return ada, code


def logs(server):
    return {code for (code,) in sql(server, "SELECT code FROM events")}


def test_after_90_days_a_log_and_an_address_go_and_the_record_stays(local_server):
    server = local_server
    (ada, old), (_, recent) = closed_table(server, 91), closed_table(server, 89)
    server.stop()
    sql(server, "UPDATE players SET seen_at = seen_at - 91 * 86400 WHERE name = ?", ada.name)
    server.start()
    wait_for(lambda: logs(server) == {recent})
    wait_for(lambda: sql(server, "SELECT name FROM players WHERE address = ''") == [(ada.name,)])
    assert server.record(old)["actions"] == list(X_WINS)
    ada = ada.again(server)
    ada.open("/history")
    assert ada.press("Beat")["title"].startswith("Review")


def test_records_go_only_past_keep_days(tmp_path):
    with LocalServer(tmp_path, keep_days=30) as server:
        (_, old), (_, recent) = closed_table(server, 31), closed_table(server, 29)
        server.restart()
        wait_for(lambda: server.get(f"/api/tables/{old}/games/1").status_code == 404)
        assert server.record(recent)

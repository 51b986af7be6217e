"""No page reads more as the server ages. The work is counted in SQLite's own steps."""

import time
from collections import Counter
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from benchmarks.speed.aged import REGULAR, VETERAN, Age, make_database
from benchmarks.speed.tour import Tour
from duelhall_server.features.ratings import ranks
from duelhall_server.store import game_counts, opponents, results, schema, seats
from tests.support.local_server import LocalServer

pytestmark = pytest.mark.slow
AGE = Age(players=4000, games=8000)
MOST_STEPS = 11_000  # going through every player takes at least three for each
AT_A_TIME = 20


@contextmanager
def counting(connection, steps):
    """By statement."""
    driver, statements = connection.connection.driver_connection, [""]
    driver.set_trace_callback(statements.append)
    driver.set_progress_handler(lambda: steps.update({statements[-1]: AT_A_TIME}), AT_A_TIME)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aged")
    make_database(folder / "duel.db", AGE)
    with LocalServer(folder) as running:
        yield running


def test_no_page_goes_through_a_table(server, monkeypatch):
    database, dearest = server.hall.database, Counter()
    call = database._call

    def counted_call(access, job):
        def counted(connection):
            with counting(connection, steps := Counter()):
                result = job(connection)
            for statement, count in steps.items():
                if "IS NOT push_subscriptions.touched_at" not in statement:  # push catches up, once
                    dearest[statement] = max(count, dearest[statement])
            return result

        return call(access, counted)

    tour = Tour(server, VETERAN, class_size=1)
    for path in (path for path in tour.paths() if "skip=" not in path):
        address = tour.before(path)
        with monkeypatch.context() as patch:
            patch.setattr(database, "_call", counted_call)
            tour.visit(address)
    found = dearest.copy()
    assert len(found) > 50
    assert {statement: count for statement, count in found.items() if count > MOST_STEPS} == {}


@pytest.mark.parametrize(
    "read",
    [
        lambda connection, player: results.games_of(connection, player, player, 0, 5),
        lambda connection, player: opponents.recent(connection, player, 0, 5),
        lambda connection, player: seats.count_open(connection, [player], ()),
        lambda connection, player: game_counts.of_players(connection, [player]),
        lambda connection, player: connection.execute(
            select(game_counts.PLAYED_UNTIL), {"who": player, "variants": ["chess"]}
        ).all(),
    ],
)
def test_many_games_of_ones_own_cost_no_more_than_a_few(server, read):
    def steps_for(connection, player):
        with counting(connection, steps := Counter()):
            assert read(connection, player)
        return steps.total()

    few, many = (server.run(server.hall.database.read(steps_for, one)) for one in (REGULAR, VETERAN))
    assert many <= 1.5 * few + 2 * AT_A_TIME


def test_the_migration_has_counted_the_ranks(server):
    def check(connection):
        own = ranks.own(connection, REGULAR, with_ranks=True)
        listed = """SELECT count(*) FROM ratings JOIN players ON id = player WHERE game = ? AND points > ?
            AND sigma <= 6.5 AND opponents >= 3 AND NOT banned AND NOT program"""
        above = [connection.exec_driver_sql(listed, (row.game, row.points)).scalar() for row in own]
        assert [row.rank - 1 for row in own] == above and min(above) > 100

    server.run(server.hall.database.read(check))


def test_the_migration_has_counted_the_games_and_ordered_the_tournaments(server):
    def check(connection):
        stored = connection.execute(select(schema.game_counts).where(schema.game_counts.c.player == VETERAN))
        assert sorted(stored) == sorted(game_counts.count_afresh(connection, VETERAN, time.time())) != []
        entered = """SELECT code FROM tournaments JOIN entrants USING (code) WHERE player = ?
            AND is_over AND entrants.opened_at = tournaments.opened_at"""
        assert len(connection.exec_driver_sql(entered, (VETERAN,)).all()) == AGE.games // 1600

    server.run(server.hall.database.read(check))

"""The queries of all pages on PostgreSQL: those that go through the most rows, and their plans' scans."""

from contextlib import contextmanager

from sqlalchemy import Engine, event

from benchmarks.speed.aged import VETERAN, aged_database
from benchmarks.speed.bench import hang_up
from benchmarks.speed.tour import Tour
from duelhall_server.store.copy import copy_database
from duelhall_server.store.location import database_at
from tests.support import services
from tests.support.local_server import LocalServer

LISTED = 15
SPELT_OUT = 2000  # rows


@contextmanager
def _recording(queries, page):
    def record(connection, cursor, statement, parameters, context, is_many):
        if statement.startswith("SELECT"):
            queries.setdefault(statement, (page, parameters))

    event.listen(Engine, "before_cursor_execute", record)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", record)


def _scans(plan):
    """Each as the rows that it went through, and what it is."""
    if "Relation Name" in plan:
        rows = plan["Actual Loops"] * (plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0))
        yield round(rows), f"{plan['Node Type']} of {plan.get('Index Name', plan['Relation Name'])}"
    for inner in plan.get("Plans", ()):
        yield from _scans(inner)


def _queries(bench, url):
    """By statement: a page that sends it, and its parameters."""
    queries = {}
    with LocalServer(bench.home(), db=url) as server:
        tour = Tour(server, VETERAN, class_size=1)
        for path in filter(bench.wants, tour.paths()):
            address = tour.before(path)
            with _recording(queries, path):
                tour.visit(address)
        hang_up()
    return queries


def run(bench):
    age, found = bench.ages[-1], []
    with services.Postgres() as postgres:
        url = services.new_database(postgres.url)
        copy_database(database_at(str(aged_database(age))), database_at(url))
        services.psql(url, "VACUUM ANALYZE")
        queries = _queries(bench, url)
        with database_at(url).long_transaction(writes=True) as connection:
            for statement, (page, parameters) in queries.items():
                (run,) = connection.exec_driver_sql(
                    f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", parameters
                ).scalar()
                found.append(
                    (*max(_scans(run["Plan"]), default=(0, "")), run["Execution Time"], page, statement)
                )
    print(f"Of {len(found)} queries at {age}, by the rows of their largest scan:")
    for rows, scan, milliseconds, page, statement in sorted(found, reverse=True)[:LISTED]:
        print(f"{rows:8} rows {milliseconds:6.2f} ms  {page:32} {scan}")
        if rows >= SPELT_OUT:  # it may be the server's own work, done while that page was open
            print(" " * 14 + " ".join(statement.split())[-200:])

"""How a node holds up: python benchmarks/server_scale.py [connections] [history] [bots] [postgres]"""

import asyncio
import json
import sqlite3
import statistics
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from harness import cpu_seconds, serving
from websockets.asyncio.client import connect

from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.load import Load


async def cost(server, load, seconds=2):
    """Microseconds of the server's CPU for a move."""
    before = cpu_seconds(server)
    report = await load.play(seconds, None)
    assert not report.errors, report.errors
    spent = cpu_seconds(server) - before
    await asyncio.sleep(0.2)
    return 1e6 * spent / report.moves


async def compare(first, second):
    """In turns, so that a slow spell of the machine falls on both."""
    turns = [(await cost(*first), await cost(*second)) for _ in range(6)][1:]
    return [round(statistics.median(side)) for side in zip(*turns, strict=True)]


async def seated(url, matches):
    load = Load(url)
    await load.seat(matches)
    return load


async def connections():
    with serving() as (server, url):
        load = await seated(url, 5000)
        await load.play(3, 1000)
        before = cpu_seconds(server)
        report = await load.play(25, 1000)  # long enough for every connection to be pinged
        busy, size = (cpu_seconds(server) - before) / report.seconds, server.memory_info().rss >> 20
        print(f"10,000 connections: {report}; the server used {busy:.0%} of a core and {size} MB")


def store_tables(folder, count):
    """Copies of the one table that has been played there, each with a whole game."""
    with closing(sqlite3.connect(Path(folder, "bench.db"))) as db, db:
        numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ?)"
        db.execute(
            f"CREATE TEMP TABLE copies AS {numbers} SELECT hex(randomblob(6)) AS code FROM n", (count,)
        )
        for table, kept in (("tables", "1"), ("events", "position < 12"), ("games", "number = 1")):
            rest = ", ".join(column[1] for column in db.execute(f"PRAGMA table_info({table})").fetchall()[1:])
            db.execute(f"INSERT INTO {table} SELECT copies.code, {rest} FROM copies, {table} WHERE {kept}")


async def history():
    with ExitStack() as stack:
        sides = []
        for count in (10_000, 100_000):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            with serving(folder=folder) as (_, url):
                load = await seated(url, 1)
                await load.play(0.5, None)
                await load.leave()
            store_tables(folder, count)
            server, url = stack.enter_context(serving(folder=folder))
            sides.append((server, await seated(url, 200)))
        print("µs a move with 10,000 and with 100,000 stored tables:", await compare(*sides))

    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder=folder) as (old, url),
        serving() as (new, new_url),
    ):
        veterans = await seated(url, 20)
        with closing(sqlite3.connect(Path(folder, "bench.db"))) as db:
            while db.execute("SELECT count(*) FROM games").fetchone()[0] < 20 * 1000:
                await veterans.play(2, None)
            games = db.execute("SELECT count(*) FROM games").fetchone()[0]
            size = db.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]
        print(f"A game of classic adds {size / games:.0f} bytes to the database")
        print(
            "µs a move in a table's first games and past its thousandth:",
            await compare((new, await seated(new_url, 20)), (old, veterans)),
        )


async def keep_legend_busy(url, random, moved):
    async with connect(url, proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "name": "Sparring"}))
        await socket.send(json.dumps({"type": "new", "game": "gomoku", "bot": "legend"}))
        async for text in socket:
            view = json.loads(text)
            if view.get("legal"):
                moved.append(view["turn"])
                # Starting again early keeps Legend out of won positions, where it needs no time.
                action = "replay" if view["phase"] == "over" else random.choice(view["legal"])
                resigns = view["phase"] == "playing" and view["turn"] > 4
                message = (
                    {"type": "line", "text": "/resign"} if resigns else {"type": "act", "action": action}
                )
                await socket.send(json.dumps(message | {"seq": view["seq"]}))


async def bots():
    with serving("--workers", "2") as (server, url):
        moved = []
        sparring = [asyncio.create_task(keep_legend_busy(url, Random(n), moved)) for n in range(12)]
        while len(moved) < 50:
            await asyncio.sleep(0.5)
        load, workers = await seated(url, 20), server.children()
        before = sum(map(cpu_seconds, workers))
        report = await load.play(10, 100)
        busy = (sum(map(cpu_seconds, workers)) - before) / report.seconds
        sizes = [worker.memory_info().rss >> 20 for worker in workers]
        print(f"Beside 12 Legends: {report}; the workers used {busy:.0%} of a core and {sizes} MB")
        for task in sparring:
            task.cancel()


async def postgres():
    sys.path.append(str(Path(__file__).parents[1]))
    from tests.support.services import Postgres, Valkey

    with (
        Postgres() as database,
        Valkey() as bus,
        serving("--db", database.url, "--bus", bus.url) as (server, url),
    ):
        load = await seated(url, 200)
        await cost(server, load)
        before = database.cpu_seconds(), bus.cpu_seconds(), cpu_seconds(server)
        report = await load.play(8, None)
        spent = zip((database.cpu_seconds(), bus.cpu_seconds(), cpu_seconds(server)), before, strict=True)
        print(
            "µs a move in PostgreSQL, the bus and the node:",
            [round(1e6 * (a - b) / report.moves) for a, b in spent],
            report,
        )


if __name__ == "__main__":
    allow_many_sockets()
    for name in sys.argv[1:] or ("connections", "history", "bots", "postgres"):
        run_loop(globals()[name]())

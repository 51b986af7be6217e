"""A move among 10,000 connections, beside 12 Legends, on PostgreSQL, on old servers and at old tables."""

import asyncio
import json
from contextlib import ExitStack
from random import Random

from websockets.asyncio.client import connect

from benchmarks.speed.figures import Figure, cpu_seconds, print_figures
from benchmarks.speed.matches import DuelMatches, in_turns
from duelhall_server.process import run_loop
from duelhall_server.tools.bench.load import Load
from tests.support.services import Postgres, Valkey

MOVES_A_GAME = 8  # of `classic`, at random


def _url(server):
    return f"ws://127.0.0.1:{server.port}/ws"


async def _seated(server, matches):
    await (load := Load(_url(server))).seat(matches)
    return load


async def _time(server, load, seconds, rate=None):
    """After a tenth as long, to warm up."""
    await load.play(seconds / 10, rate)
    figure, before = Figure(), cpu_seconds(server.process.pid)
    report = await load.play(seconds, rate)
    assert not report.errors, report.errors
    figure.add_turn(list(load.latencies), cpu_seconds(server.process.pid) - before, report.seconds)
    return figure


def _megabytes(*processes):
    return " and ".join(f"{process.memory_info().rss >> 20} MB" for process in processes)


async def _connections(bench):
    with bench.server(None) as server:
        figure = await _time(server, await _seated(server, 5000), 25, 1000)  # so long that all are pinged
        return {f"10,000 connections, in {_megabytes(server.process)}": figure}


async def _keep_legend_busy(url, random, moved):
    async with connect(url, proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "name": "Sparring"}))
        await socket.send(json.dumps({"type": "new", "game": "gomoku", "bot": "legend"}))
        async for text in socket:
            if (view := json.loads(text)).get("legal"):
                moved.append(view["turn"])
                # Starting again early keeps Legend out of won positions, where it needs no time.
                action = "replay" if view["phase"] == "over" else random.choice(view["legal"])
                resigns = view["phase"] == "playing" and view["turn"] > 4
                message = (
                    {"type": "line", "text": "/resign"} if resigns else {"type": "act", "action": action}
                )
                await socket.send(json.dumps(message | {"seq": view["seq"]}))


async def _bots(bench):
    with bench.server(None, "--workers", 2) as server:
        moved = []
        sparring = [asyncio.create_task(_keep_legend_busy(_url(server), Random(n), moved)) for n in range(12)]
        while len(moved) < 50:
            await asyncio.sleep(0.5)
        figure = await _time(server, await _seated(server, 20), 2 * bench.turns, 100)
        for task in sparring:
            task.cancel()
        return {f"beside 12 Legends, in workers of {_megabytes(*server.process.children())}": figure}


async def _postgres(bench):
    with (
        Postgres() as database,
        Valkey() as bus,
        bench.server(None, "--bus", bus.url, db=database.url) as server,
    ):
        load, others = await _seated(server, 200), (database, bus)
        before = [one.cpu_seconds() for one in others]
        figure = await _time(server, load, 2 * bench.turns)
        moves = 1.1 * len(figure.latencies)  # with those that warm up
        spent = [
            round(1e6 * (one.cpu_seconds() - was) / moves) for one, was in zip(others, before, strict=True)
        ]
        return {"on PostgreSQL, which takes {} µs more, and the bus {}".format(*spent): figure}


async def _ages(bench):
    with bench.servers() as servers:
        seated = {
            f"200 matches, {age}": DuelMatches(server.process.pid, await _seated(server, 200))
            for age, server in servers.items()
        }
        return await in_turns(bench, seated)


async def _long_tables(bench):
    with ExitStack() as stack:
        seated = {}
        for games in (0, 1000):
            server = stack.enter_context(bench.server(None))
            load, moves = await _seated(server, 20), 0
            while moves < 20 * games * MOVES_A_GAME:
                moves += (await load.play(2, None)).moves
            seated[f"20 tables, after {games} games at each"] = DuelMatches(server.process.pid, load)
        return await in_turns(bench, seated)


CASES = {
    "connections": _connections,
    "bots": _bots,
    "postgres": _postgres,
    "ages": _ages,
    "tables": _long_tables,
}


def run(bench):
    found = (run_loop(CASES[case](bench)) for case in filter(bench.wants, CASES))
    print_figures({name: {"this": figure} for figures in found for name, figure in figures.items()})

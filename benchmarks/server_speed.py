"""Duel beside boardgame.io and Colyseus, on one workload in one run.

    (cd benchmarks/peers && npm install) && python benchmarks/server_speed.py

Needs Node 22 as `node`. Duel commits every move to SQLite; the peers keep theirs in memory.
"""

import asyncio
import json
import os
import statistics
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import msgspec
import psutil
from harness import cpu_seconds, serving

from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.load import Load

PEERS = Path(__file__).with_name("peers")
MATCHES, ROUNDS, SECONDS, PACED_RATES = 200, 7, 2, (250, 1000)
FEW_IDLE, MANY_IDLE = 200, 2200


@asynccontextmanager
async def duel(matches):
    with serving() as (server, url):
        load = Load(url)
        await load.seat(matches)

        async def play(seconds, rate):
            report = await load.play(seconds, rate or None)
            assert not report.errors, report.errors
            return msgspec.to_builtins(report)

        yield server, play
        await load.leave()


def peer(name):
    @asynccontextmanager
    async def running(matches):
        pipes = {
            "stdout": subprocess.PIPE,
            "text": True,
            "cwd": PEERS,
            "env": {**os.environ, "NODE_ENV": "production"},
        }
        with psutil.Popen(["node", f"{name}-server.js"], **pipes) as server:
            try:
                command = ["node", "load.js", name, server.stdout.readline().strip(), str(matches)]
                with subprocess.Popen(command, stdin=subprocess.PIPE, **pipes) as load:
                    assert await asyncio.to_thread(load.stdout.readline) == "seated\n"

                    async def play(seconds, rate):
                        print(seconds, rate, file=load.stdin, flush=True)
                        return json.loads(await asyncio.to_thread(load.stdout.readline))

                    yield server, play
            finally:
                server.kill()

    return running


SERVERS = {"Duel": duel, "boardgame.io": peer("boardgameio"), "Colyseus": peer("colyseus")}


async def idle_kib(running):
    """The slope between two numbers of seated connections, so that fixed costs drop out."""
    sizes = []
    for matches in (FEW_IDLE, MANY_IDLE):
        async with running(matches) as (server, _):
            await asyncio.sleep(3)
            sizes.append(server.memory_info().rss)
    return (sizes[1] - sizes[0]) / 1024 / (2 * (MANY_IDLE - FEW_IDLE))


async def latencies(started, rate):
    """Each server's p50 and p99, as medians of its turns."""
    reports = {name: [] for name in started}
    for _ in range(ROUNDS):
        for name, (_, play) in started.items():
            reports[name].append(await play(SECONDS, rate))
    return {
        name: [statistics.median(report[key] for report in found) for key in ("p50_ms", "p99_ms")]
        for name, found in reports.items()
    }


async def main():
    costs, rates, generators = ({name: [] for name in SERVERS} for _ in range(3))
    async with AsyncExitStack() as stack:
        started = {
            name: await stack.enter_async_context(running(MATCHES)) for name, running in SERVERS.items()
        }
        # In turns, so that a slow spell of the machine falls on all three. The first turn warms up.
        for turn in range(ROUNDS + 1):
            for name, (server, play) in started.items():
                before = cpu_seconds(server)
                report = await play(SECONDS, 0)
                if turn:
                    costs[name].append(1e6 * (cpu_seconds(server) - before) / report["moves"])
                    rates[name].append(report["moves"] / report["seconds"])
                    generators[name].append(1e6 * report["generator_cpu_seconds"] / report["moves"])
                await asyncio.sleep(0.3)
        paced = {rate: await latencies(started, rate) for rate in PACED_RATES}
    at_rates = " | ".join(f"p50, p99 at {rate} moves/s, ms" for rate in PACED_RATES)
    print(f"Server | CPU a move, µs | moves/s | generator, µs | {at_rates} | KiB idle")
    cost = {name: statistics.median(costs[name]) for name in SERVERS}
    for name, running in SERVERS.items():
        print(
            f"{name} | {cost[name]:.0f} ({min(costs[name]):.0f}-{max(costs[name]):.0f}) |",
            f"{statistics.median(rates[name]):.0f} | {statistics.median(generators[name]):.0f} |",
            *("{:.2f}, {:.1f} |".format(*paced[rate][name]) for rate in PACED_RATES),
            f"{await idle_kib(running):.1f}",
        )
    for name in ("boardgame.io", "Colyseus"):
        print(f"Moves per CPU-second: {cost[name] / cost['Duel']:.2f} times {name}'s")


if __name__ == "__main__":
    allow_many_sockets()
    run_loop(main())

"""The dearest requests that the fuzzer finds, and other duos' latency beside a client that repeats them.

python -m benchmarks.dearest_request [REQUESTS] [SEED]    (Linux: it reads the scheduler's clock)
"""

import asyncio
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.settings import Settings
from duelhall_server.tools.bench.load import Load
from tests.support.player import Player
from tests.support.request_fuzzer import Fuzzer
from tests.support.routes import ROUTES
from tests.support.server import Server

WARM_UP = 3000  # requests, in which the server imports what it loads on first use
LISTED = 8
DUOS, MOVES_A_SECOND, SECONDS = 200, 500, 12


def loop_milliseconds(server):
    pid = server.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def stored_bytes_query(database):
    sums = []
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        sizes = " + ".join(f'coalesce(length(CAST("{column}" AS BLOB)), 0)' for column in columns)
        sums.append(f"(SELECT total({sizes}) FROM {table})")
    return "SELECT " + " + ".join(sums)


def fuzz(server, count, seed):
    """Gives the requests that can be repeated from any page, the dearest first."""
    fuzzer, database = Fuzzer(server, seed), sqlite3.connect(server.db)
    query, costs, stored, examples = stored_bytes_query(database), defaultdict(list), [], {}

    def measured(player, sent):
        size, spent = database.execute(query).fetchone()[0], loop_milliseconds(server)
        answer = player.ask(**sent.message)
        time.sleep(0.001)  # the scheduler's clock is brought up to date when the loop goes to sleep
        costs[sent.where, sent.what].append(loop_milliseconds(server) - spent)
        stored.append((database.execute(query).fetchone()[0] - size, sent.where, sent.what))
        examples[sent.where, sent.what] = sent
        return answer

    for number in range(WARM_UP + count):
        sent, answer = fuzzer.step() if number < WARM_UP else fuzzer.step(measured)
        assert answer.get("code") != "Internal", sent
    every = sorted(cost for found in costs.values() for cost in found)
    print(f"{count} requests of {len(costs)} kinds. Not reached: {sorted(set(ROUTES) - fuzzer.visited)}")
    median, rare = every[count // 2], every[int(count * 0.999)]
    print(f"The loop's CPU, ms: median {median:.2f}, p99.9 {rare:.2f}, most {every[-1]:.2f}")
    print(f"Over 5 ms: {sum(cost > 5 for cost in every)}")
    ranked = sorted(costs, key=lambda kind: statistics.median_low(costs[kind]), reverse=True)
    for kind in ranked[:LISTED]:
        print(
            f"  {statistics.median_low(costs[kind]):6.2f} ms, of {len(costs[kind]):3}: {kind[1]} at {kind[0]}"
        )
    for where, what in sorted(costs, key=lambda kind: max(costs[kind]), reverse=True)[:LISTED]:
        print(f"  {max(costs[where, what]):6.2f} ms at worst: {what} at {where}")
    for size, where, what in sorted(stored, reverse=True)[:LISTED]:
        print(f"  {size:6.0f} bytes stored: {what} at {where}")
    return [
        examples[kind] for kind in ranked if kind[0].startswith("/") or kind[1].startswith(("open", "new"))
    ]


def repeat(server, requests, until):
    """As fast as the limit on messages allows, and free of all other limits."""
    player, pause = Player(server, "Mallory", features=["pages", "taps"]), 1 / Settings().message_rate
    due = time.monotonic()

    def ask(**message):
        nonlocal due
        due += pause
        time.sleep(max(0, due - time.monotonic()))
        player.frames.clear()
        player.ask(**message)

    while time.monotonic() < until:
        for sent in requests:
            if player.view.get("phase") in ("playing", "waiting"):
                ask(type="line", text="quit")
            if sent.where.startswith("/") and player.view.get("address") != sent.address:
                ask(type="open", address=sent.address)
            ask(**sent.message | ({"step": player.view.get("step", 0)} if "step" in sent.message else {}))


async def beside(server, requests):
    load = Load(f"ws://127.0.0.1:{server.port}/ws")
    await load.seat(DUOS)
    for title, dear in (("alone", []), ("beside the dearest client", requests)):
        client = (
            asyncio.to_thread(repeat, server, dear, time.monotonic() + SECONDS) if dear else asyncio.sleep(0)
        )
        report, _ = await asyncio.gather(load.play(SECONDS, MOVES_A_SECOND), client)
        print(f"{DUOS} duos {title}: p50 {report.p50_ms} ms, p99 {report.p99_ms} ms, errors {report.errors}")


def main(count=10_000, seed=1):
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--bot-seconds", 0.01) as server:
        run_loop(beside(server, fuzz(server, count, seed)[:3]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

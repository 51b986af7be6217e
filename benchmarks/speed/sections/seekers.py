"""A crowd seeks a quick match at once. Latency is until each plays, and CPU is the nodes'."""

import asyncio
import json
import os
import time
from collections import Counter
from contextlib import ExitStack

from benchmarks.speed.figures import Figure, cpu_seconds, print_figures
from duelhall_server.process import run_loop
from duelhall_server.tools.bench.socket import LeanSocket
from tests.support import services

CASES = {  # seekers, nodes, and whether the limits hold
    "1,000": (1000, 1, False),
    "50 from one address, under the default limits": (50, 1, True),
    "1,000 on two nodes, with PostgreSQL and a bus": (1000, 2, False),
}
PATIENCE_SECONDS = 60


class Seeker:
    """Adds its entropy, as the real clients do."""

    def __init__(self, server):
        self.socket = LeanSocket(f"ws://127.0.0.1:{server.port}/ws", self._received, lambda: None)
        self.at_home, self.playing = asyncio.Event(), asyncio.Event()
        self.code = self._answered = ""
        self.errors = []

    def send(self, **message):
        self.socket.send(json.dumps(message).encode())

    async def connect(self, number):
        await self.socket.open()
        self.send(type="hello", protocol=1, name=f"Seeker {number}", entropy=True)
        await self.at_home.wait()

    def _received(self, text):
        frame = json.loads(text)
        fairness = frame.get("fairness") or {}
        if frame["type"] == "error":
            self.errors.append(frame["reason"])
        elif frame.get("home"):
            self.at_home.set()
        elif frame.get("phase") == "playing" and not self.playing.is_set():
            self.code, self.started_at = frame["code"], time.perf_counter()
            self.playing.set()
        elif fairness.get("open") and fairness["commitment"] != self._answered:
            self._answered = fairness["commitment"]
            self.send(type="entropy", commitment=self._answered, value=os.urandom(16).hex())


async def _rush(figure, nodes, count):
    crowd, pids = [Seeker(nodes[n % len(nodes)]) for n in range(count)], [one.process.pid for one in nodes]
    for start in range(0, count, 50):
        await asyncio.gather(*(crowd[number].connect(number) for number in range(start, start + 50)))
    before, began = cpu_seconds(*pids), time.perf_counter()
    for seeker in crowd:
        seeker.send(type="seek", id=1)
    await asyncio.wait([asyncio.create_task(one.playing.wait()) for one in crowd], timeout=PATIENCE_SECONDS)
    assert not (errors := Counter(error for seeker in crowd for error in seeker.errors)), errors
    assert set(Counter(seeker.code for seeker in crowd).values()) == {2}, "not all play in twos"
    waits = [seeker.started_at - began for seeker in crowd]
    figure.add_turn(waits, cpu_seconds(*pids) - before, max(waits))
    for seeker in crowd:
        seeker.socket.close()


def run(bench):
    rows = {case: {"this": Figure()} for case in filter(bench.wants, CASES)}
    for case in [*rows] * bench.turns:
        (count, nodes, limits), flags, db = CASES[case], (), None
        with ExitStack() as stack:
            if nodes > 1:
                db = services.new_database(stack.enter_context(services.Postgres()).url)
                flags = ("--bus", stack.enter_context(services.Valkey()).url)
            servers = [bench.server(None, *flags, db=db, limits=limits) for _ in range(nodes)]
            run_loop(_rush(rows[case]["this"], [*map(stack.enter_context, servers)], count))
    print_figures(rows)

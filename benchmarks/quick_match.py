"""A crowd seeks a quick match at once. How long until the last of them plays?

    python -m benchmarks.quick_match # 1,000 on one node, then 50 under the default limits
    python -m tests.support.services python -m benchmarks.quick_match --nodes 2

Two nodes need an empty PostgreSQL database: `--db` and `--bus`, or those that tests.support.services starts.
"""

import argparse
import asyncio
import json
import os
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import cpu_seconds
from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.socket import LeanSocket
from tests.support import services
from tests.support.server import Server

TARGET_SECONDS = 3
PATIENCE_SECONDS = 60


class Seeker:
    """Adds its entropy, as the real clients do."""

    def __init__(self, url: str, name: str) -> None:
        self._name = name
        self.socket = LeanSocket(f"ws{url.removeprefix('http')}/ws", self._received, lambda: None)
        self.at_home, self.playing = asyncio.Event(), asyncio.Event()
        self.code = self._answered = ""
        self.started_at = 0.0
        self.errors: list[str] = []

    def send(self, **message: object) -> None:
        self.socket.send(json.dumps(message).encode())

    async def connect(self) -> None:
        await self.socket.open()
        self.send(type="hello", protocol=1, name=self._name, entropy=True)
        await self.at_home.wait()

    def _received(self, text: bytes) -> None:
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


async def rush(nodes: list[Server], count: int, title: str) -> bool:
    crowd = [Seeker(nodes[number % len(nodes)].url, f"Seeker {number}") for number in range(count)]
    for start in range(0, count, 50):
        await asyncio.gather(*(seeker.connect() for seeker in crowd[start : start + 50]))

    def spent() -> tuple[float, float]:
        commits = sum(node.metric("commit_seconds_count") for node in nodes)
        return sum(cpu_seconds(node.process) for node in nodes), commits

    before, began = spent(), time.perf_counter()
    for seeker in crowd:
        seeker.send(type="seek", id=1)
    await asyncio.wait([asyncio.create_task(s.playing.wait()) for s in crowd], timeout=PATIENCE_SECONDS)
    cpu, commits = (now - was for now, was in zip(spent(), before, strict=True))
    waits = sorted(seeker.started_at - began for seeker in crowd if seeker.code)
    errors = Counter(error for seeker in crowd for error in seeker.errors)
    in_twos = set(Counter(seeker.code for seeker in crowd).values()) == {2}
    for seeker in crowd:
        seeker.socket.close()
    print(f"{title}: {len(waits)} of {count} play, {errors.total()} errors", *errors)
    if waits:
        print(f"  median {waits[len(waits) // 2]:.2f} s, last {waits[-1]:.2f} s (target {TARGET_SECONDS} s)")
    print(f"  {cpu:.2f} s of the nodes' CPU, {commits:.0f} commits of the log")
    return len(waits) == count and in_twos and not errors and waits[-1] <= TARGET_SECONDS


def measure(folder: Path, count: int, nodes: int, limits: bool, db: str | None, bus: str | None) -> bool:
    with ExitStack() as running:
        flags = ("--bus", bus) if bus else ()
        servers = [
            running.enter_context(Server(folder / f"{limits}-{number}", *flags, db=db, limits=limits))
            for number in range(nodes)
        ]
        title = f"{nodes} node{'s' * (nodes > 1)}, {'PostgreSQL' if db else 'SQLite'}"
        title += ", with a bus" * bool(bus) + ", one address under the default limits" * limits
        return run_loop(rush(servers, count, title))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seekers", type=int, default=1000, help="an even number")
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--db")
    parser.add_argument("--bus")
    parser.add_argument("--no-bus", action="store_true")
    given = parser.parse_args()
    db, bus = given.db, given.bus
    if given.nodes > 1 and not db:
        db, bus = (
            services.new_database(os.environ[services.POSTGRES_VARIABLE]),
            os.environ[services.BUS_VARIABLE],
        )
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch:
        crowd = measure(Path(scratch), given.seekers, given.nodes, False, db, None if given.no_bus else bus)
        household = measure(Path(scratch), 50, 1, True, None, None)
    raise SystemExit(not (crowd and household))


if __name__ == "__main__":
    main()

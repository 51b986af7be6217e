"""What presence costs, with 10,000 online.

Of those online, 1,000 look at the lobby, one in 25 plays (200 moves a second in all), and the
rest sit at another page. Ten a second leave and come back, so that the lobby is always out of date.
The same load is first run with nobody in the lobby: presence costs the difference, plus the idle server.
"""

import asyncio
import json
import time
from collections import deque

from benchmarks.speed.figures import cpu_seconds
from duelhall_server.process import run_loop
from duelhall_server.tools.bench.load import Load
from duelhall_server.tools.bench.socket import LeanSocket

COMINGS_A_SECOND = 10


class Visitor:
    def __init__(self, url, number):
        self._url, self._name, self._token = url, f"Visitor {number}", None
        self.pages = 0

    async def come(self):
        self._shown = asyncio.Event()
        self.socket = LeanSocket(self._url, self._received, lambda: None)
        await self.socket.open()
        await self.ask(
            type="hello", protocol=1, name=self._name, token=self._token, features=["pages"], address="/join"
        )

    async def ask(self, **message):
        self._shown.clear()
        self.socket.send(json.dumps(message).encode())
        await asyncio.wait_for(self._shown.wait(), 60)

    def _received(self, text):
        if text.startswith(b'{"type":"page"'):
            self.pages += 1
            self._shown.set()
        else:
            self._token = json.loads(text)["token"]  # an error ends the run here


async def each(visitors, work):
    pending = iter(visitors)

    async def worker():
        for visitor in pending:
            await work(visitor)

    await asyncio.gather(*(worker() for _ in range(20)))


async def come_and_go(visitors):
    queue = deque(visitors)
    while True:
        queue.rotate()
        queue[0].socket.close()
        await asyncio.gather(queue[0].come(), asyncio.sleep(1 / COMINGS_A_SECOND))


async def busy(server, work):
    """The share of a core that the server uses meanwhile, and what `work` gives."""
    before, started = cpu_seconds(server.pid), time.perf_counter()
    result = await work
    return (cpu_seconds(server.pid) - before) / (time.perf_counter() - started), result


async def measure(bench, seconds, online=10_000, in_lobby=1000):
    matches = online // 50
    with bench.server(bench.ages[-1]) as running:
        server, url = running.process, f"ws://127.0.0.1:{running.port}/ws"
        load = Load(url)
        await load.seat(matches)
        visitors = [Visitor(url, number) for number in range(online - 2 * matches)]
        size = server.memory_info().rss
        await each(visitors, Visitor.come)
        print(f"An idle connection: {(server.memory_info().rss - size) / len(visitors) / 1024:.1f} kB")
        idle, _ = await busy(server, asyncio.sleep(seconds))
        print(f"{online:,} online and idle, pings included: {idle:.1%} of a core")

        viewers = visitors[:in_lobby]
        churn = asyncio.create_task(come_and_go(visitors[in_lobby:]))
        without, report = await busy(server, load.play(seconds, matches))
        print(f"Nobody in the lobby: {without:.1%} of a core; moves' p99 {report.p99_ms} ms")

        size = server.memory_info().rss
        await each(viewers, lambda visitor: visitor.ask(type="open", address="/lobby"))
        print(f"A viewer of the lobby: {(server.memory_info().rss - size) / in_lobby / 1024:.1f} kB more")
        before = sum(viewer.pages for viewer in viewers)
        with_viewers, report = await busy(server, load.play(seconds, matches))
        redraws = sum(viewer.pages for viewer in viewers) - before
        assert redraws and not report.errors and not churn.done(), (redraws, report.errors, churn)
        churn.cancel()
        print(f"{in_lobby:,} looking: {with_viewers:.1%} of a core; moves' p99 {report.p99_ms} ms")
        print(f"Each lobby is redrawn every {in_lobby * seconds / redraws:.1f} s")
        print(f"Presence: {with_viewers - without + idle:.1%} of a core at most")


def run(bench):
    run_loop(measure(bench, 3 * bench.turns))

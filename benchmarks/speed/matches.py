"""Many matches at once, on servers that take turns. A latency is from a move to the opponent's screen."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager

from benchmarks.speed.bench import DUEL
from benchmarks.speed.figures import Figure, cpu_seconds
from duelhall_server.tools.bench.load import Load
from duelhall_shared.replies import ONCE, PAGES, TAPS
from tests.support.server import Server

AS_THE_PAGE = (PAGES, TAPS, ONCE)
SECONDS = 1  # of a turn


class DuelMatches:
    def __init__(self, pid, load):
        self.pid, self._load, self.sizes = pid, load, []

    async def play(self, rate):
        """Gives the turn's latencies and its seconds."""
        report = await self._load.play(SECONDS, rate)
        assert not report.errors, report.errors
        self.sizes.append(report.bytes_a_viewer)
        return list(self._load.latencies), report.seconds


def versions(bench):
    """The command of each, by its column."""
    return {"this": DUEL} | ({"beside": (bench.beside,)} if bench.beside else {})


@asynccontextmanager
async def duel_matches(bench, count, game="classic", features=(), command=DUEL):
    with Server(bench.home(), command=command) as server:
        load = Load(f"ws://127.0.0.1:{server.port}/ws", game=game, features=features)
        await load.seat(count)
        yield DuelMatches(server.process.pid, load)
        await load.leave()


async def in_turns(bench, seated, rate=None):
    """A figure for each. Without a `rate` in moves a second, nobody pauses. A first turn warms up."""
    figures = defaultdict(Figure)
    for turn in range(bench.turns + 1):
        for name, matches in seated.items():
            before = cpu_seconds(matches.pid)
            latencies, seconds = await matches.play(rate)
            if turn:
                figures[name].add_turn(latencies, cpu_seconds(matches.pid) - before, seconds)
            await asyncio.sleep(0.1)  # for the moves that are still under way
    return dict(figures)

"""The clock that tables run on. It counts only time in which a move could have been stored.

The store keeps that time, and heartbeats advance it. Between two beats a node goes by its monotonic clock.
"""

import asyncio
import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Iterator

from duelhall_server.logs import log
from duelhall_server.store import heartbeat
from duelhall_server.store.database import Database

BEAT_SECONDS = 0.25
SLACK_SECONDS = 0.25  # a beat that is later than this marks an outage
SHORTEST_BEAT_SECONDS = 0.02
ROLL_CALL_SECONDS = 1.0
SILENT_SECONDS = 2.5


class UptimeClock:
    def __init__(self, database: Database, node: str, stalled_since: Callable[[float], bool]) -> None:
        """`stalled_since` tells whether moves have failed or hung since a monotonic time."""
        self._database = database
        self._node = node
        self._stalled_since = stalled_since
        self.live_nodes = [node]
        self.store_wall_time = 0.0  # at the last beat
        self._confirmed = 0.0
        self._sent_at = self._answered_at = self._roll_called_at = self._excused_until = -math.inf
        self._runs_from = self._runs_until = 0.0
        self._failed = False
        self._delays: deque[float] = deque([0.0], maxlen=20)
        self._wanted = asyncio.Event()

    def now(self, deadline: float = math.inf) -> float:
        """It stays short of `deadline` until a heartbeat proves that the store worked up to then."""
        moment = time.monotonic()
        if not self._runs_from < moment < self._runs_until:
            return self._confirmed
        now = self._confirmed + moment - self._runs_from
        if self._confirmed < deadline <= now:
            self._wanted.set()
            return max(self._confirmed, deadline - 0.001)
        return now

    @property
    def beating(self) -> bool:
        return time.monotonic() < max(self._answered_at + SILENT_SECONDS, self._excused_until)

    @contextlib.contextmanager
    def excusing_silence(self) -> Iterator[None]:
        """While the node itself holds up its store, it stays ready. The gap is left out like any other."""
        self._excused_until = math.inf
        try:
            yield
        finally:
            self._excused_until = time.monotonic() + SILENT_SECONDS

    async def start(self, alone: bool) -> None:
        if alone:
            await self._database.run_briefly(heartbeat.retire, None)
        await self._beat()

    async def stop(self) -> None:
        await self._database.run_briefly(heartbeat.retire, self._node)

    async def keep_beating(self, on_trouble: Callable[[Exception], None]) -> None:
        while True:
            await asyncio.sleep(SHORTEST_BEAT_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS - SHORTEST_BEAT_SECONDS):
                    await self._wanted.wait()
            try:
                await self._beat()
            except Exception as error:
                self._failed, self._runs_until = True, 0.0
                on_trouble(error)

    async def _beat(self) -> None:
        self._wanted.clear()
        sent_at, before = time.monotonic(), self._sent_at
        # A store that is always slow is no outage: the clocks would never run.
        longest = BEAT_SECONDS + SLACK_SECONDS + 2 * min(self._delays)
        failed = self._failed or self._stalled_since(before)
        # A short failure leaves no gap for the store to see, so it is told to accept none.
        unseen = failed and sent_at - before < longest + BEAT_SECONDS
        with_grace = failed or sent_at - before > SILENT_SECONDS
        beat = await self._database.run_briefly(
            heartbeat.beat, 0.0 if unseen else longest, with_grace, self.now()
        )
        answered_at = time.monotonic()
        if self._answered_at > 0:
            gap = answered_at - self._answered_at
            self._delays.append(max(0.0, gap - BEAT_SECONDS))
            if gap > SILENT_SECONDS and answered_at > self._excused_until:
                log.warning("heartbeat was late", seconds=round(gap, 1))
        self._sent_at, self._answered_at, self._failed = sent_at, answered_at, False
        self._confirmed, self.store_wall_time = beat.time, beat.wall
        self._runs_from, self._runs_until = answered_at + beat.pause, sent_at + longest
        if answered_at - sent_at > longest:
            self._wanted.set()
        elif answered_at - self._roll_called_at >= ROLL_CALL_SECONDS:
            self._roll_called_at = answered_at
            self.live_nodes = await self._database.run_briefly(heartbeat.living_nodes, self._node)

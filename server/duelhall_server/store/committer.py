"""Grouped commits: many tables' rows share one transaction, and so one wait for the disk."""

import asyncio
import math
import time
from collections.abc import Callable

from duelhall_server.logs import log
from duelhall_server.store import events
from duelhall_server.store.database import Conflict, Database, Outage, StoreError
from duelhall_server.store.events import Write

Done = Callable[[StoreError | None], None]
# A commit costs about as much CPU as five moves. So once moves come faster than commits, it pays to wait
# a moment for as many as the last one took.
WINDOW_SECONDS = 0.002
GATHERING_SECONDS = 0.02  # at most, on a loop that never rests
STALLED_SECONDS = 1.0


class Committer:
    def __init__(self, database: Database, observe_seconds: Callable[[float], None]) -> None:
        self._database = database
        self._observe_seconds = observe_seconds
        self._waiting: list[tuple[Write, Done]] = []
        self._task: asyncio.Task[None] | None = None
        self._awaited: tuple[int, asyncio.Future[None]] | None = None
        self._started_at = math.inf  # of the commit under way
        self._failed_at = -math.inf

    def stalled_since(self, moment: float) -> bool:
        """Whether a commit hangs, or one has met an outage since this monotonic time."""
        return self._failed_at > moment or time.monotonic() - self._started_at > STALLED_SECONDS

    def append(self, write: Write, done: Done) -> None:
        self._waiting.append((write, done))
        if self._task is None:
            self._task = asyncio.create_task(self._flush())
        elif self._awaited and len(self._waiting) >= self._awaited[0]:
            self._stop_waiting()

    async def drain(self) -> None:
        while self._task is not None:
            await asyncio.shield(self._task)

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                # In one order everywhere, so that two nodes' batches cannot wait for each other.
                batch.sort(key=lambda entry: entry[0].code)
                await self._commit(batch)
                if len(batch) > max(3, len(self._waiting)):
                    await self._wait_for(len(batch))
                    await self._gather(len(batch))
        finally:
            self._task, self._started_at = None, math.inf

    async def _wait_for(self, count: int) -> None:
        loop = asyncio.get_running_loop()
        self._awaited = count, loop.create_future()
        timer = loop.call_later(WINDOW_SECONDS, self._stop_waiting)
        try:
            await self._awaited[1]
        finally:
            self._awaited = None
            timer.cancel()

    async def _gather(self, count: int) -> None:
        """Takes in what has already arrived. It never idles, and the loop has that work to do anyway.

        At 100 matches with no pause, this makes 7% more moves a second, each for less CPU.
        """
        known, until = 0, time.monotonic() + GATHERING_SECONDS
        while known < len(self._waiting) < count and time.monotonic() < until:
            known = len(self._waiting)
            await asyncio.sleep(0)  # in which the sockets are read
            await asyncio.sleep(0)  # and their messages decided

    def _stop_waiting(self) -> None:
        if self._awaited and not self._awaited[1].done():
            self._awaited[1].set_result(None)

    async def _commit(self, batch: list[tuple[Write, Done]]) -> None:
        started, failure = time.perf_counter(), None
        self._started_at = time.monotonic()
        try:
            await self._database.run(events.append, [write for write, _ in batch], time.time())
        except StoreError as error:
            if isinstance(error, Conflict) and len(batch) > 1:  # it must fail its own table alone
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            failure = error
            if isinstance(error, Outage):  # those who waited behind it would only wait as long again
                self._failed_at = time.monotonic()
                batch, self._waiting = batch + self._waiting, []
        except Exception as error:
            failure = StoreError(type(error).__name__)
            log.exception("commit failed")
        self._observe_seconds(time.perf_counter() - started)
        for _, done in batch:
            try:
                done(failure)
            except Exception:  # one table's fault must not strand the others
                log.exception("commit failed")

"""A node's background tasks."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from itertools import chain, repeat
from typing import Any

from duelhall_server.logs import Troubles, log


class Tasks:
    def __init__(self, troubles: Troubles) -> None:
        self._troubles = troubles
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def repeat(
        self, name: str, seconds: float, work: Callable[[], Awaitable[None]], first: float | None = None
    ) -> None:
        """With that pause before each time, or another before the `first`. A failure is only logged."""

        async def keep_going() -> None:
            for pause in chain([first or seconds], repeat(seconds)):
                await asyncio.sleep(pause)
                try:
                    await work()
                except Exception as error:
                    self._troubles.report(name, error)

        self.spawn(keep_going())

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("task failed", exc_info=task.exception())

    async def cancel_all(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

"""One thread that does blocking jobs for the event loop, in order.

A `ThreadPoolExecutor` would do, but its futures and locks lie on the way of every move to the opponent.
"""

import asyncio
import contextlib
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[asyncio.Future[Any], Callable[[], Any]]


class JobThread:
    """It starts with the first job."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._jobs: SimpleQueue[_Job | None] | None = None

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """A job whose future is cancelled before its turn is left out."""
        if self._jobs is None:
            self._jobs = SimpleQueue()
            Thread(target=_work, args=(self._jobs.get,), name=self._name, daemon=True).start()
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return future

    def stop(self) -> None:
        """After the jobs that it has."""
        jobs, self._jobs = self._jobs, None
        if jobs is not None:
            jobs.put(None)


def _work(take: Callable[[], _Job | None]) -> None:
    for future, job in iter(take, None):
        if future.cancelled():
            continue
        result, failure = None, None
        try:
            result = job()
        except BaseException as error:
            failure = error
        with contextlib.suppress(RuntimeError):  # the loop has closed
            future.get_loop().call_soon_threadsafe(_settle, future, result, failure)
        del future, job, result, failure  # or they would be kept until the next job


def _settle(future: asyncio.Future[T], result: T, failure: BaseException | None) -> None:
    if future.cancelled():
        return
    if failure is None:
        future.set_result(result)
    else:
        future.set_exception(failure)

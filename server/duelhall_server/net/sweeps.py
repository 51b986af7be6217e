"""Doing one loop turn's reads together, and then its writes.

A system call between two moves empties the processor's caches of the interpreter's work, so like work is
cheaper back to back.
"""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from duelhall_server.logs import log

T = TypeVar("T")


class Sweep(Generic[T]):
    def __init__(self, work: Callable[[T], None]) -> None:
        self._work = work
        self._waiting: list[T] = []

    def add(self, item: T) -> None:
        """It is worked on before anything that the loop is asked to do later."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._run)
        self._waiting.append(item)

    def _run(self) -> None:
        waiting, self._waiting, work = self._waiting, [], self._work
        for item in waiting:
            try:
                work(item)
            except Exception:  # one connection's fault must not strand the others
                log.exception("socket failed")

"""asyncio's own loop, for a process that listens.

On Windows it closes a listener when one accept fails, as when a caller hangs up early
(https://github.com/python/cpython/issues/93821). Its other loop cannot run subprocesses.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")


async def keep_accepting(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(0.01)  # so that a lasting failure does not spin


def new_listening_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return asyncio.create_task(keep_accepting(super().accept, listener))

        return asyncio.ProactorEventLoop(Proactor())
    return asyncio.new_event_loop()

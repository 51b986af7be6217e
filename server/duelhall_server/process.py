"""Setting a process up to be a server: its loop, its garbage collector and its many sockets."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")
_OTHER_FILES = 128  # for the store, the workers, and sockets accepted in one burst
_MOST_FILES_ON_MACOS = 10_240  # it names no hard limit, and may refuse more than this


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        from duelhall_shared.loops import new_listening_loop as new_loop
    else:
        from uvloop import new_event_loop as new_loop

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main)


def spare_collections() -> None:
    """Until `collect_briefly`: what a server loads as it starts is no garbage."""
    gc.set_threshold(1_000_000)


def collect_briefly() -> None:
    gc.freeze()  # what is loaded by now stays, and need not be looked through again
    # Short collections, since every player waits for a long one, and none for one commit's moves.
    gc.set_threshold(4000, 1, 400)


def most_sockets() -> int:
    """How many connections the process can hold, and still open its other files."""
    if sys.platform != "win32":
        import resource

        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if files != resource.RLIM_INFINITY:
            return max(files - _OTHER_FILES, files // 2)
    return sys.maxsize


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            if soft != hard:
                most = max(soft, _MOST_FILES_ON_MACOS) if hard == resource.RLIM_INFINITY else hard
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))

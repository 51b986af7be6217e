"""The ssh process. It is not for people to start: `duel serve --ssh-port` does."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import sys
import threading
import traceback
from typing import Any

import msgspec

from duelhall_client.ssh.listener import Listener
from duelhall_client.ssh.pipe import Orders, Trouble, report
from duelhall_shared.errors import DuelError
from duelhall_shared.loops import new_listening_loop

NICENESS = 5  # a move goes before a picture of it


def _report_fault(_: object, context: dict[str, Any]) -> None:
    error = context.get("exception")
    report(Trouble("".join(traceback.format_exception(error))[-8000:] if error else context["message"]))


async def serve(orders: Orders) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(_report_fault)

    def end_with_server() -> None:
        os.read(0, 1)
        with contextlib.suppress(RuntimeError):  # the loop has ended
            loop.call_soon_threadsafe(stopping.set)

    threading.Thread(target=end_with_server, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopping.set))
    listener = Listener(orders)
    ready = await listener.open()
    gc.freeze()
    report(ready)
    await stopping.wait()
    await listener.close()


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes the pipe
    logging.disable()  # the libraries' lines would quote visitors, and are not JSON
    gc.set_threshold(20_000)
    orders = msgspec.json.decode(sys.stdin.buffer.readline(), type=Orders)
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        with asyncio.Runner(loop_factory=new_listening_loop) as runner:
            runner.run(serve(orders))
    except DuelError as error:
        report(Trouble(str(error)))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

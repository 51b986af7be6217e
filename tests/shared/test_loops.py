"""Accepting after a failure. Windows' own loop cannot run here."""

import asyncio
import socket

import pytest

from duelhall_shared.loops import keep_accepting


async def test_a_failed_accept_is_passed_over_until_the_listener_is_closed():
    failures = [OSError(22, "The specified network name is no longer available")] * 2

    async def accept(listener):
        if failures:
            raise failures.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with socket.create_connection(listener.getsockname()) as caller:
            accepted, address = await keep_accepting(accept, listener)
            accepted.close()
            assert address == caller.getsockname()
    with pytest.raises(OSError):
        await keep_accepting(accept, listener)

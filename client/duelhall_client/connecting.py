"""Opening the WebSocket, saying why it could not be opened, and noticing that it has gone silent."""

import asyncio
import contextlib
import errno
import os
import socket
import ssl
import time
from collections.abc import Callable

from python_socks import ProxyConnectionError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, ProxyError

from duelhall_client.servers import Address

# Seconds of silence before a ping, and then for its answer: under 5 in all after a move, and 15 otherwise.
AFTER_A_MESSAGE = (1.0, 3.0)
WHEN_IDLE = (8.0, 6.0)
_CHECK_SECONDS = 0.25
_PROXY_SETTINGS = "https_proxy, http_proxy or socks_proxy"


async def open_socket(address: Address) -> ClientConnection:
    try:
        return await connect(
            address.socket_url,
            additional_headers=address.headers,
            # Or http_proxy would be sent loopback traffic too.
            proxy=None if address.is_local or address.headers else True,
            compression=None,
            open_timeout=10,
            ping_interval=None,  # the session's watchdog pings
            close_timeout=1,
            max_size=8 << 20,
        )
    except ssl.SSLError:  # a refused certificate is a ValueError too
        raise
    except ValueError as error:  # from urllib or the IDNA codec
        raise OSError(f"its address, or the proxy in {_PROXY_SETTINGS}, is malformed") from error


def cause_of(error: BaseException) -> str:
    if isinstance(error, InvalidProxy):  # its own text would repeat the proxy's password
        return f"the proxy in {_PROXY_SETTINGS} cannot be used: {error.msg}"
    if isinstance(error, ProxyError):
        return f"the proxy failed: {cause_of(error.__cause__) if error.__cause__ else error}"
    if isinstance(error, ProxyConnectionError):
        return "the SOCKS proxy cannot be reached"
    # The numbers of TLS errors and of failed look-ups are not the system's, so `os.strerror` misreads them.
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        reason = (getattr(error, "reason", None) or "no reason given").replace("_", " ").lower()
        return f"no secure connection could be made ({reason}). If it has no certificate, use http://"
    if isinstance(error, socket.gaierror):
        return f"its name was not found ({error.strerror})"
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return str(error) if os.name == "nt" else os.strerror(error.errno)
    if isinstance(error, ConnectionResetError):
        return "it closed the connection"
    return str(error) or "no answer in time"


class Watchdog:
    """Cuts a connection that answers no ping. A server that is only slow to answer a message keeps it."""

    def __init__(self, connection: ClientConnection, is_idle: Callable[[], bool]) -> None:
        self._socket, self._is_idle = connection, is_idle
        self._heard_at = self._sent_at = time.monotonic()

    def heard(self) -> None:
        self._heard_at = time.monotonic()

    def sent(self) -> None:
        self._sent_at = time.monotonic()

    async def run(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                due = self._heard_at + WHEN_IDLE[0]
                if not self._is_idle():
                    due = min(due, max(self._heard_at, self._sent_at) + AFTER_A_MESSAGE[0])
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(min(wait, AFTER_A_MESSAGE[0]))  # in time for a message sent meanwhile
                elif not await self._answers_ping():
                    self._socket.transport.abort()
                    return

    async def _answers_ping(self) -> bool:
        pong, heard_at = asyncio.ensure_future(await self._socket.ping()), self._heard_at
        waited = 0.0  # counted in steps, so that time in which this process stood still does not count
        while self._heard_at == heard_at and waited < (WHEN_IDLE if self._is_idle() else AFTER_A_MESSAGE)[1]:
            if (await asyncio.wait([pong], timeout=_CHECK_SECONDS))[0]:
                pong.result()
                self.heard()
                return True
            waited += _CHECK_SECONDS
        pong.cancel()
        return self._heard_at != heard_at

"""A connection from `accept` until it is a player's WebSocket: the limits on its time and on its address.

uvicorn has neither, so a socket that sends nothing would hold a file for ever.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from duelhall_server.net.node import Node
from duelhall_server.net.wire import Gate, Wire, peer_address
from duelhall_server.process import most_sockets
from duelhall_shared.errors import Code

_TOO_MANY = b"HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 5\r\n\r\n"


class HttpLimits:
    """At a limit, the connection that has idled longest makes room, so silent ones shut nobody out."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self.seconds = node.settings.hello_seconds
        self._per_address = node.settings.address_connections
        self._most_sockets = most_sockets()
        # Dictionaries keep their order: the oldest comes first.
        self._addresses: dict[HttpConnection, str | None] = {}
        self._by_address: dict[str, dict[HttpConnection, None]] = {}

    def enter(self, connection: "HttpConnection", peer: str, sockets: int) -> None:
        address = self._addresses[connection] = self._node.limits.counted_as(peer)
        if address is not None:
            same = self._by_address.setdefault(address, {})
            same[connection] = None
            if len(same) > self._per_address:
                self._make_room(same, f"The limit is {self._per_address} connections from one address.")
                return
        if sockets > self._most_sockets:
            self._make_room(self._addresses, "The server has too many connections.")

    def _make_room(self, connections: Iterable["HttpConnection"], reason: str) -> None:
        self._node.metrics.refusals.labels(Code.RATE_LIMITED).inc()
        next(one for one in connections if not one.answering).drop(reason)  # the newest, if no other

    def leave(self, connection: "HttpConnection") -> None:
        address = self._addresses.pop(connection, None)
        if address is not None:
            del self._by_address[address][connection]
            if not self._by_address[address]:
                del self._by_address[address]


class HttpConnection(H11Protocol):
    """Has a time limit for each request, from `accept` or from the answer before."""

    def __init__(self, gate: Gate, limits: HttpLimits, **for_uvicorn: Any) -> None:
        super().__init__(**for_uvicorn)
        self._gate, self._limits = gate, limits
        self._timer: asyncio.TimerHandle | None = None
        self._upgraded = False
        self.ws_protocol_class: Any = self._upgrade

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()
        self._limits.enter(self, peer_address(transport), len(self.connections))

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        if self._timer is not None:
            self._start_timer()
        super().on_response_complete()

    @property
    def answering(self) -> bool:
        """Whether the peer is waiting for the server, and not the server for the peer."""
        cycle = self.cycle
        return bool(cycle and not (cycle.response_complete or cycle.more_body or self.flow.write_paused))

    def drop(self, reason: str = "") -> None:
        if reason and self.cycle is None and not (self._upgraded or self.transport.is_closing()):
            self.transport.write(_TOO_MANY + reason.encode())
        self._release()
        self.connections.discard(self)
        self.transport.abort()

    def _upgrade(self, **_: Any) -> Wire:
        """A WebSocket that is refused stays under these limits until it has closed."""
        self._upgraded = True
        return Wire(self._gate, self.connections, self._waiting_since, self._release)

    def _start_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._waiting_since = time.monotonic()
        self._timer = self.loop.call_later(self._limits.seconds, self._time_is_up)

    def _time_is_up(self) -> None:
        if self.answering:
            self._start_timer()
        else:
            self.drop()

    def _release(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self.ws_protocol_class = None  # both refer back to this object
        self._limits.leave(self)

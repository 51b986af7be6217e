"""Who may connect, and the connections that are open."""

import asyncio
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from duelhall_server.net.connection import POLICY_VIOLATION, Connection, send_error
from duelhall_server.net.limits import Networks
from duelhall_server.net.node import Node
from duelhall_server.net.sweeps import Sweep
from duelhall_server.net.wire import Wire
from duelhall_server.settings import listed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import DISMISSED

SILENT_PINGS = 3


def _site(url: str) -> str:
    try:
        parts = urlsplit(url.lower() if "//" in url else f"//{url.lower()}")
    except ValueError:
        return ""
    return parts.netloc.removesuffix(":80").removesuffix(":443")


class Admission:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.frame_bytes = node.settings.frame_bytes
        self.queue_bytes = node.settings.queue_bytes
        self.reads, self.writes = Sweep(Wire.read), Sweep(Wire.write)
        self.connections: set[Connection] = set()
        self._banned: list[str] = []

    def _host(self, headers: Headers, peer: str) -> str:
        forwarded = headers.get_all("X-Forwarded-Host") if peer in self._node.limits.proxies else []
        return next(iter(forwarded + headers.get_all("Host")), "")

    def objection(self, headers: Headers, peer: str) -> str | None:
        """Browsers name the page's origin; other clients name none."""
        allowed = listed(self._node.settings.allowed_origins)
        ours = {
            _site(url) for url in (self._host(headers, peer), self._node.reach.public_url, *allowed) if url
        }
        if "*" not in allowed and any(_site(origin) not in ours for origin in headers.get_all("Origin")):
            self._node.metrics.refusals.labels("Origin").inc()
            return "Pages of that origin may not connect. The host can allow it with --allowed-origins."
        return None

    def admit(self, wire: Wire, headers: Headers, peer: str) -> Connection | None:
        node = self._node
        address = node.limits.client_address(peer, headers.get_all("X-Forwarded-For"))
        try:
            node.limits.connect(address)
        except Refusal as refusal:
            send_error(node, wire, refusal)
            wire.close(DISMISSED if refusal.code == Code.BANNED else POLICY_VIOLATION, refusal.reason)
            return None
        secure = peer in node.limits.proxies and "https" in headers.get_all("X-Forwarded-Proto")
        base = f"{'https' if secure else 'http'}://{_site(self._host(headers, peer)) or 'localhost'}"
        connection = Connection(node, wire, address, base, self._closed)
        self.connections.add(connection)
        return connection

    def _closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._node.limits.disconnect(connection.address)

    def enforce_bans(self, networks: list[str]) -> None:
        if networks != self._banned:
            self._banned, self._node.limits.banned = networks, Networks(networks)
            for connection in tuple(self.connections):
                if connection.address in self._node.limits.banned:
                    connection.wire.close(DISMISSED, "The host has banned this address.")

    async def keep_pinging(self) -> None:
        """A slice of the connections at a time, so that many of them make no spike."""
        slices = 20
        while True:
            connections = list(self.connections)
            for start in range(slices):
                await asyncio.sleep(self._node.settings.ping_seconds / slices)
                for connection in connections[start::slices]:
                    if connection.wire.silent_pings >= SILENT_PINGS:
                        connection.wire.drop()
                    else:
                        connection.wire.ping()
            self._node.limits.forget_idle(self._node.hall.players.connected)

"""Who may connect, and the connections that are open."""

import asyncio

from websockets.datastructures import Headers

from duelhall_server.hall.sweeps import Sweep
from duelhall_server.net.callers import caller_of, host_asked_for, site_of
from duelhall_server.net.connection import POLICY_VIOLATION, Connection, send_error
from duelhall_server.net.limits import Networks
from duelhall_server.net.node import Node
from duelhall_server.net.wire import Wire
from duelhall_server.settings import listed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import DISMISSED

SILENT_PINGS = 3


class Admission:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.frame_bytes = node.settings.frame_bytes
        self.queue_bytes = node.settings.queue_bytes
        self.reads, self.writes = Sweep(Wire.parse, Wire.deliver), Sweep(Wire.encode, Wire.write)
        self.connections: set[Connection] = set()
        self._banned: list[str] = []

    def objection(self, headers: Headers, peer: str) -> str | None:
        """Browsers name the page's origin; other clients name none."""
        allowed = listed(self._node.settings.allowed_origins)
        ours = {
            site_of(url)
            for url in (host_asked_for(self._node, headers, peer), self._node.reach.public_url, *allowed)
            if url
        }
        if "*" not in allowed and any(site_of(origin) not in ours for origin in headers.get_all("Origin")):
            self._node.metrics.refusals.labels("Origin").inc()
            return "Pages of that origin may not connect. The host can allow it with --allowed-origins."
        return None

    def admit(self, wire: Wire, headers: Headers, peer: str) -> Connection | None:
        node = self._node
        caller = caller_of(node, headers, peer)
        try:
            node.limits.connect(caller.address)
        except Refusal as refusal:
            send_error(node, wire, refusal)
            wire.close(DISMISSED if refusal.code == Code.BANNED else POLICY_VIOLATION, refusal.reason)
            return None
        connection = Connection(node, wire, caller, self._closed)
        self.connections.add(connection)
        return connection

    def _closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._node.limits.disconnect(connection.caller.address)

    def enforce_bans(self, networks: list[str]) -> None:
        if networks != self._banned:
            self._banned, self._node.limits.banned = networks, Networks(networks)
            for connection in tuple(self.connections):
                if connection.caller.address in self._node.limits.banned:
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

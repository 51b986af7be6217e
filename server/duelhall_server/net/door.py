"""Who may connect, and the connections that are open."""

from urllib.parse import urlsplit

from websockets.datastructures import Headers

from duelhall_server.net.connection import POLICY_VIOLATION, Connection
from duelhall_server.net.node import Node
from duelhall_server.net.visitor import send_error
from duelhall_server.net.wire import Wire
from duelhall_server.settings import listed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import DISMISSED


def _site(url: str) -> str:
    try:
        parts = urlsplit(url.lower() if "//" in url else f"//{url.lower()}")
    except ValueError:
        return ""
    return parts.netloc.removesuffix(":80").removesuffix(":443")


class Door:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.frame_bytes = node.settings.frame_bytes
        self.queue_bytes = node.settings.queue_bytes
        self.connections: set[Connection] = set()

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

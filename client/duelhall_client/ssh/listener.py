"""The ssh port: who may connect, and which key they hold. asyncssh refuses all that is not allowed here."""

import asyncio
import contextlib
import errno
import os
import socket
from functools import partial

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from duelhall_client.ssh.channel import Channel
from duelhall_client.ssh.pipe import Orders, Ready
from duelhall_client.ssh.visit import Visits
from duelhall_client.ssh.visitor import Visitor
from duelhall_shared.addresses import household, plain_address
from duelhall_shared.errors import DuelError

LOGIN_SECONDS = 120  # a person may have to check a fingerprint, and type a passphrase
IDLE_SECONDS = 20  # for a connection that has signed in, and has no game open
MOST_IDLE = 400
MOST_IDLE_FROM_ONE_ADDRESS = 100
MOST_CHANNELS = 4  # of one connection
BIND_SECONDS = 1  # the process of a server that was killed may not have let go of the port yet


def _host_key(seed: str) -> asyncssh.SSHKey:
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(seed))
    return asyncssh.import_private_key(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))


async def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both, waited = host == "::" and socket.has_dualstack_ipv6(), 0.0
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or waited > BIND_SECONDS:
                reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
                raise DuelError(f"cannot listen for ssh on {host} port {port}: {reason.lower()}") from None
        await asyncio.sleep(0.1)
        waited += 0.1


class Listener:
    def __init__(self, orders: Orders) -> None:
        self.visits = Visits(orders)
        self.connections: set[Connection] = set()
        self._orders = orders
        self._idle: dict[Connection, str] = {}  # with their households, oldest first

    async def open(self) -> Ready:
        key, bound = _host_key(self._orders.host_key_seed), await _bind(self._orders.host, self._orders.port)
        self._acceptor = await asyncssh.listen(
            sock=bound,
            backlog=1024,
            server_factory=partial(Connection, self),
            server_host_keys=[key],
            server_version="Duel",
            config=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=None,
            encoding=None,
            line_editor=False,
            max_startups=None,  # it would drop newcomers at random: `mark_idle` drops the oldest
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=20,
            keepalive_count_max=3,
        )
        return Ready(bound.getsockname()[1], key.get_fingerprint())

    async def close(self) -> None:
        self._acceptor.close()
        await self.visits.end_all()
        with contextlib.suppress(TimeoutError):  # clients hang up by themselves, once they have read all
            async with asyncio.timeout(0.5):
                while self.connections:
                    await asyncio.sleep(0.02)
        for connection in tuple(self.connections):
            connection.drop()

    def mark_idle(self, connection: "Connection") -> None:
        """At a limit, the one that has idled longest makes room, so that silent ones shut nobody out."""
        home = self._idle[connection] = household(connection.address)
        neighbours = [other for other, theirs in self._idle.items() if theirs == home]
        crowded = len(neighbours) > MOST_IDLE_FROM_ONE_ADDRESS
        if crowded or len(self._idle) > MOST_IDLE:
            oldest = neighbours[0] if crowded else next(iter(self._idle))
            self.unmark(oldest)
            oldest.drop()

    def unmark(self, connection: "Connection") -> None:
        self._idle.pop(connection, None)


class Connection(asyncssh.SSHServer):
    """Lets anybody in: with the first key that signs, or else as a guest."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._offered = ""
        self._key: str | None = None
        self._channels = 0
        self._games: set[Channel] = set()
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self.address = plain_address((conn.get_extra_info("peername") or ("",))[0])
        self._listener.connections.add(self)
        self._listener.mark_idle(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.connections.discard(self)
        self._end_idling()

    def drop(self) -> None:
        self._ssh.abort()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before any signature is checked. A good one then reaches `auth_completed` with no pause."""
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = self._key or ""  # a guest for good: a key that they have named may not be theirs
        return True

    def auth_completed(self) -> None:
        if self._key is None:
            self._key = self._offered
        self._drop_if_idle()

    def _drop_if_idle(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.drop)

    def session_requested(self) -> Channel | bool:
        if self._channels >= MOST_CHANNELS:
            return False
        self._channels += 1
        return Channel(self._start, self._channel_closed)

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        """asyncssh's own refusal reads as if the other end were down."""
        raise asyncssh.ChannelOpenError(
            asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "this is a game, and forwards no ports"
        )

    def _start(self, channel: Channel) -> None:
        host, port = self._ssh.get_extra_info("sockname")[:2]
        name, key = self._ssh.get_extra_info("username"), self._key or ""
        if self._listener.visits.start(channel, Visitor(name, key, self.address, plain_address(host), port)):
            self._games.add(channel)
            self._end_idling()

    def _channel_closed(self, channel: Channel) -> None:
        self._channels -= 1
        was_last_game = self._games == {channel}
        self._games.discard(channel)
        if was_last_game and self in self._listener.connections:
            self._listener.mark_idle(self)
            self._drop_if_idle()

    def _end_idling(self) -> None:
        self._listener.unmark(self)
        if self._timer is not None:
            self._timer.cancel()

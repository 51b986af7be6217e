"""Opening the server to others: on this computer's network, or through a tunnel."""

import asyncio
from urllib.parse import urlsplit

from duelhall_server.features.inviting.adapters import lan_addresses
from duelhall_server.features.inviting.tunnel import Tunnel
from duelhall_server.hall.hall import Hall
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control
from duelhall_shared.text import quoted


class Sharing:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._reach = hall, hall.reach
        self._listening: set[str] = set()
        self._tunnel: Tunnel | None = None
        self._changing = asyncio.Lock()

    async def addresses(self) -> list[str]:
        return await asyncio.to_thread(lan_addresses)

    async def share(self, address: str = "") -> str:
        """Listens on this address of the computer, or on the likeliest. Gives the link."""
        assert self._reach.listen_on is not None
        addresses = await self.addresses()
        if not addresses:
            raise Refusal(Code.NOT_ALLOWED, "This computer is on no network.")
        if address and address not in addresses:
            known = ", ".join(addresses)
            raise Refusal(
                Code.BAD_OPTION, f"{quoted(address)} is none of this computer's addresses: {known}."
            )
        chosen = urlsplit(self._reach.lan_url).hostname
        address = address or (chosen if chosen in addresses else addresses[0])
        async with self._changing:
            if address not in self._listening:
                try:
                    await self._reach.listen_on(address)
                except OSError as error:
                    raise Refusal(
                        Code.NOT_ALLOWED, f"Cannot listen on {address}: {error.strerror}."
                    ) from None
                self._listening.add(address)
        self._reach.lan_url = f"http://{address}:{self._reach.port}"
        self._reach.on_change()
        return self._reach.lan_url

    def publish(self, url: str) -> None:
        self._reach.public_url = url
        self._reach.lends_address = bool(self._tunnel and self._tunnel.url == url)
        self._reach.on_change()

    async def open_tunnel(self) -> None:
        """Publishes its address."""
        async with self._changing:
            if self._tunnel is None:
                tunnel = self._tunnel = Tunnel(self._reach.port, self._tunnel_ended)
                self._reach.has_tunnel = True
                try:
                    await tunnel.open()
                except Refusal:
                    self._tunnel, self._reach.has_tunnel = None, False
                    raise
            self.publish(self._tunnel.url)

    def _tunnel_ended(self) -> None:
        self._tunnel, self._reach.has_tunnel = None, False
        self.publish("" if self._reach.lends_address else self._reach.public_url)
        again = (Control("/far", "Open a new tunnel"),)
        for player in tuple(self._hall.players.connected.values()):
            if isinstance(session := player.client, Session) and session.origin.is_owner:
                session.tell(Note(text="The tunnel has closed, and its link is dead.", controls=again))
                session.look_again()

    async def start(self) -> None:
        """A server that listens on every address gives the likeliest."""
        if self._hall.settings.host in ("0.0.0.0", "::") and (addresses := await self.addresses()):
            self._reach.lan_url = f"http://{addresses[0]}:{self._reach.port}"

    async def close(self) -> None:
        if self._tunnel is not None:
            await self._tunnel.close()

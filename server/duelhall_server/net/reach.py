"""From where this server can be reached, and so what its invitations say."""

import asyncio
import hashlib
import sys
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from duelhall_server.logs import log
from duelhall_server.net.adapters import lan_addresses
from duelhall_server.net.passwords import same_secret
from duelhall_server.net.tunnel import Tunnel
from duelhall_server.ui.venue import FAR, NETWORK, SHARE, Venue
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_loopback, ssh_command
from duelhall_shared.replies import Article
from duelhall_shared.text import quoted

CONSOLE_SECONDS = 60  # between two windows


class Reach:
    def __init__(self, public_url: str, owner_key: str = "") -> None:
        self.public_url = public_url
        self.owner_key = owner_key  # set on the embedded server: its owner may open it to others
        self.port = 0
        self.lan_url = ""
        self.ssh_host, self.ssh_port = "", 0  # for invitations; without a host, the link's serves
        self.ssh_secret = ""  # by which the ssh process is known
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_tunnel_lost: Callable[[], None] = lambda: None
        self._listening: set[str] = set()
        self._tunnel: Tunnel | None = None
        self._changing = asyncio.Lock()
        self._console_at = -float(CONSOLE_SECONDS)

    @property
    def browser_key(self) -> str:
        """Makes a player on this computer an owner too."""
        return hashlib.sha256(f"browser {self.owner_key}".encode()).hexdigest()[:24]

    @property
    def is_tunnelled(self) -> bool:
        """Visitors may come through a tunnel that ends on this computer, and so seem to come from it."""
        return bool(self.owner_key and (self.public_url or self._tunnel))

    @property
    def lends_address(self) -> bool:
        """The public address is a tunnel's of ours, and goes when this server does."""
        return self._tunnel is not None and self._tunnel.url == self.public_url

    def knows_owner(self, owner_key: str | None, browser_key: str | None) -> bool:
        return bool(self.owner_key) and (
            same_secret(owner_key, self.owner_key) or same_secret(browser_key, self.browser_key)
        )

    async def addresses(self) -> list[str]:
        return await asyncio.to_thread(lan_addresses)

    async def share(self, address: str = "") -> str:
        """Listens on this address of the computer, or on the likeliest. Gives the link."""
        assert self.listen_on is not None
        addresses = await self.addresses()
        if not addresses:
            raise Refusal(Code.NOT_ALLOWED, "This computer is on no network.")
        if address and address not in addresses:
            known = ", ".join(addresses)
            raise Refusal(
                Code.BAD_OPTION, f"{quoted(address)} is none of this computer's addresses: {known}."
            )
        chosen = urlsplit(self.lan_url).hostname
        address = address or (chosen if chosen in addresses else addresses[0])
        async with self._changing:
            if address not in self._listening:
                try:
                    await self.listen_on(address)
                except OSError as error:
                    raise Refusal(
                        Code.NOT_ALLOWED, f"Cannot listen on {address}: {error.strerror}."
                    ) from None
                self._listening.add(address)
        self.lan_url = f"http://{address}:{self.port}"
        self.on_change()
        return self.lan_url

    def publish(self, url: str) -> None:
        self.public_url = url
        self.on_change()

    async def open_tunnel(self) -> bool:
        """Publishes its address. False where it has one, but is not yet connected."""
        async with self._changing:
            if self._tunnel is None:
                tunnel = self._tunnel = Tunnel(self.port, self._tunnel_ended)
                try:
                    await tunnel.open()
                except Refusal:
                    self._tunnel = None
                    raise
            self.publish(self._tunnel.url)
            return self._tunnel.connected

    def _tunnel_ended(self) -> None:
        if self.lends_address:
            self.public_url = ""
        self._tunnel = None
        self.on_change()
        self.on_tunnel_lost()

    async def close(self) -> None:
        if self._tunnel is not None:
            await self._tunnel.close()

    def venue(self, base: str, is_owner: bool) -> Venue:
        """`base` is the address by which the viewer came."""
        local = is_loopback(base)
        base = (self.public_url or (self.lan_url if local else "") or base).rstrip("/")
        advice = ["Your friend opens it in a browser, or pastes it into Duel."]
        if local and not self.public_url:
            advice.append(
                "It works on this network." if self.lan_url else "So far it works on this computer only."
            )
        offers = (NETWORK, *[SHARE] * (not self.lan_url), *[FAR] * (not self.public_url)) if is_owner else ()
        ssh = self.ssh_port and ssh_command(self.ssh_host or urlsplit(base).hostname or "", self.ssh_port)
        return Venue(base, tuple(advice), frozenset(offers), ssh or "")

    def show_on_console(self, article: Article) -> None:
        if time.monotonic() - self._console_at < CONSOLE_SECONDS:
            return
        self._console_at = time.monotonic()
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.panel import Panel

            Console(stderr=True).print(
                Panel.fit("\n".join(article.lines), title=article.title, padding=(1, 2))
            )
        else:
            log.info("maisquefaitclement", title=article.title, text=" ".join(article.lines))

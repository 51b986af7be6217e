"""From where this server can be reached, and so what its invitations say."""

import socket
import sys
import time
from collections.abc import Awaitable, Callable
from ipaddress import ip_address

from duelhall_server.logs import log
from duelhall_server.ui.table_view import Venue
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_loopback
from duelhall_shared.replies import Article

CONSOLE_SECONDS = 60  # between two windows
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be a home network's first."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.startswith(_VIRTUAL), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return [a for *_, a in sorted(found) if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]


class Reach:
    def __init__(self, public_url: str, owner_key: str = "") -> None:
        self.public_url = public_url
        self.owner_key = owner_key  # set on the embedded server: its owner may open it to others
        self.port = 0
        self.lan_url = ""
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._console_at = -float(CONSOLE_SECONDS)

    async def share(self) -> str:
        """Gives the address on the network."""
        assert self.listen_on is not None
        addresses = lan_addresses()
        if not addresses:
            raise Refusal(Code.NOT_ALLOWED, "This computer is on no network.")
        if not self.lan_url:
            try:
                await self.listen_on(addresses[0])
            except OSError as error:
                raise Refusal(
                    Code.NOT_ALLOWED, f"Cannot listen on {addresses[0]}: {error.strerror}."
                ) from None
            self.lan_url = f"http://{addresses[0]}:{self.port}"
            self.on_change()
        return self.lan_url

    def publish(self, url: str) -> None:
        self.public_url = url
        self.on_change()

    def venue(self, base: str, is_owner: bool) -> Venue:
        """`base` is the address by which the viewer came."""
        local = is_loopback(base)
        base = self.public_url or (self.lan_url if local else "") or base
        advice = ["Your friend opens it in a browser, or pastes it into Duel."]
        if local and not self.public_url:
            advice.append(
                "It works on this network." if self.lan_url else "So far it works on this computer only."
            )
            if is_owner:
                advice += [
                    "For a friend far away, run this in another terminal:",
                    f"  cloudflared tunnel --url http://127.0.0.1:{self.port}",
                    "and type /share here, followed by the address it prints.",
                ]
        return Venue(base, tuple(advice), can_share=is_owner and not self.lan_url)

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

"""From where this server can be reached, and so what its invitations say."""

import hashlib
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from duelhall_shared.invitations import is_loopback, ssh_command

OWNER_PREFERENCE = "owner"  # holds the browser key, for a player who has followed its link


class Reach:
    def __init__(self, public_url: str, owner_key: str = "") -> None:
        self.public_url = public_url
        self.owner_key = owner_key  # set on the embedded server: its owner may open it to others
        self.port = 0
        self.lan_url = ""
        self.has_tunnel = False  # of our own
        self.lends_address = False  # the public address is that tunnel's, and goes when this server does
        self.ssh_host, self.ssh_port = "", 0  # for invitations; without a host, the link's serves
        self.ssh_secret = ""  # by which the ssh process is known
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        self.on_change: Callable[[], None] = lambda: None

    @property
    def browser_key(self) -> str:
        """Makes a player on this computer an owner too."""
        return hashlib.sha256(f"browser {self.owner_key}".encode()).hexdigest()[:24]

    @property
    def is_tunnelled(self) -> bool:
        """Visitors may come through a tunnel that ends on this computer, and so seem to come from it."""
        return bool(self.owner_key and (self.public_url or self.has_tunnel))

    def base(self, came_by: str) -> str:
        """For links that go to others. It has no slash at its end."""
        return (self.public_url or (self.lan_url if is_loopback(came_by) else "") or came_by).rstrip("/")

    def advice(self, came_by: str, code: str) -> tuple[str, ...]:
        """What goes with the invitation to a table."""
        lines = ["Your friend opens it in a browser, or pastes it into Duel."]
        if is_loopback(came_by) and not self.public_url:
            lines.append(
                "It works on this network." if self.lan_url else "So far it works on this computer only."
            )
        if self.ssh_port:
            ssh = ssh_command(self.ssh_host or urlsplit(self.base(came_by)).hostname or "", self.ssh_port)
            lines += ("Or, from any terminal:", f"{ssh} join {code}")
        return tuple(lines)

"""Where a session connects to."""

import os
import shlex
import subprocess
from typing import Protocol
from urllib.parse import urlsplit

from msgspec import Struct

from duelhall_client.profile import LOGIN, Identity
from duelhall_shared.errors import DuelError
from duelhall_shared.invitations import is_loopback
from duelhall_shared.text import quoted


class Address(Struct, frozen=True):
    url: str
    owner_key: str | None = None
    headers: dict[str, str] | None = None  # secret, and so never sent by way of a proxy

    @property
    def socket_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"

    @property
    def is_local(self) -> bool:
        return is_loopback(self.url)


class Server(Protocol):
    key: str  # under which identities are kept

    async def locate(self) -> Address:
        """Called before every attempt to connect."""

    def return_command(self, identity: Identity) -> str:
        """What to run to be this player here again."""


def duel_command(identity: Identity, server: str = "") -> str:
    words = [
        "duel",
        *("--server", server) * bool(server),
        "--name",
        LOGIN if identity.shared else identity.label,
    ]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


class RemoteServer:
    def __init__(self, url: str) -> None:
        self.key = normal_url(url)

    async def locate(self) -> Address:
        return Address(self.key)

    def return_command(self, identity: Identity) -> str:
        return duel_command(identity, self.key)


def normal_url(text: str) -> str:
    """From http(s)://, ws(s):// or a bare host. A bare name with no port is taken to be behind TLS."""
    scheme, _, rest = text.strip().rpartition("://")
    try:
        parts = urlsplit(f"//{rest}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    guess = "http" if port not in (None, 443) or is_loopback(rest) else "https"
    scheme = {"": guess, "ws": "http", "wss": "https"}.get(scheme.lower(), scheme.lower())
    if not host or " " in rest or not rest.isprintable() or scheme not in ("http", "https"):
        raise DuelError(
            f"{quoted(text)} is no server's address: it should look like https://duel.example.org"
        )
    site = parts.netloc.lower().removesuffix(":80" if scheme == "http" else ":443")
    site = "127.0.0.1" + site.removeprefix("localhost") if host == "localhost" else site
    return f"{scheme}://{site}{parts.path.rstrip('/').removesuffix('/ws')}"

"""Who is at the other end of a connection, as far as its headers can be believed."""

from collections.abc import Container
from urllib.parse import urlsplit

from msgspec import Struct
from websockets.datastructures import Headers

from duelhall_server.net.limits import Networks, same_secret
from duelhall_server.net.node import Node
from duelhall_server.settings import listed
from duelhall_shared import ssh_headers
from duelhall_shared.addresses import parsed
from duelhall_shared.invitations import is_loopback

# A relay that is not trusted is not believed, but these still show that there is one.
RELAY_HEADERS = (
    "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via",
    "CF-Connecting-IP",
)  # fmt: skip


class Caller(Struct, frozen=True):
    address: str
    base: str  # the server's address, as they know it
    is_local: bool = False  # on this computer, for all that can be seen
    by_ssh: bool = False
    ssh_key: str = ""  # the fingerprint of the key that they have proved to hold


def site_of(url: str) -> str:
    try:
        parts = urlsplit(url.lower() if "//" in url else f"//{url.lower()}")
    except ValueError:
        return ""
    return parts.netloc.removesuffix(":80").removesuffix(":443")


def host_asked_for(node: Node, headers: Headers, peer: str) -> str:
    forwarded = headers.get_all("X-Forwarded-Host") if node.limits.trusts(peer) else []
    return next(iter(forwarded + headers.get_all("Host")), "")


def caller_of(node: Node, headers: Headers, peer: str) -> Caller:
    def first(name: str) -> str:
        return next(iter(headers.get_all(name)), "")

    secret = node.reach.ssh_secret
    if secret and first(ssh_headers.SECRET).isascii() and same_secret(first(ssh_headers.SECRET), secret):
        return Caller(
            first(ssh_headers.ADDRESS), first(ssh_headers.BASE), by_ssh=True, ssh_key=first(ssh_headers.KEY)
        )
    secure = node.limits.trusts(peer) and "https" in headers.get_all("X-Forwarded-Proto")
    return Caller(
        node.limits.client_address(peer, headers.get_all("X-Forwarded-For")),
        f"{'https' if secure else 'http'}://{site_of(host_asked_for(node, headers, peer)) or 'localhost'}",
        is_local=is_loopback(peer) and not _is_relayed(headers),
    )


def may_read_metrics(node: Node, peer: str, headers: Container[str], forwarded_for: list[str]) -> bool:
    if node.reach.is_tunnelled:
        return False
    named = Networks(listed(node.settings.metrics_from))
    if _is_relayed(headers):  # naming a proxy does not name all who come through it
        caller = node.limits.client_address(peer, forwarded_for)
        return caller != peer and caller in named
    address = parsed(peer)
    return peer in named or (address is not None and address.is_private and not node.limits.trusts(peer))


def _is_relayed(headers: Container[str]) -> bool:
    return any(name in headers for name in RELAY_HEADERS)

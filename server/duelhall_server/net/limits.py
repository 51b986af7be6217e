"""Rate limits, and whose address a request comes from."""

import time
from collections import Counter
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal

from duelhall_server.settings import Settings, listed
from duelhall_shared.errors import Code, Refusal

Kind = Literal["new players", "new tables", "wrong codes"]


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._tokens, self._at = rate, burst, burst, time.monotonic()

    def wait(self) -> float:
        """Seconds until one more is allowed."""
        now = time.monotonic()
        self._tokens, self._at = min(self._burst, self._tokens + (now - self._at) * self._rate), now
        return 0 if self._tokens >= 1 else round((1 - self._tokens) / self._rate + 0.001, 3)

    def spend(self) -> None:
        self._tokens -= 1

    def is_full(self) -> bool:
        return not self.wait() and self._tokens >= self._burst


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address.strip())
    except ValueError:
        return None
    return parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed


class Networks:
    def __init__(self, networks: Iterable[str] = ()) -> None:
        self._networks = [ip_network(network, strict=False) for network in networks]

    def __bool__(self) -> bool:
        return bool(self._networks)

    def __contains__(self, address: str) -> bool:
        parsed = _parsed(address) if self._networks else None
        return parsed is not None and any(parsed in network for network in self._networks)


class AddressLimits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.proxies = Networks(listed(settings.trusted_proxies))
        self.banned = Networks()
        self._exempt = Networks(listed(settings.exempt_addresses))
        self._connections: Counter[str] = Counter()
        self._buckets: dict[tuple[str, Kind], Bucket] = {}

    def client_address(self, peer: str, forwarded_for: Iterable[str]) -> str:
        """The nearest hop that is not a trusted proxy: whatever lies beyond it could be made up."""
        hops = ",".join(forwarded_for).split(",")
        while peer in self.proxies and hops and (hop := _parsed(hops.pop())):
            peer = str(hop)
        return peer

    def counted_as(self, peer: str) -> str | None:
        """None where no limit applies to a socket's peer. A proxy speaks for many."""
        return _household(peer) if self._applies(peer) and peer not in self.proxies else None

    def connect(self, address: str) -> None:
        if address in self.banned:
            raise Refusal(Code.BANNED, "The host has banned this address.")
        key, most = _household(address), self._settings.address_connections
        if self._connections[key] >= most and self._applies(address):
            raise Refusal(Code.RATE_LIMITED, f"The limit is {most} connections from one address.", 5)
        self._connections[key] += 1

    def disconnect(self, address: str) -> None:
        key = _household(address)
        self._connections[key] -= 1
        if not self._connections[key]:
            del self._connections[key]

    def check(self, address: str, kind: Kind) -> None:
        bucket = self._buckets.get((_household(address), kind))
        if bucket and (wait := bucket.wait()):
            reason = f"The limit is {self._settings.address_rate} {kind} a minute from one address."
            raise Refusal(Code.RATE_LIMITED, reason, wait)

    def spend(self, address: str, kind: Kind) -> None:
        if self._applies(address):
            self.check(address, kind)
            rate = self._settings.address_rate
            self._buckets.setdefault((_household(address), kind), Bucket(rate / 60, rate)).spend()

    def forget_idle(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full()}

    def _applies(self, address: str) -> bool:
        return not self._settings.no_rate_limits and address not in self._exempt


def _household(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    parsed = _parsed(address) if ":" in address else None
    return (
        str(ip_network((parsed, 64), strict=False))
        if isinstance(parsed, IPv6Address)
        else str(parsed or address)
    )

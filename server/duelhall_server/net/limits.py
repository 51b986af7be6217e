"""Rate limits, the password that they guard, and whose address a request comes from."""

import hmac
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from ipaddress import ip_network

from duelhall_server.hall.player import Limit, Limited
from duelhall_server.settings import Settings, listed
from duelhall_shared.addresses import household, parsed
from duelhall_shared.errors import Code, Refusal


def same_secret(given: str | None, wanted: str) -> bool:
    return hmac.compare_digest((given or "").encode(), wanted.encode())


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

    def spend(self, tokens: float = 1) -> None:
        self._tokens -= tokens

    def is_full(self) -> bool:
        return not self.wait() and self._tokens >= self._burst


class Networks:
    def __init__(self, networks: Iterable[str] = ()) -> None:
        self._networks = [ip_network(network, strict=False) for network in networks]

    def __contains__(self, address: str) -> bool:
        found = parsed(address) if self._networks else None
        return found is not None and any(found in network for network in self._networks)


class Limits:
    def __init__(self, settings: Settings, is_tunnelled: Callable[[], bool] = lambda: False) -> None:
        self.settings = settings
        self._is_tunnelled = is_tunnelled
        self._proxies = Networks(listed(settings.trusted_proxies))
        self.banned = Networks()
        self._exempt = Networks(listed(settings.exempt_addresses))
        self._connections: Counter[str] = Counter()
        self._buckets: dict[tuple[str | int, object], Bucket] = {}

    def trusts(self, peer: str) -> bool:
        """Whether it is a proxy, or the near end of a tunnel, and so may say whom it speaks for."""
        return peer in self._proxies or (peer == "127.0.0.1" and self._is_tunnelled())

    def client_address(self, peer: str, forwarded_for: Iterable[str]) -> str:
        """The nearest hop that is not a trusted proxy: whatever lies beyond it could be made up."""
        hops = ",".join(forwarded_for).split(",")
        while self.trusts(peer) and hops and (hop := parsed(hops.pop())):
            peer = str(hop)
        return peer

    def counted_as(self, peer: str) -> str | None:
        """None where no limit applies to a socket's peer. A proxy speaks for many."""
        return household(peer) if self._applies(peer) and not self.trusts(peer) else None

    def connect(self, address: str) -> None:
        if address in self.banned:
            raise Refusal(Code.BANNED, "The host has banned this address.")
        key, most = household(address), self.settings.address_connections
        if self._connections[key] >= most and self._applies(address):
            raise Refusal(Code.RATE_LIMITED, f"The limit is {most} connections from one address.", 5)
        self._connections[key] += 1

    def disconnect(self, address: str) -> None:
        key = household(address)
        self._connections[key] -= 1
        if not self._connections[key]:
            del self._connections[key]

    def message_bucket(self, player: int | None) -> Bucket | None:
        """A player's own, which outlasts their connections. Before `hello`, a new one."""
        if self.settings.no_rate_limits:
            return None
        fresh = Bucket(self.settings.message_rate, self.settings.message_burst)
        return fresh if player is None else self._buckets.setdefault((player, "messages"), fresh)

    def bucket(self, address: str, player: int | None, kind: Limited) -> tuple[Bucket, str] | None:
        """With the words for its limit. None where no limit applies."""
        settings = self.settings
        if settings.no_rate_limits:
            return None
        owner: str | int | None = household(address) if self._applies(address) else None
        burst: float
        if kind == "chat":
            owner, rate, burst = player, settings.chat_burst / 5, settings.chat_burst
            words = "That is past the limit on chat. Wait a moment."
        elif isinstance(kind, Limit):
            owner = {"player": player, "address": owner, "server": ""}[kind.per]
            rate, burst = kind.a_minute / 60, kind.at_once or kind.a_minute
            words = f"The limit is {kind.a_minute:g} {kind.what} a minute."
        elif kind == "reconnections":
            owner, rate, burst = player, settings.hello_rate / 60, (settings.hello_rate + 1) // 2
            words = f"The limit is {settings.hello_rate} connections a minute by one player."
        else:
            # After a restart, all who share an address say hello at once, and perhaps again.
            burst = 3 * settings.address_connections if kind == "hellos" else settings.address_rate
            rate, words = burst / 60, f"The limit is {burst} {kind} a minute from one address."
        if owner is None:
            return None
        if (owner, kind) not in self._buckets:
            self._buckets[owner, kind] = Bucket(rate, burst)
        return self._buckets[owner, kind], words

    def forget_idle(self, connected: Container[object]) -> None:
        for key, bucket in list(self._buckets.items()):
            if key[0] not in connected and bucket.is_full():
                del self._buckets[key]

    def _applies(self, address: str) -> bool:
        return not self.settings.no_rate_limits and address not in self._exempt


@dataclass(slots=True)
class Quota:
    """The limits as they bear on one address, and once it is known on one player."""

    _limits: Limits
    _address: str
    player: int | None = None

    def check(self, kind: Limited) -> None:
        if (found := self._limits.bucket(self._address, self.player, kind)) and (wait := found[0].wait()):
            raise Refusal(Code.RATE_LIMITED, found[1], wait)

    def charge(self, kind: Limited, share: float = 1) -> None:
        if found := self._limits.bucket(self._address, self.player, kind):
            found[0].spend(share)

    def spend(self, kind: Limited) -> None:
        self.check(kind)
        self.charge(kind)

    def check_password(self, given: str | None) -> None:
        if wanted := self._limits.settings.password:
            self.check("wrong codes")
            if not same_secret(given, wanted):
                self.charge("wrong codes")
                reason = "That is not the password." if given else "This server has a password."
                raise Refusal(Code.BAD_PASSWORD, reason)

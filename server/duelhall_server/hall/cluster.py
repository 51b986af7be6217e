"""This node among the others."""

from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.store.bus import Bus

_PLAYER = "player:"


class Cluster:
    def __init__(self, node: str, bus: Bus, has_peers: bool, clock: UptimeClock) -> None:
        self.node = node
        self.bus = bus
        self.has_peers = has_peers  # or may have: then the log must be read before the cache is trusted
        self.stopping = False
        self._clock = clock

    @property
    def live_nodes(self) -> list[str]:
        return self._clock.live_nodes


def player_topic(player: int) -> str:
    """A table's topic is its code."""
    return f"{_PLAYER}{player}"


def player_of(topic: str) -> int | None:
    number = topic.removeprefix(_PLAYER)
    return int(number) if number != topic and number.isdecimal() else None

"""This node among the others."""

from msgspec import Struct

from duelhall_server.store.bus import Bus

_PLAYER = "player:"


class Cluster(Struct):
    node: str
    bus: Bus
    has_peers: bool  # or may have: then the log must be read before the cache is trusted
    stopping: bool = False


def player_topic(player: int) -> str:
    """A table's topic is its code."""
    return f"{_PLAYER}{player}"


def player_of(topic: str) -> int | None:
    number = topic.removeprefix(_PLAYER)
    return int(number) if number != topic and number.isdecimal() else None

"""What waits for a player on a server: the answer of its route, which needs no connection."""

from msgspec import Struct

AWAITING_PATH = "/api/awaiting"
TOKEN_HEADER = "Duel-Token"


class AwaitingTable(Struct, frozen=True):
    code: str
    game: str
    names: str
    why: str  # as a `Call`'s kind


class Awaiting(Struct, frozen=True):
    tables: tuple[AwaitingTable, ...] = ()  # the most pressing first
    challengers: tuple[str, ...] = ()
    games: int = 0  # under way, whoever is to move

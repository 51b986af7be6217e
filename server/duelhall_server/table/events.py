"""What a decision tells the rest of the server."""

from msgspec import Struct

from duelhall_server.kit.game import Result


class RoundOpened(Struct, frozen=True, gc=False):
    pass


class GameFinished(Struct, frozen=True, gc=False):
    """Told once for each game that was not aborted."""

    result: Result
    winner: int | None  # the seat
    honest: bool  # it may count: it was played from the opening, with no help or cheat
    contested: bool  # there was real play: both have moved, and more than a little before agreeing on a draw


class ClosedUnplayed(Struct, frozen=True, gc=False):
    expired: bool


Event = RoundOpened | GameFinished | ClosedUnplayed

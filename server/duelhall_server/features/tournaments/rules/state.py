"""All that a tournament knows. It is stored as JSON: add fields with defaults, and remove none.

Players are their numbers, so a name is never out of date. Times are those of the servers' uptime clock.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from msgspec import Struct

from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options

BOT = 0  # in place of a player's number

System = Literal["swiss", "round_robin"]
Stage = Literal["open", "running", "over"]
Result = Literal["x", "o", "draw", "neither"]  # who won
Exit = Literal["withdrew", "absent", "removed"]
Ending = Literal["played", "ended", "unpairable", "expired"]

POINTS: dict[Result, tuple[float, float]] = {"x": (1, 0), "o": (0, 1), "draw": (0.5, 0.5), "neither": (0, 0)}
SCORES: dict[Result, str] = {"x": "1-0", "o": "0-1", "draw": "0.5-0.5", "neither": "0-0"}


class Terms(Struct, frozen=True):
    game: str
    options: Options  # the game's own
    clock: str
    system: System
    rounds: int  # of a Swiss. Before the start, 0 leaves it to the number of entrants.
    no_show: int  # seconds
    pause: int  # seconds between rounds
    bot: Level | None
    public: bool


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    player: int
    out: Exit | None = None


class Board(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One pairing. It has no table where it is a bye, or where one of the two had left already."""

    x: int
    o: int | None  # None for a bye
    table: str | None = None
    result: Result | None = None
    unplayed: bool = False  # whoever lost forfeited without a move
    corrected: bool = False

    @property
    def outcome(self) -> str:
        if self.o is None:
            return "bye"
        if self.result is None:
            return "playing"
        return SCORES[self.result] + ", corrected" * self.corrected + ", unplayed" * self.unplayed


def last_tables(rounds: Iterable[Iterable[Board]]) -> dict[int, str]:
    """By player: the last table that they were called to."""
    boards = chain.from_iterable(rounds)
    return {player: board.table for board in boards if board.table for player in (board.x, board.o) if player}


class News(Struct, frozen=True, omit_defaults=True):
    number: int
    at: float
    text: str
    to: tuple[int, ...] = ()  # empty for everyone
    is_announcement: bool = False


class Tournament(Struct, frozen=True, omit_defaults=True):
    code: str
    organiser: int
    terms: Terms
    stage: Stage = "open"
    entrants: tuple[Entrant, ...] = ()  # in the order of entry, which is the seeding
    barred: tuple[int, ...] = ()
    rounds: tuple[tuple[Board, ...], ...] = ()
    seated: int = 0  # the rounds whose tables are known to be open
    next_at: float | None = None  # when the next round is paired, or an open tournament expires
    news: tuple[News, ...] = ()
    ending: Ending | None = None
    tie_breaks: int = 1  # with 2, the rounds after a withdrawal count as draws for the opponents
    is_orphan: bool = False  # its organiser is banned or deleted
    is_cut_short: bool = False  # and its last tables have yet to learn that no round follows

    @property
    def active(self) -> list[int]:
        return [entrant.player for entrant in self.entrants if entrant.out is None]

    @property
    def unfinished(self) -> list[Board]:
        return [board for board in self.rounds[-1] if board.result is None] if self.rounds else []

    def may_start_or_end(self, player: int) -> bool:
        return player == self.organiser or (self.is_orphan and self.active[:1] == [player])

    def entrant(self, player: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    def is_in(self, player: int) -> bool:
        return self.entrant(player) == Entrant(player)

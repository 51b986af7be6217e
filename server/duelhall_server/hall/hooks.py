"""Where features join the hall. Each is a plain list, of functions that need no running server."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.bots.pool import Pool
from duelhall_server.settings import Settings
from duelhall_server.store.seats import Promised
from duelhall_server.table.commands import Command, ShowRatings
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table
from duelhall_shared.replies import Call

FollowUp = Callable[[Connection], None]  # work for the transaction that stores a table's change
Rated = tuple[Table, GameFinished | None]  # a game that starts, or has ended


class Measure(Struct, frozen=True):
    """One side of players' progress."""

    name: str  # "lessons"
    # Of some players: for each that has any, their number, a game's name and the figure there.
    read: Callable[[Connection, Sequence[int]], Iterable[Sequence[Any]]]
    overall: Callable[[Iterable[int]], int] = sum  # of the figures of all games


class Organised(Struct, frozen=True):
    """Something unfinished that a player runs for others, such as a tournament."""

    code: str
    title: str
    about: str
    organiser: int


class Hooks(Struct, frozen=True, kw_only=True):
    finished: tuple[Callable[[Table, GameFinished], Iterable[FollowUp]], ...] = ()
    closed_unplayed: tuple[Callable[[Table], Iterable[FollowUp]], ...] = ()
    # What rated tables show. It is asked just before their games' starts or ends are stored.
    seat_ratings: tuple[Callable[[Connection, list[Rated]], list[ShowRatings]], ...] = ()
    # By the kind of table: what answers there in place of a bot's search, within so many seconds.
    bot_answers: tuple[tuple[str, Callable[[Pool, Table, float], Awaitable[Command]]], ...] = ()
    calls: tuple[Callable[[Connection, int], Iterable[Call]], ...] = ()  # of a player, besides their tables
    # Each may refuse a connection, or a request for a record, by the player's row. A stranger has None.
    admits: tuple[Callable[[Settings, Any], None], ...] = ()
    promised_seats: tuple[Promised, ...] = ()
    progress: tuple[Measure, ...] = ()
    organised: tuple[Callable[[Connection, int], Iterable[Organised]], ...] = ()  # the newest, so many
    # Makes a player the organiser of what has this code. False where that is none of the feature's.
    take_over: tuple[Callable[[Connection, str, int], bool], ...] = ()
    banned: tuple[Callable[[Connection, int, bool], None], ...] = ()  # or, with False, no longer
    became_program: tuple[Callable[[Connection, int], None], ...] = ()
    erased: tuple[Callable[[Connection, int], None], ...] = ()
    # With --keep-days: deletes what has been over since that time, and names the tables still needed.
    outdated: tuple[Callable[[Connection, float], Iterable[str]], ...] = ()


NO_HOOKS = Hooks()

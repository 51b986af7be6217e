"""The queue for quick matches: the waiting tables that have seeks in force."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, select

from duelhall_server.features.ratings import ratings_of
from duelhall_server.hall.hooks import Hooks
from duelhall_server.store import presence
from duelhall_server.store.people import person_columns
from duelhall_server.store.schema import blocks, players, seats, tables
from duelhall_server.store.seats import IS_HELD, count_open

MOST_WAITING = 300  # read at a time. Only those wait who suit nobody, so they are few.

_WAITING = (
    select(
        tables.c.code, tables.c.node, tables.c.seeks, tables.c.opened_at, seats.c.player, *person_columns()
    )
    .select_from(tables.join(seats).join(players, players.c.id == seats.c.player))
    .where(tables.c.stage == "seeking", tables.c.public, ~players.c.banned, ~players.c.program)
    .order_by(tables.c.opened_at, tables.c.code)
)


class Queue(Struct, frozen=True):
    """All that one pass of pairing needs."""

    waiting: Sequence[Any]
    nodes: list[str]
    ratings: dict[tuple[int, str], Any]
    blocks: set[tuple[int, int]]
    open_tables: dict[int, int]  # how many each newcomer has
    earlier_seeks: dict[int, dict[str, str]]  # theirs, as `tables_of` gives them


def waiting(connection: Connection, most: int = MOST_WAITING) -> Sequence[Any]:
    return connection.execute(_WAITING.limit(most)).all()


def read(connection: Connection, newcomers: Collection[int], hooks: Hooks) -> Queue:
    rows = waiting(connection)
    everyone = {*newcomers, *(row.player for row in rows)}
    blocked = select(blocks.c.player, blocks.c.blocked).where(
        blocks.c.player.in_(everyone), blocks.c.blocked.in_(everyone)
    )
    return Queue(
        waiting=rows,
        nodes=presence.live_nodes(connection),
        ratings=ratings_of(connection, everyone),
        blocks={(row.player, row.blocked) for row in connection.execute(blocked)},
        open_tables=count_open(connection, newcomers, hooks.promised_seats) if newcomers else {},
        earlier_seeks=tables_of(connection, newcomers) if newcomers else {},
    )


def tables_of(connection: Connection, seekers: Collection[int]) -> dict[int, dict[str, str]]:
    """Their waiting quick tables: by code, the seeks that are in force there, if any."""
    query = (
        select(seats.c.player, seats.c.code, tables.c.seeks)
        .join(tables)
        .where(seats.c.player.in_(seekers), IS_HELD, tables.c.seeks.is_not(None))
    )
    found: dict[int, dict[str, str]] = {}
    for player, code, seeks in connection.execute(query):
        found.setdefault(player, {})[code] = seeks
    return found


def owners_are_here(connection: Connection, due_before: float) -> Sequence[str]:
    """The tables of those who are online, among the seeks that would expire by then."""
    query = _WAITING.where(tables.c.due < due_before, presence.IS_ONLINE)
    return connection.scalars(query.limit(MOST_WAITING)).all()

"""The queue for quick matches: the waiting tables that have seeks in force."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, func, select

from duelhall_server.store import directory, ratings
from duelhall_server.store.people import person_columns
from duelhall_server.store.schema import blocks, players, seats, tables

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
    open_tables: dict[int, int]  # how many each newcomer has, besides those below
    earlier_seeks: dict[int, list[str]]  # the codes of the quick tables that they have left waiting


def waiting(connection: Connection, most: int = MOST_WAITING) -> Sequence[Any]:
    return connection.execute(_WAITING.limit(most)).all()


def read(connection: Connection, newcomers: Collection[int]) -> Queue:
    rows = waiting(connection)
    everyone = {*newcomers, *(row.player for row in rows)}
    blocked = select(blocks.c.player, blocks.c.blocked).where(
        blocks.c.player.in_(everyone), blocks.c.blocked.in_(everyone)
    )
    held = (
        select(seats.c.player, func.count(seats.c.code.distinct()))
        .join(tables)
        .where(seats.c.player.in_(newcomers), seats.c.status != "left", tables.c.seeks.is_(None))
        .group_by(seats.c.player)
    )
    return Queue(
        waiting=rows,
        nodes=directory.live_nodes(connection),
        ratings=ratings.of_players(connection, everyone),
        blocks={(row.player, row.blocked) for row in connection.execute(blocked)},
        open_tables={row[0]: row[1] for row in connection.execute(held)} if newcomers else {},
        earlier_seeks=tables_of(connection, newcomers) if newcomers else {},
    )


def tables_of(connection: Connection, seekers: Collection[int]) -> dict[int, list[str]]:
    """The codes of their waiting quick tables, whether or not any seek is in force there."""
    query = (
        select(seats.c.player, seats.c.code)
        .join(tables)
        .where(seats.c.player.in_(seekers), seats.c.status != "left", tables.c.seeks.is_not(None))
    )
    codes: dict[int, list[str]] = {}
    for player, code in connection.execute(query):
        codes.setdefault(player, []).append(code)
    return codes

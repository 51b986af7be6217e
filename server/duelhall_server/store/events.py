"""The event log: appending rows with all that follows from them, and reading them back."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Table, bindparam, delete, func, select, update

from duelhall_server.store import results
from duelhall_server.store.database import Superseded
from duelhall_server.store.results import Finished
from duelhall_server.store.schema import events, games, players, tables

Row = tuple[int, bool, str]  # position, whole, body


class Listing(Struct, frozen=True, gc=False):
    """A table's row in `tables`."""

    game: str
    stage: str
    public: bool
    node: str
    player0: int
    player1: int | None
    names: str
    due: float | None


class Seating(Struct, frozen=True):
    player: int
    seated: bool
    last_id: int
    epoch: int


class Write(Struct, frozen=True, gc=False):
    """One input's row, and what must be committed with it or not at all."""

    code: str
    position: int
    whole: bool
    body: str
    listing: Listing | None = None
    seatings: tuple[Seating, ...] = ()
    finished: Finished | None = None


def append(connection: Connection, writes: Sequence[Write], at: float) -> None:
    """The primary key refuses a position that another writer has taken."""
    for write in writes:
        if write.position == 0 and write.listing:
            connection.execute(
                tables.insert(), {"code": write.code, "opened_at": at, **asdict(write.listing)}
            )
    _insert(connection, events, [(w.code, w.position, w.whole, at, w.body) for w in writes])
    ended = [
        (w.code, f.number, w.position, f.game, at, *f.names, f.winner, f.reason)
        for w in writes
        if (f := w.finished)
    ]
    _insert(connection, games, ended)
    relisted = [
        {"key": w.code, "closed_at": at if w.listing.stage == "closed" else None, **asdict(w.listing)}
        for w in writes
        if w.listing and w.position
    ]
    if relisted:
        connection.execute(_RELIST, relisted)
    for write in writes:
        for seating in write.seatings:
            values = {"player": seating.player, "code": write.code, "last": seating.last_id}
            if not seating.seated:
                connection.execute(_UNSEAT, values)
            elif not connection.execute(_SEAT, values | {"by_epoch": seating.epoch}).rowcount:
                raise Superseded("a newer connection has taken over")
        if write.finished:
            results.count_result(connection, write.finished)


_RELIST = update(tables).where(tables.c.code == bindparam("key"))
_PLAYER = update(players).where(players.c.id == bindparam("player"))
_SEAT = _PLAYER.where(players.c.epoch == bindparam("by_epoch")).values(table_code=bindparam("code"), place="")
_UNSEAT = _PLAYER.where(players.c.table_code == bindparam("code")).values(
    table_code=None,
    last_id=results.greatest(players.c.last_id, bindparam("last", type_=players.c.last_id.type)),
)
_ROWS_A_STATEMENT = 100


def _insert(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        connection.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])
        return
    # Many rows a statement: sqlite3's executemany gives up and retakes the GIL for each one.
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        chunk = rows[start : start + _ROWS_A_STATEMENT]
        connection.exec_driver_sql(_insert_sql(table, len(chunk)), tuple(chain.from_iterable(chunk)))


@cache
def _insert_sql(table: Table, count: int) -> str:
    row = f"({','.join('?' * len(table.c))})"
    return f"INSERT INTO {table.name} ({','.join(table.c.keys())}) VALUES {','.join([row] * count)}"


_OF_TABLE = events.c.code == bindparam("code")
_ROWS = select(events.c.position, events.c.whole, events.c.body).where(_OF_TABLE).order_by(events.c.position)
_UP_TO = events.c.position <= bindparam("last")
_LAST_WHOLE = (
    select(events.c.position).where(_OF_TABLE, _UP_TO, events.c.whole).order_by(events.c.position.desc())
)
_LOAD = _ROWS.where(_UP_TO, events.c.position >= _LAST_WHOLE.limit(1).correlate(None).scalar_subquery())
_TAIL = _ROWS.where(events.c.position > bindparam("after"))


def load(connection: Connection, code: str, last: int = 2**31 - 1) -> list[Row]:
    """The rows that make the table as it stood at position `last`: from its game's first on."""
    return [(row[0], row[1], row[2]) for row in connection.execute(_LOAD, {"code": code, "last": last})]


def tail(connection: Connection, code: str, after: int) -> list[Row]:
    return [(row[0], row[1], row[2]) for row in connection.execute(_TAIL, {"code": code, "after": after})]


def load_finished(connection: Connection, code: str, number: int) -> list[Row]:
    last = connection.scalar(select(games.c.position).where(games.c.code == code, games.c.number == number))
    return [] if last is None else load(connection, code, last)


def heads(connection: Connection, codes: Sequence[str]) -> dict[str, int]:
    """Each table's last position."""
    last = select(func.max(events.c.position)).where(events.c.code == tables.c.code).scalar_subquery()
    found: dict[str, int] = {}
    for start in range(0, len(codes), 500):
        query = select(tables.c.code, last).where(tables.c.code.in_(codes[start : start + 500]))
        found.update((code, position) for code, position in connection.execute(query))
    return found


def claim_overdue(connection: Connection, before: float, lease_until: float, most: int = 200) -> list[str]:
    """Overdue tables that no other node is claiming. They are overdue again if this one dies."""
    overdue = select(tables.c.code).where(tables.c.due <= before).order_by(tables.c.due).limit(most)
    codes = list(connection.scalars(overdue.with_for_update(skip_locked=True, key_share=True)))
    if codes:
        connection.execute(update(tables).where(tables.c.code.in_(codes)).values(due=lease_until))
    return codes


def purge_closed(connection: Connection, before: float, most: int = 50) -> int:
    old = select(tables.c.code).where(tables.c.closed_at < before).limit(most)
    return connection.execute(delete(tables).where(tables.c.code.in_(old))).rowcount

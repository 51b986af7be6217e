"""People's seats, as rows of their own: a player may hold many."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, Literal, get_args

from msgspec import Struct
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    case,
    delete,
    func,
    literal_column,
    select,
    update,
)

from duelhall_server.store import people
from duelhall_server.store.bulk import insert_rows
from duelhall_server.store.database import Superseded
from duelhall_server.store.schema import players, seats, tables

# A seat whose player looks at it is only "here", so that an ordinary move changes no row but its own.
# All else about such a seat is read from the log. `hall.calls.STATUS_WORDS` says what the others mean.
Status = Literal[
    "here",
    "called",
    "round",
    "waiting",
    "paused",
    "ready",
    "your_turn",
    "their_turn",
    "offer",
    "stalled",
    "solo",
    "opened",
    "over",
    "invited",
    "left",
]
# Named one by one, since "not left" would go through every seat that the player has ever had.
IS_HELD = seats.c.status.in_([literal_column(f"'{name}'") for name in get_args(Status) if name != "left"])


def seat_of(player: ColumnElement[int], code: ColumnElement[str]) -> ColumnElement[bool]:
    """The sum hides the player's index from SQLite, which would take it before the table's."""
    return (seats.c.code == code) & (seats.c.player + 0 == player)


class SeatChange(Struct, frozen=True):
    seat: int
    player: int
    status: Status | None  # None where the seat is free again
    deadline: float | None = None
    is_new: bool = False
    epoch: int = 0  # of the connection that comes to the seat
    last_id: int = 0


_SEAT = (seats.c.code == bindparam("table"), seats.c.seat == bindparam("index"))
_SET_STATUS = update(seats).where(*_SEAT)
_SEAT_AT, _STATUS_AT = (
    select(column).where(seat_of(bindparam("who"), bindparam("table")))
    for column in seats.c["seat", "status"]
)
_FREE = delete(seats).where(*_SEAT)
_LOOK_AT = people.UPDATE_PLAYER.where(players.c.epoch == bindparam("by")).values(
    table_code=bindparam("table"), place="", watching=None
)
_TURN_TO = _LOOK_AT.where(players.c.table_code.is_distinct_from(bindparam("table")))
_EPOCHS = select(players.c.id, players.c.epoch).where(players.c.id.in_(bindparam("who", expanding=True)))
_LAST = bindparam("last", type_=players.c.last_id.type)
_LOOK_AWAY = people.UPDATE_PLAYER.where(players.c.table_code == bindparam("table")).values(
    table_code=None, place="", last_id=case((players.c.last_id > _LAST, players.c.last_id), else_=_LAST)
)


def apply(connection: Connection, changes: Sequence[tuple[str, SeatChange]]) -> None:
    """Each comes with its table's code. New seats share statements, since a crowd takes many at once."""
    if taken := [(code, change) for code, change in changes if change.is_new]:
        insert_rows(connection, seats, [(code, c.seat, c.player, c.status, c.deadline) for code, c in taken])
    for code, change in changes:
        _change(connection, code, change)
    if looking := [
        {"who": c.player, "by": c.epoch, "table": code} for code, c in taken if c.status == "here"
    ]:
        connection.execute(_LOOK_AT, looking)
    # An older connection must not come to a table: the newer one would never be called there.
    if come := {(change.player, change.epoch) for _, change in changes if change.status == "here"}:
        # Read back, since PostgreSQL's driver does not count the rows of many updates.
        epochs = connection.execute(_EPOCHS, {"who": [player for player, _ in come]})
        if come != set(map(tuple, epochs)):
            raise Superseded("a newer connection has taken over")


def _change(connection: Connection, code: str, change: SeatChange) -> None:
    seat, player = {"table": code, "index": change.seat}, {"who": change.player, "table": code}
    if change.status is None:
        connection.execute(_FREE, seat)
    elif not change.is_new:
        connection.execute(_SET_STATUS, seat | {"status": change.status, "deadline": change.deadline})

    if change.status == "here":
        if not change.is_new:  # or a crash just now would leave them seated here, and looking elsewhere
            connection.execute(_TURN_TO, player | {"by": change.epoch})
        return
    if change.status in (None, "left"):
        connection.execute(_LOOK_AWAY, player | {"last": change.last_id})
    people.change(connection, change.player)


# Built once: an alias is slow to make, and leaves garbage that only the collector frees.
_OTHER = seats.alias()
_WITH_OPPONENT = (
    select(seats, tables.c.game, tables.c.names, tables.c.seeks, _OTHER.c.player.label("opponent"))
    .select_from(seats)
    .join(tables)
    .outerjoin(_OTHER, (_OTHER.c.code == seats.c.code) & (_OTHER.c.seat != seats.c.seat))
    .where(seats.c.player == bindparam("who"))
)
_OPEN = _WITH_OPPONENT.where(IS_HELD).order_by(tables.c.opened_at, tables.c.code)


def open_tables(connection: Connection, player: int) -> Sequence[Any]:
    """Oldest first, so that a table keeps its place in the list when another is opened."""
    return connection.execute(_OPEN, {"who": player}).all()


Promised = Callable[[ColumnElement[int]], Select[Any]]  # counts the seats that a player is yet to be given


def count_open(
    connection: Connection, ids: Collection[int], promised: tuple[Promised, ...]
) -> dict[int, int]:
    """By player: their seats, with those that are promised to them."""
    return dict(connection.execute(_count_open(promised), {"ids": list(ids)}).all())


@cache
def _count_open(promised: tuple[Promised, ...]) -> Select[int, int]:
    held = select(func.count()).where(seats.c.player == players.c.id, IS_HELD)
    total = sum((count(players.c.id).scalar_subquery() for count in promised), held.scalar_subquery())
    return select(players.c.id, total).where(players.c.id.in_(bindparam("ids", expanding=True)))


def seat_at(connection: Connection, player: int, code: str) -> int | None:
    """Also one that they have left."""
    seat: int | None = connection.scalar(_SEAT_AT, {"who": player, "table": code})
    return seat


def any_table(connection: Connection, player: int, only_open: bool) -> Any:
    """An open one before any other."""
    found = connection.execute(_OPEN.limit(1), {"who": player}).first()
    return (
        found if found or only_open else connection.execute(_WITH_OPPONENT.limit(1), {"who": player}).first()
    )


def last_duo(connection: Connection, player: int) -> str | None:
    """The newest table at which the player has had a person opposite."""
    query = _WITH_OPPONENT.where(_OTHER.c.player.is_not(None)).order_by(tables.c.opened_at.desc())
    code: str | None = connection.scalar(query.limit(1), {"who": player})
    return code


def viewers(connection: Connection, code: str) -> Sequence[int]:
    seated = select(seats.c.player).where(seats.c.code == code)
    query = select(players.c.id).where(players.c.id.in_(seated) | (players.c.watching == code))
    return connection.scalars(query.where(players.c.table_code == code)).all()


def forget(connection: Connection, code: str, seat: int) -> None:
    connection.execute(_FREE, {"table": code, "index": seat})


def mark_left(connection: Connection, code: str, seat: int) -> None:
    connection.execute(_SET_STATUS, {"table": code, "index": seat, "status": "left"})


def status_at(connection: Connection, player: int, code: str) -> str | None:
    status: str | None = connection.scalar(_STATUS_AT, {"who": player, "table": code})
    return status

"""What a host reads and writes. Running nodes notice within a heartbeat."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, literal_column, select

from duelhall_server.store import people
from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.paging import few_then_rest
from duelhall_server.store.schema import (
    announcements,
    bans,
    insert_if_new,
    players,
    put_row,
    seats,
    switches,
    tables,
    uptime,
)
from duelhall_shared.errors import Code, Refusal

RECONNECT = "reconnect"  # a dismissal that is no punishment
SIGNED_OUT = "You have been signed out."  # and one after which the client forgets its token
KEPT_ANNOUNCEMENTS = 10
_ANNOUNCEMENTS = select(announcements).order_by(announcements.c.number)
_SWITCHES = select(switches).order_by(switches.c.name)
_SEATED = select(seats.c.player).where(seats.c.code == tables.c.code)
_TABLES = select(
    *tables.c["code", "game", "stage", "public", "names", "opened_at"],
    *(_SEATED.where(seats.c.seat == seat).label(f"player{seat}") for seat in (0, 1)),
).order_by(tables.c.opened_at.desc(), tables.c.code)
_IN_USE = _TABLES.where(tables.c.stage.in_(("waiting", "seeking", "active", "over")))
_IDLE = _TABLES.where(tables.c.stage == literal_column("'idle'"))  # a parameter would not find its index


def list_tables(connection: Connection, most: int, skip: int = 0) -> Sequence[Any]:
    """Those in use first. With the numbers of their players, as `player0` and `player1`."""
    return few_then_rest(connection, _IN_USE, _IDLE, most, skip)


def banned_networks(connection: Connection) -> list[str]:
    return list(connection.scalars(select(bans.c.network)))


def dismiss(connection: Connection, /, player: int, why: str, **values: Any) -> None:
    people.change(connection, player, epoch=players.c.epoch + 1, dismissal=why, node=None, **values)


def ban_network(connection: Connection, network: str, banned: bool) -> None:
    if banned:
        insert_if_new(connection, bans, network=network)
    elif not connection.execute(delete(bans).where(bans.c.network == network)).rowcount:
        raise Refusal(Code.NOT_ALLOWED, f"{network} is not banned.")


def announce(connection: Connection, text: str) -> None:
    number = (connection.scalar(select(func.max(announcements.c.number))) or 0) + 1
    connection.execute(announcements.insert().values(number=number, at=wall_time(connection), text=text))
    connection.execute(delete(announcements).where(announcements.c.number <= number - KEPT_ANNOUNCEMENTS))


def announced(connection: Connection) -> Sequence[Any]:
    """Oldest first."""
    return connection.execute(_ANNOUNCEMENTS).all()


def set_switch(connection: Connection, name: str, is_on: bool) -> None:
    row = {"name": name, "is_on": is_on, "changes": 1}
    put_row(connection, switches, row, is_on=is_on, changes=switches.c.changes + 1)


def switched_off(connection: Connection) -> tuple[int, tuple[str, ...]]:
    """A number that grows with each change, and their names."""
    rows = connection.execute(_SWITCHES).all()
    return sum(row.changes for row in rows), tuple(row.name for row in rows if not row.is_on)


def uptime_now(connection: Connection) -> float:
    """The tables' clock, as of the last heartbeat."""
    return connection.scalar(select(uptime.c.beat_at - uptime.c.lost)) or time.time()

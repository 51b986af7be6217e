"""What the host has told everyone."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, select

from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.schema import announcements

KEPT = 10
_ALL = select(announcements).order_by(announcements.c.number)


def announce(connection: Connection, text: str) -> None:
    number = (connection.scalar(select(func.max(announcements.c.number))) or 0) + 1
    connection.execute(announcements.insert().values(number=number, at=wall_time(connection), text=text))
    connection.execute(delete(announcements).where(announcements.c.number <= number - KEPT))


def kept(connection: Connection) -> Sequence[Any]:
    """Oldest first."""
    return connection.execute(_ALL).all()

"""A player's open tables, by how soon they need them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select

from duelhall_server.store.schema import seats, tables

CALLING = ("called", "ready", "your_turn", "invited")  # the statuses of a seat whose player is wanted

_PRESSING = (
    select(seats.c.code, seats.c.seat, seats.c.status, tables.c.game, tables.c.names)
    .join(tables)
    .where(seats.c.player == bindparam("player"), seats.c.status != "left")
    .order_by(tables.c.due, tables.c.code)
)


def by_urgency(connection: Connection, player: int) -> Sequence[Any]:
    """The one whose time runs out first comes first. Only the log knows whose turn it is "here"."""
    return connection.execute(_PRESSING, {"player": player}).all()

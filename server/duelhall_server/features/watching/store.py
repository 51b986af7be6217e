"""The tables that anyone may find: to take a free seat, or to watch."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select

from duelhall_server.store.results import somebody_hides
from duelhall_server.store.schema import seats, tables


def _player(seat: int) -> Any:
    query = select(seats.c.player).where(seats.c.code == tables.c.code, seats.c.seat == seat)
    return query.label(f"player{seat}")


_NEWEST = (
    select(tables.c.code, tables.c.game, tables.c.names, tables.c.stage, _player(0), _player(1))
    .where(tables.c.stage.in_(bindparam("stages")), tables.c.public == True)  # noqa: E712  for the index
    .where((tables.c.stage != "over") | ~somebody_hides(tables.c.code))
    .order_by(tables.c.stage, tables.c.opened_at.desc())
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)


def newest(connection: Connection, stages: Sequence[str], page: int, size: int) -> Sequence[Any]:
    """A page of them and one more. A finished game is left out where one of its players hides."""
    return connection.execute(_NEWEST, {"stages": stages, "skip": page * size, "most": size + 1}).all()

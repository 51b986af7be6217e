"""The tables that anyone may find: to take a free seat, or to watch."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from duelhall_server.store.results import somebody_hides
from duelhall_server.store.schema import seats, tables

STAGES = ("waiting", "active", "over")


def _player(seat: int) -> Any:
    query = select(seats.c.player).where(seats.c.code == tables.c.code, seats.c.seat == seat)
    return query.label(f"player{seat}")


# A finished game is no longer listed where one of its players hides.
_LISTED = (tables.c.public == True, (tables.c.stage != "over") | ~somebody_hides(tables.c.code))  # noqa: E712  for the index
_NEWEST = (
    select(tables.c.code, tables.c.game, tables.c.names, tables.c.stage, _player(0), _player(1))
    .where(tables.c.stage == bindparam("stage"), *_LISTED)
    .order_by(tables.c.opened_at.desc())
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)
_COUNTS = (
    select(tables.c.stage, func.count()).where(tables.c.stage.in_(STAGES), *_LISTED).group_by(tables.c.stage)
)


def newest(connection: Connection, stage: str, skip: int, most: int) -> Sequence[Any]:
    """With the numbers of their players, as `player0` and `player1`."""
    return connection.execute(_NEWEST, {"stage": stage, "skip": skip, "most": most}).all()


def counts(connection: Connection) -> dict[str, int]:
    """By stage, without those at which there is no table."""
    return dict(connection.execute(_COUNTS).all())

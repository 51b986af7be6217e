"""Heartbeats: the time that tables run on, and which nodes live.

That time is `beat_at - lost`, of the one row in `uptime`. Each change is a single statement, so a node that
freezes holds no lock. Only the store's own wall clock is read, so the nodes' need not agree.
"""

import time
from functools import cache
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    MetaData,
    Table,
    Text,
    bindparam,
    case,
    delete,
    false,
    func,
    literal,
    literal_column,
    select,
    update,
)

from duelhall_server.store.database import StoreError
from duelhall_server.store.schema import REVISIONS, events, insert_if_new, nodes, uptime

DEAD_SECONDS = 4.0
GRACE_SECONDS = 1.0  # after an outage, for clients to send their moves again
_HUNG_SECONDS = (2.0, 10.0)  # such a gap earns the grace unasked: the beat itself may have hung that long
_POSTGRES_TIME = literal_column("date_part('epoch', statement_timestamp())", Double)
_TABLE_TIME = uptime.c.beat_at - uptime.c.lost
_REVISION = select(Table("alembic_version", MetaData(), Column("version_num", Text)))


class Beat(Struct, frozen=True):
    time: float  # that tables run on
    pause: float  # for which it now stands still
    wall: float  # the store's wall clock


def wall_time(connection: Connection) -> ColumnElement[float]:
    """The store's wall clock, for a stamp that other nodes compare."""
    return _POSTGRES_TIME if connection.dialect.name == "postgresql" else literal(time.time())


@cache
def _advance(dialect: str) -> Any:
    now = _POSTGRES_TIME if dialect == "postgresql" else bindparam("now", type_=Double)
    gap = now - uptime.c.beat_at
    grace = case((gap.between(*_HUNG_SECONDS), GRACE_SECONDS), else_=bindparam("grace", type_=Double))
    resume_at, reckoned = now + grace, bindparam("reckoned", type_=Double)
    stepped = ~gap.between(-GRACE_SECONDS, _HUNG_SECONDS[1])
    resume_from = case((stepped & (reckoned > _TABLE_TIME), reckoned), else_=_TABLE_TIME)
    paused, timely = gap.between(-GRACE_SECONDS, 0), gap.between(0, bindparam("longest", type_=Double))
    change = update(uptime).values(
        beat_at=case((paused, uptime.c.beat_at), (timely, now), else_=resume_at),
        lost=case((paused | timely, uptime.c.lost), else_=resume_at - resume_from),
    )
    change = change.where(_REVISION.scalar_subquery() == REVISIONS[-1])
    if dialect == "postgresql":  # it changes nothing, but waits for any lock on the log, as a move would
        change = change.add_cte(delete(events).where(false()).cte("probe"))
    return change.returning(uptime.c.beat_at, uptime.c.lost, now.label("now"))


def beat(connection: Connection, longest_gap: float, with_grace: bool, reckoned: float) -> Beat:
    """Counts the time since any node's last beat, if that is at most `longest_gap`.

    Any other gap is an outage or a step of the wall clock, and is added to `lost`. Across a step, the
    time goes on from what the node has `reckoned`. Under another schema it fails, so the node is not ready.
    """
    dialect = connection.dialect.name
    given = {"longest": longest_gap, "grace": GRACE_SECONDS * with_grace, "reckoned": reckoned}
    if dialect == "sqlite":
        given["now"] = time.time()
    row = connection.execute(_advance(dialect), given).first()
    if row is None:
        if (revision := connection.scalar(_REVISION)) != REVISIONS[-1]:
            raise StoreError(f"its schema has changed to {revision}: restart this node with that version")
        insert_if_new(connection, uptime, id=1, beat_at=wall_time(connection), lost=0)
        return beat(connection, longest_gap, False, reckoned)
    beat_at, lost, now = row
    return Beat(beat_at - lost, max(0.0, beat_at - now), now)


# In the tables' time, so that an outage does not make the nodes look dead.
_NOW = select(_TABLE_TIME).scalar_subquery()
_FORGET_DEAD = delete(nodes).where(func.abs(_NOW - nodes.c.beat_at) > DEAD_SECONDS)


def living_nodes(connection: Connection, node: str) -> list[str]:
    """Also stores that `node` is one of them."""
    if not connection.execute(update(nodes).where(nodes.c.id == node).values(beat_at=_NOW)).rowcount:
        connection.execute(nodes.insert().values(id=node, beat_at=_NOW))
    connection.execute(_FORGET_DEAD)
    return list(connection.scalars(select(nodes.c.id)))


def retire(connection: Connection, node: str | None) -> None:
    """Forgets one node, or with None all of them."""
    connection.execute(delete(nodes) if node is None else delete(nodes).where(nodes.c.id == node))

"""Challenges: a row for each pair. An ended one stays a while, to answer a late /accept."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Select,
    Table,
    Text,
    bindparam,
    case,
    delete,
    func,
    or_,
    select,
    update,
)

from duelhall_server.store.people import person_columns
from duelhall_server.store.schema import metadata, player_key, players, required, upsert

challenges = Table(
    "challenges",
    metadata,
    player_key("challenger"),
    player_key("challenged", index=True),
    Column("code", Text, nullable=False, index=True),  # of its table, once it is accepted
    required("terms", Text),  # a `TableSpec`
    required("state", Text),  # one of `State`
    required("changed_at", Double),  # both in the tables' time
    Column("due", Double, nullable=False, index=True),  # to expire, to be seated, or to be forgotten
)


# "accepted" lasts until its table is known to be open, and is then "seated".
State = Literal["open", "accepted", "seated", "declined", "withdrawn", "expired"]
MOST_READ = 100

_WHO: Any = bindparam("who")
_IS_OPEN = challenges.c.state == "open"
_OTHER = case((challenges.c.challenger == _WHO, challenges.c.challenged), else_=challenges.c.challenger)
_ALL = (
    select(challenges, *person_columns())
    .join_from(challenges, players, players.c.id == _OTHER)
    .where(or_(challenges.c.challenger == _WHO, challenges.c.challenged == _WHO), ~players.c.banned)
)
_OF_PLAYER = _ALL.order_by(_IS_OPEN.desc(), challenges.c.changed_at.desc()).limit(MOST_READ)
_OPEN = _ALL.where(_IS_OPEN).order_by(challenges.c.changed_at)
_DUE = select(challenges).where(challenges.c.due <= bindparam("now")).order_by(challenges.c.due).limit(50)


def of_player(connection: Connection, player: int) -> Sequence[Any]:
    """Sent and received, the open and the latest first. Each has the other player's `person_columns`."""
    return connection.execute(_OF_PLAYER, {"who": player}).all()


def open_of(connection: Connection, player: int) -> Sequence[Any]:
    """Likewise, but oldest first."""
    return connection.execute(_OPEN, {"who": player}).all()


def count_open(connection: Connection, role: Literal["challenger", "challenged"], player: int) -> int:
    return connection.scalar(select(func.count()).where(challenges.c[role] == player, _IS_OPEN)) or 0


def add(connection: Connection, /, **values: Any) -> bool:
    """False where the pair's last challenge has not ended."""
    values |= {"state": "open"}
    has_ended = challenges.c.state.not_in(("open", "accepted"))
    insert = upsert(connection, challenges).values(values)
    insert = insert.on_conflict_do_update(index_elements=challenges.primary_key, set_=values, where=has_ended)
    return connection.execute(insert.returning(challenges.c.code)).first() is not None


def change(connection: Connection, /, code: str, was: State, **values: Any) -> bool:
    """Of all who try to change a state at once, on any nodes, this is true for one."""
    matches = (challenges.c.code == code, challenges.c.state == was)
    return connection.execute(update(challenges).where(*matches).values(**values)).rowcount == 1


def state_of(connection: Connection, code: str) -> State | None:
    state: State | None = connection.scalar(select(challenges.c.state).where(challenges.c.code == code))
    return state


def due(connection: Connection, now: float) -> Sequence[Any]:
    return connection.execute(_DUE, {"now": now}).all()


def forget(connection: Connection, codes: Sequence[str]) -> None:
    connection.execute(delete(challenges).where(challenges.c.code.in_(codes)))


def promised_seats(player: ColumnElement[int]) -> Select[Any]:
    return select(func.count()).where(
        or_(challenges.c.challenger == player, challenges.c.challenged == player),
        challenges.c.state == "accepted",
    )

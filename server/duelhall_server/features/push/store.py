"""Subscriptions, and what each has been told. Whatever is still to be sent can be found here by any node."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
    update,
)

from duelhall_server.store.presence import IS_ONLINE
from duelhall_server.store.schema import devices, metadata, players, put_row, required


def _device_in(column: str) -> Column[Any]:
    return Column(
        "device", Text, ForeignKey(column, ondelete="CASCADE", onupdate="CASCADE"), primary_key=True
    )


subscriptions = Table(
    "push_subscriptions",
    metadata,
    _device_in("devices.token_hash"),
    Column("endpoint", Text, nullable=False, unique=True, index=True),
    required("p256dh", Text),
    required("auth", Text),
    required("site", Text),  # the host name by which the browser knows this server
    Column("touched_at", Double),  # the player's, when it was last noticed
    Column("nudges", Integer, nullable=False, index=True),  # reasons to read their calls, not yet seen to
    Column("hidden_in", BigInteger, index=True),  # the epoch of a connection whose page is out of sight
    required("not_before", Double),  # in the tables' time: a node is at work on it, or its service has failed
    required("failures", Integer),  # in a row
)

# The state in which each call was last pushed, or seen by the player.
told = Table(
    "push_told",
    metadata,
    _device_in("push_subscriptions.device"),
    Column("call", Text, primary_key=True),
    required("state", Text),
)

_OWN = subscriptions.c
_JOINED = subscriptions.join(devices).join(players, players.c.id == devices.c.player)
_IS_GONE = ~func.coalesce(IS_ONLINE, False)
_NEWS = select(_OWN.device, players.c.touched_at).select_from(_JOINED)
# As a plain condition, SQLite would go through every device.
_LATELY = select(players.c.id).where(players.c.touched_at > bindparam("since")).correlate(None)
_TOUCHED = _NEWS.where(devices.c.player.in_(_LATELY), players.c.touched_at.is_distinct_from(_OWN.touched_at))
# The node that watched over a hidden page may have died before it could tell of a move.
_GONE_WHILE_HIDDEN = _NEWS.where(_OWN.hidden_in > 0, _IS_GONE)
_DUE = (
    select(subscriptions, devices.c.player)
    .select_from(_JOINED)
    .where(_OWN.nudges > 0, _OWN.not_before <= bindparam("now"), ~players.c.banned)
    .where(_IS_GONE | (_OWN.hidden_in == players.c.epoch))
    .limit(bindparam("most"))
)
_NUDGE = update(subscriptions).values(nudges=_OWN.nudges + 1)


def _of_players(ids: Collection[int]) -> ColumnElement[bool]:
    return _OWN.device.in_(select(devices.c.token_hash).where(devices.c.player.in_(ids)))


def of_player(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(select(subscriptions).where(_of_players([player]))).all()


def subscribe(connection: Connection, /, device: str, endpoint: str, **values: str) -> None:
    """A browser has one endpoint, which calls whoever played there last."""
    connection.execute(delete(subscriptions).where(_OWN.endpoint == endpoint, _OWN.device != device))
    fresh = {"device": device, "endpoint": endpoint, "nudges": 1, "not_before": 0, "failures": 0}
    put_row(connection, subscriptions, fresh | values)


def unsubscribe(connection: Connection, device: str, endpoint: str) -> None:
    connection.execute(delete(subscriptions).where(_OWN.device == device, _OWN.endpoint == endpoint))


def nudge(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(_NUDGE.where(_of_players(ids)))


def set_hidden(connection: Connection, player: int, epoch: int | None, seen: Mapping[str, str]) -> None:
    """Without an epoch, the page is in sight again."""
    changed = _NUDGE.where(_of_players([player])).values(hidden_in=epoch).returning(_OWN.device)
    for device in connection.scalars(changed).all():
        mark_told(connection, device, seen)


def has_work(connection: Connection, since: float, now: float) -> bool:
    """So that an idle node writes nothing."""
    given = {"since": since, "now": now, "most": 1}
    return any(
        connection.execute(query.limit(1), given).all() for query in (_TOUCHED, _GONE_WHILE_HIDDEN, _DUE)
    )


def claim(connection: Connection, since: float, now: float, until: float, most: int) -> Sequence[Any]:
    """Those whose player may have a new call, and is not looking. No node takes them again `until`."""
    for device, touched_at in sorted(map(tuple, connection.execute(_TOUCHED, {"since": since}))):
        connection.execute(_NUDGE.where(_OWN.device == device).values(touched_at=touched_at))
    if gone := connection.scalars(_GONE_WHILE_HIDDEN).all():
        connection.execute(_NUDGE.where(_OWN.device.in_(gone)).values(hidden_in=None))
    unclaimed = _DUE.with_for_update(of=subscriptions, skip_locked=True, key_share=True)
    rows = connection.execute(unclaimed, {"now": now, "most": most}).all()
    claimed = _OWN.device.in_([row.device for row in rows])
    connection.execute(update(subscriptions).where(claimed).values(not_before=until))
    return rows


def told_to(connection: Connection, device: str) -> dict[str, str]:
    return dict(connection.execute(select(told.c.call, told.c.state).where(told.c.device == device)).all())


def mark_told(connection: Connection, device: str, states: Mapping[str, str]) -> None:
    """Unless the device has just been signed out."""
    if connection.scalar(select(_OWN.device).where(_OWN.device == device).with_for_update(key_share=True)):
        for call, state in states.items():
            put_row(connection, told, {"device": device, "call": call, "state": state})


def finish(connection: Connection, claimed: Any, over: Collection[str]) -> None:
    """Nudges that came meanwhile stay. What was told of the calls that are `over` is forgotten."""
    done = {"nudges": _OWN.nudges - claimed.nudges, "not_before": 0, "failures": 0}
    same = (_OWN.device == claimed.device, _OWN.endpoint == claimed.endpoint, _OWN.nudges >= claimed.nudges)
    connection.execute(update(subscriptions).where(*same).values(done))
    connection.execute(delete(told).where(told.c.device == claimed.device, told.c.call.in_(over)))


def put_off(connection: Connection, claimed: Any, until: float) -> None:
    same = update(subscriptions).where(_OWN.device == claimed.device, _OWN.endpoint == claimed.endpoint)
    connection.execute(same.values(not_before=until, failures=_OWN.failures + 1))

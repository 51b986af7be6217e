"""Who is online, and finding a player by name.

A hello stores its node in the player's row, in the write that it makes anyway. The row counts as online
while that node lives, so a crash leaves nothing to tidy.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, exists, func, select, union

from duelhall_server.store.heartbeat import DEAD_SECONDS, wall_time
from duelhall_server.store.people import UPDATE_PLAYER, either_blocks, person_columns
from duelhall_server.store.schema import nodes, opponents, players, uptime

NAMESAKES_FOUND = 6
OPPONENTS_TRIED = 200
IS_ONLINE = players.c.node.in_(select(nodes.c.id))
IS_LISTED = IS_ONLINE & (players.c.hidden == False)  # noqa: E712  an equality can use the index
IS_WELCOME = (players.c.name != "") & ~players.c.banned  # neither deleted nor banned

_NEWEST = (players.c.seen_at.desc(), players.c.id)
_SOME = select(players.c.id).where(IS_LISTED).order_by(*_NEWEST)
_HERE = (
    select(*person_columns(), players.c.table_code.is_not(None).label("is_at_table"))
    .where(players.c.id.in_(_SOME.offset(bindparam("skip")).limit(bindparam("most")).correlate(None)))
    .order_by(*_NEWEST)
)
_COUNT = select(func.count()).where(IS_LISTED)
_GO = UPDATE_PLAYER.where(players.c.epoch == bindparam("by"))


class Here(Struct, frozen=True):
    count: int
    people: Sequence[Any]  # the latest to come first


def here(connection: Connection, skip: int, most: int) -> Here:
    """Without those who hide."""
    return Here(connection.scalar(_COUNT) or 0, connection.execute(_HERE, {"skip": skip, "most": most}).all())


def mark_gone(connection: Connection, gone: Sequence[tuple[int, int]]) -> None:
    """Players with their connections' epochs: one who has come back since stays online."""
    for player, epoch in gone:
        connection.execute(_GO, {"who": player, "by": epoch, "node": None})


_VIEWER: Any = bindparam("viewer", type_=players.c.id.type)
# To somebody whom they have blocked, a player looks like one who hides.
_IS_PRIVATE = (players.c.id != _VIEWER) & (players.c.hidden | either_blocks(_VIEWER, players.c.id))
_IS_HERE = func.coalesce(IS_ONLINE, False) & ~_IS_PRIVATE
_HAS_PLAYED = exists().where(opponents.c.player == _VIEWER, opponents.c.opponent == players.c.id)
_IS_NEAR = (_IS_HERE | _HAS_PLAYED).label("is_near")
_AS_SEEN = select(
    *person_columns(),
    players.c.table_code.is_not(None).label("is_at_table"),
    players.c.owns_name,
    _IS_PRIVATE.label("is_private"),
    _IS_HERE.label("is_here"),
    _IS_NEAR,
).where(IS_WELCOME)
_BY_NUMBER = _AS_SEEN.where(players.c.id == bindparam("who"))
_NAMESAKES = select(players.c.id).where(players.c.name_key == bindparam("key"), IS_WELCOME).correlate(None)
_OPPONENTS = (
    select(opponents.c.opponent).where(opponents.c.player == _VIEWER).order_by(opponents.c.opponent.desc())
).correlate(None)
# Thousands may have one name, so only the latest few of each kind are ranked. Those whom the viewer has
# played are looked for among their opponents, and among the namesakes only once those prove to be many.
_KINDS = (
    (players.c.owns_name,),
    (players.c.node.is_not(None), _IS_HERE),
    (players.c.id.in_(_OPPONENTS.limit(OPPONENTS_TRIED)),),
    (players.c.id <= _OPPONENTS.offset(OPPONENTS_TRIED).limit(1).scalar_subquery(), _HAS_PLAYED),
    (),
)
_LIKELY = union(
    *(
        select(_NAMESAKES.where(*kind).order_by(players.c.id.desc()).limit(NAMESAKES_FOUND).subquery())
        for kind in _KINDS
    )
)
_BY_NAME_KEY = (
    _AS_SEEN.where(players.c.id.in_(_LIKELY))
    .order_by(players.c.owns_name.desc(), _IS_NEAR.desc(), players.c.id.desc())
    .limit(NAMESAKES_FOUND)
)


def by_number(connection: Connection, viewer: int, player: int) -> Any:
    return connection.execute(_BY_NUMBER, {"viewer": viewer, "who": player}).first()


def by_name_keys(connection: Connection, viewer: int, keys: Sequence[str]) -> dict[str, Sequence[Any]]:
    """For each key a few players: first its owner, then those who are here or have played the viewer."""
    return {key: connection.execute(_BY_NAME_KEY, {"viewer": viewer, "key": key}).all() for key in keys}


def is_online_now(connection: Connection) -> ColumnElement[bool]:
    """For a tool, which cannot count on any node being left to notice that the others died."""
    beats = exists().where(wall_time(connection) - uptime.c.beat_at < DEAD_SECONDS)
    return func.coalesce(IS_ONLINE, False) & beats


def count_online(connection: Connection) -> int:
    online = (IS_ONLINE, is_online_now(connection))  # the first can use an index
    return connection.scalar(select(func.count()).select_from(players).where(*online)) or 0


def live_nodes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(nodes.c.id)))


_SPECTATORS = (
    select(players.c.watching, func.count())
    .where(players.c.watching > "", players.c.watching == players.c.table_code, players.c.node.is_not(None))
    .where(exists().where(nodes.c.id == players.c.node))
    .group_by(players.c.watching)
)


def spectators(connection: Connection) -> dict[str, int]:
    """How many watch each table, on any node."""
    return dict(connection.execute(_SPECTATORS).all())

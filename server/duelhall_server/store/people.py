"""Players: their identity, their place, and blocks."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Text,
    bindparam,
    cast,
    delete,
    exists,
    literal_column,
    select,
    update,
)

from duelhall_server.store import name_parts
from duelhall_server.store.devices import add_first, hashed, use
from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.schema import blocks, devices, insert_if_new, players

_OTHER = players.alias()
# Spelt out, since in SQLite's RETURNING, SQLAlchemy would leave the table's name off.
_NAMESAKE = exists().where(
    _OTHER.c.name_key == literal_column("players.name_key"), _OTHER.c.id != literal_column("players.id")
)
_NAME_IS_TAKEN = _NAMESAKE.where(_OTHER.c.owns_name).label("name_is_taken")
_PLAYERS = select(players, _NAME_IS_TAKEN)
_BY_TOKEN = (
    _PLAYERS.add_columns(devices.c.token_hash.label("device"), devices.c.expires_at)
    .join(devices, devices.c.player == players.c.id)
    .where(devices.c.token_hash == bindparam("token_hash"))
    .where(devices.c.expires_at.is_(None) | (devices.c.expires_at > bindparam("now")))
)
UPDATE_PLAYER = update(players).where(players.c.id == bindparam("who"))
_COME_BACK = (
    UPDATE_PLAYER.where(
        bindparam("by", type_=Text).is_(None)
        | players.c.client.is_distinct_from(bindparam("by", type_=Text))
        | (players.c.attempt <= bindparam("nth"))
    )
    .values(epoch=players.c.epoch + 1)
    .returning(
        players,
        _NAME_IS_TAKEN,
        bindparam("device", type_=Text).label("device"),
        cast(bindparam("until"), Double).label("expires_at"),
    )
)
_REGISTER = players.insert().returning(players.c.id)
_AVOIDED = (
    select(blocks.c.blocked)
    .where(blocks.c.player == bindparam("who"))
    .union_all(select(blocks.c.player).where(blocks.c.blocked == bindparam("who")))
)
_BY_IDS = _PLAYERS.where(players.c.id.in_(bindparam("ids", expanding=True)))


def find(connection: Connection, token: str) -> Any:
    """The player's row, with the id of the `device` that has this token."""
    return connection.execute(_BY_TOKEN, {"token_hash": hashed(token), "now": time.time()}).first()


def person_columns() -> tuple[Any, ...]:
    """What a list needs to name a player: see `hall.names.person_name`."""
    return (
        players.c.id,
        players.c.name,
        players.c.program,
        (~players.c.owns_name & _NAMESAKE).label("has_namesake"),
    )


def by_ids(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    return connection.execute(_BY_IDS, {"ids": ids}).all()


def add(connection: Connection, /, name: str, address: str = "", **more: Any) -> int:
    """A player without a device."""
    blank = {"epoch": 1, "last_id": 0, "place": "", "decks": "{}", "banned": False, "dismissal": ""}
    given = {"name": name, "address": address, "seen_at": time.time()}
    player: int = connection.execute(_REGISTER, blank | given | more).scalar_one()
    name_parts.add(connection, player, more.get("name_key"), more.get("owns_name", False))
    return player


def register(connection: Connection, /, name: str, label: str = "", **more: Any) -> tuple[str, Any]:
    """A new player's token and row. `label` is their device's."""
    token = add_first(connection, add(connection, name, **more), label)
    return token, find(connection, token)


def owner_of_name(connection: Connection, name_key: str) -> Any:
    return connection.execute(
        select(players).where(players.c.name_key == name_key, players.c.owns_name)
    ).first()


def touch_namesakes(connection: Connection, name_key: str) -> None:
    """Those who are online, since their number is to be shown, or no longer."""
    online = update(players).where(players.c.name_key == name_key, players.c.node.is_not(None))
    connection.execute(online.values(touched_at=wall_time(connection)))


def come_back(
    connection: Connection,
    /,
    token: str,
    label: str = "",
    client: str | None = None,
    attempt: int = 0,
    **values: Any,
) -> Any:
    """Raises the epoch, which shuts out the player's older connections on every node.

    None where the same client has signed in by a later attempt, or the device has just been signed out.
    """
    if (device := use(connection, hashed(token), label)) is None:
        return None
    values |= {"dismissal": "", "seen_at": time.time(), "client": client, "attempt": attempt}
    given = {
        "who": device.player,
        "by": client,
        "nth": attempt,
        "device": device.token_hash,
        "until": device.expires_at,
    }
    change = _COME_BACK.values(touched_at=wall_time(connection))
    return connection.execute(change, given | values).first()


def save(connection: Connection, /, player: int, epoch: int, **values: Any) -> bool:
    """False where a newer connection has taken over."""
    change = update(players).where(players.c.id == player, players.c.epoch == epoch)
    return connection.execute(change.values(**values)).rowcount == 1


def change(connection: Connection, /, player: int, **values: Any) -> None:
    """From outside their connection. Their node then looks again, also one that no bus reaches."""
    name_parts.move(connection, player, values)
    connection.execute(UPDATE_PLAYER.values(touched_at=wall_time(connection), **values), {"who": player})


def touched_since(connection: Connection, since: float) -> Sequence[Any]:
    columns = players.c["id", "epoch", "name", "dismissal", "touched_at"]
    query = select(*columns, _NAME_IS_TAKEN)
    return connection.execute(query.where(players.c.touched_at > since)).all()


def block(connection: Connection, player: int, blocked: int) -> None:
    insert_if_new(connection, blocks, player=player, blocked=blocked)


def unblock(connection: Connection, player: int, only: int | None) -> None:
    whom = () if only is None else (blocks.c.blocked == only,)
    connection.execute(delete(blocks).where(blocks.c.player == player, *whom))


def blocked_by(connection: Connection, player: int) -> dict[int, str]:
    """Their nicknames, by their ids."""
    query = select(blocks.c.blocked, players.c.name).join(players, players.c.id == blocks.c.blocked)
    return dict(connection.execute(query.where(blocks.c.player == player).order_by(players.c.id)).all())


def either_blocks(player: int | ColumnElement[int], another: int | ColumnElement[int]) -> ColumnElement[bool]:
    one_way = (blocks.c.player == player) & (blocks.c.blocked == another)
    other_way = (blocks.c.player == another) & (blocks.c.blocked == player)
    return exists().where(one_way | other_way)


def avoided_by(connection: Connection, player: int) -> frozenset[int]:
    """Those whom the player has blocked, and those who have blocked them."""
    return frozenset(connection.scalars(_AVOIDED, {"who": player}))


def are_blocked(connection: Connection, player: int, another: int) -> bool:
    return bool(connection.scalar(select(either_blocks(player, another))))

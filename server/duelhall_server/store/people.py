"""Players: their identity, their place, and blocks."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update

from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.schema import blocks, insert_if_new, players, spare_tokens

_HOLDER = select(players.c.id).where(players.c.token_hash == bindparam("hash")).correlate(None)
_SPARE_HOLDER = select(spare_tokens.c.player).where(spare_tokens.c.token_hash == bindparam("hash"))
_BY_TOKEN = select(players).where(
    players.c.id == func.coalesce(_HOLDER.scalar_subquery(), _SPARE_HOLDER.scalar_subquery())
)
UPDATE_PLAYER = update(players).where(players.c.id == bindparam("who"))
_REGISTER = players.insert().returning(players)
_AVOIDED = (
    select(blocks.c.blocked)
    .where(blocks.c.player == bindparam("who"))
    .union_all(select(blocks.c.player).where(blocks.c.blocked == bindparam("who")))
)


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def find(connection: Connection, token: str) -> Any:
    return connection.execute(_BY_TOKEN, {"hash": hashed(token)}).first()


@cache
def person_columns() -> tuple[Any, ...]:
    """What a list needs to name a player: see `hall.names.person_name`."""
    other = players.alias()
    namesake = exists().where(other.c.name_key == players.c.name_key, other.c.id != players.c.id)
    return players.c.id, players.c.name, players.c.program, namesake.label("has_namesake")


def by_ids(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    return connection.execute(select(players).where(players.c.id.in_(ids))).all()


def register(connection: Connection, /, token: str, name: str, address: str, at: float, **more: Any) -> Any:
    blank = {"epoch": 1, "last_id": 0, "place": "", "decks": "{}", "banned": False, "dismissal": ""}
    given = {"token_hash": hashed(token), "name": name, "address": address, "seen_at": at}
    return connection.execute(_REGISTER, blank | given | more).one()


def come_back(
    connection: Connection,
    player: int,
    address: str,
    at: float,
    node: str | None = None,
    client: str | None = None,
    attempt: int = 0,
) -> Any:
    """Raises the epoch, which shuts out the player's older connections on every node.

    None where the same client has signed in by a later attempt.
    """
    change = update(players).where(players.c.id == player).returning(players)
    if client is not None:
        change = change.where(players.c.client.is_distinct_from(client) | (players.c.attempt <= attempt))
    return connection.execute(
        change.values(
            epoch=players.c.epoch + 1,
            dismissal="",
            address=address,
            seen_at=at,
            node=node,
            client=client,
            attempt=attempt,
            touched_at=wall_time(connection),
        )
    ).first()


def save(connection: Connection, /, player: int, epoch: int, **values: Any) -> bool:
    """False where a newer connection has taken over."""
    change = update(players).where(players.c.id == player, players.c.epoch == epoch)
    return connection.execute(change.values(**values)).rowcount == 1


def change(connection: Connection, /, player: int, **values: Any) -> None:
    """From outside their connection. Their node then looks again, also one that no bus reaches."""
    connection.execute(UPDATE_PLAYER.values(touched_at=wall_time(connection), **values), {"who": player})


def touched_since(connection: Connection, since: float) -> Sequence[Any]:
    query = select(players.c.id, players.c.epoch, players.c.name, players.c.dismissal, players.c.touched_at)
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

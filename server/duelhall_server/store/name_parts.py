"""An index for finding players by any part of a name: from each letter of its key on, the next few."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select

from duelhall_server.store.bulk import insert_rows
from duelhall_server.store.schema import name_parts, players

LETTERS = 8  # in a part
# Where more players fit, a list that is gone through in its own order soon has a page of them.
MOST_LOOKED_UP = 200

_NAMED = select(players.c.name_key, players.c.owns_name).where(players.c.id == bindparam("who"))
_REMOVE = delete(name_parts).where(
    name_parts.c.owns_name.in_((False, True)),
    name_parts.c.part.in_(bindparam("parts", expanding=True)),
    name_parts.c.player == bindparam("who"),
)
_FITTING = (
    select(name_parts.c.player)
    .where(name_parts.c.owns_name.in_(bindparam("kinds", expanding=True)))
    .where(name_parts.c.part >= bindparam("first"), name_parts.c.part < bindparam("after"))
    .limit(MOST_LOOKED_UP + 1)
)


def parts_of(key: str | None) -> list[bytes]:
    return sorted({key[start : start + LETTERS].encode() for start in range(len(key))}) if key else []


def add(connection: Connection, player: int, key: str | None, owns_name: bool) -> None:
    insert_rows(connection, name_parts, [(owns_name, part, player) for part in parts_of(key)])


def move(connection: Connection, player: int, changes: dict[str, Any]) -> None:
    """Before these changes are made to the player's row."""
    if changes.keys().isdisjoint(("name_key", "owns_name")):
        return
    if was := connection.execute(_NAMED.with_for_update(key_share=True), {"who": player}).first():
        connection.execute(_REMOVE, {"parts": parts_of(was.name_key), "who": player})
        now = was._asdict() | changes
        add(connection, player, now["name_key"], now["owns_name"])


def has_in_name(connection: Connection, key: str, only_members: bool) -> ColumnElement[bool]:
    """A condition on `players`. With `only_members`, it need not hold for a guest."""
    fits, first = players.c.name_key.contains(key, autoescape=True), key[:LETTERS].encode()
    given = {"kinds": [True] if only_members else [False, True], "first": first, "after": first + b"\xff"}
    found = connection.scalars(_FITTING, given).all()
    return fits if len(found) > MOST_LOOKED_UP else players.c.id.in_(found) & fits

"""Finding what is there now: a seeker to pair with, nodes."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, tuple_

from duelhall_server.store.people import either_blocks
from duelhall_server.store.schema import nodes, seats, tables


def seekers(
    connection: Connection, game: str, player: int, on_nodes: Sequence[str], own: str | None
) -> list[str]:
    """Quick-match tables that `player` could sit at, oldest first.

    One who already waits at `own` looks at older tables only, so two seekers never swap places.
    """
    order = (tables.c.opened_at, tables.c.code)
    query = (
        select(tables.c.code)
        .join(seats)
        .where(
            tables.c.stage == "seeking",
            tables.c.public,
            tables.c.game == game,
            tables.c.node.in_(on_nodes),
            seats.c.player != player,
            ~either_blocks(player, seats.c.player),
        )
    )
    if own is not None:
        opened_at = connection.scalar(select(tables.c.opened_at).where(tables.c.code == own)) or 0.0
        query = query.where(tuple_(*order) < (opened_at, own))
    return list(connection.scalars(query.order_by(*order).limit(5)))


def live_nodes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(nodes.c.id)))

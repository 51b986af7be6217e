"""Heartbeats: which nodes live, and how long all of them have been down in total."""

from sqlalchemy import Connection, delete, func, select, update

from duelhall_server.store.schema import nodes, upsert, uptime

BEAT_SECONDS = 1.0
GAP_SECONDS = 2.5  # this long without any node's beat is an outage
DEAD_SECONDS = 4.0


def beat(connection: Connection, node: str, at: float) -> tuple[float, list[str]]:
    """The seconds lost to outages so far, and the nodes that live.

    The locked row makes sure that an outage is added once, by whichever node is back first.
    """
    row = connection.execute(select(uptime).with_for_update()).first()
    if row is None:
        connection.execute(
            upsert(connection, uptime).values(id=1, beat_at=at, lost=0).on_conflict_do_nothing()
        )
        row = connection.execute(select(uptime).with_for_update()).one()
    gap = max(0.0, at - row.beat_at)
    all_had_stopped = not connection.scalar(select(func.count()).select_from(nodes))
    outage = gap if gap > GAP_SECONDS or all_had_stopped else 0.0
    connection.execute(update(uptime).values(beat_at=row.beat_at + gap, lost=row.lost + outage))
    if outage:  # the others could not beat either: their silence proves nothing yet
        connection.execute(update(nodes).values(beat_at=nodes.c.beat_at + outage))
    mine = upsert(connection, nodes).values(id=node, beat_at=at)
    connection.execute(mine.on_conflict_do_update(index_elements=["id"], set_={"beat_at": at}))
    connection.execute(delete(nodes).where(nodes.c.beat_at < at - DEAD_SECONDS))
    return row.lost + outage, list(connection.scalars(select(nodes.c.id)))


def retire(connection: Connection, node: str | None) -> None:
    """Forgets one node, or with None all of them."""
    connection.execute(delete(nodes) if node is None else delete(nodes).where(nodes.c.id == node))

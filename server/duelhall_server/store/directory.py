"""Finding what is there now: nodes."""

from sqlalchemy import Connection, select

from duelhall_server.store.schema import nodes


def live_nodes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(nodes.c.id)))

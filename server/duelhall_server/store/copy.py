"""Copying a database, live or not, into an empty one of either kind."""

from typing import Any

from sqlalchemy import Connection, Table, func, select, text

from duelhall_server.store.database import Database
from duelhall_server.store.schema import metadata, nodes, players
from duelhall_shared.errors import DuelError

_CHUNK = 2000


async def copy_database(source: Database, target: Database) -> dict[str, int]:
    """The rows copied, by table. One snapshot is read and one transaction written: all of it or nothing."""
    counts: dict[str, int] = {}
    async with source.long_transaction(writes=False) as read, target.long_transaction(writes=True) as write:
        await write(_check_empty)
        for table in metadata.sorted_tables:
            if table is nodes:
                continue
            rows = await read(_stream, table)
            counts[table.name] = 0
            while chunk := await read(_next_chunk, rows):
                await write(Connection.execute, table.insert(), chunk)
                counts[table.name] += len(chunk)
        await write(_continue_numbering)
    return counts


def _stream(connection: Connection, table: Table) -> Any:
    return connection.execute(select(table), execution_options={"stream_results": True})


def _next_chunk(_: Connection, rows: Any) -> list[dict[str, Any]]:
    return [row._asdict() for row in rows.fetchmany(_CHUNK)]


def _check_empty(connection: Connection) -> None:
    if connection.scalar(select(func.count()).select_from(players)):
        raise DuelError("the target already has players: copy into a new database")
    for table in reversed(metadata.sorted_tables):
        connection.execute(table.delete())


def _continue_numbering(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(
            text("SELECT setval(pg_get_serial_sequence('players', 'id'), max(id)) FROM players")
        )

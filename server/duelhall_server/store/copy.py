"""Copying a database, live or not, into a new one of either kind.

The copy has the schema of its source, so the version of Duel that wrote the one opens the other.
"""

import json
import os
import sys
import warnings

from sqlalchemy import Connection, MetaData, Table, inspect, select, text
from sqlalchemy.exc import SAWarning

from duelhall_server.store.database import Database
from duelhall_server.store.location import database_at
from duelhall_server.store.migrate import stored_revision, upgrade
from duelhall_shared.errors import DuelError

_CHUNK = 2000
_LEFT_OUT = ("alembic_version", "nodes")
_SEQUENCE = "pg_get_serial_sequence(:name, :column)"


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """The rows copied, by table. One snapshot is read, and the target is whole or absent."""
    with source.named_in_errors():
        source.check()
    try:
        with source.long_transaction(writes=False) as origin, target.creating() as destination:
            return _copy(origin, destination)
    except DuelError as error:
        raise DuelError(f"cannot copy {source.name} to {target.name}: {error}") from None


def _copy(origin: Connection, destination: Connection) -> dict[str, int]:
    if inspect(destination).get_table_names():
        raise DuelError("the target is not empty: copy into a new database")
    revision = stored_revision(origin)
    assert revision is not None
    upgrade(destination, revision)
    schema = MetaData()
    with warnings.catch_warnings(action="ignore", category=SAWarning):  # of indexes that it cannot describe
        schema.reflect(destination)
    tables = [table for table in schema.sorted_tables if table.name not in _LEFT_OUT]
    for table in reversed(tables):
        destination.execute(table.delete())  # whatever a migration puts in
    counts = dict.fromkeys((table.name for table in tables), 0)
    for table in tables:
        with origin.execute(select(table), execution_options={"yield_per": _CHUNK}) as rows:
            for chunk in rows.partitions():
                destination.execute(table.insert(), [row._asdict() for row in chunk])
                counts[table.name] += len(chunk)
        _continue_numbering(origin, destination, table)
    return counts


def _continue_numbering(origin: Connection, destination: Connection, table: Table) -> None:
    """From the source's counter, so that nobody gets the number of a deleted player."""
    if table.autoincrement_column is None:
        return
    given = {"name": table.name, "column": table.autoincrement_column.name}
    if origin.dialect.name == "sqlite":
        last = origin.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), given)
    else:
        last = origin.scalar(text(f"SELECT pg_sequence_last_value({_SEQUENCE})"), given)
    if not last:
        return
    if destination.dialect.name == "sqlite":
        destination.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), given)
        destination.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), given | {"last": last})
    else:
        destination.execute(text(f"SELECT setval({_SEQUENCE}, :last)"), given | {"last": last})


if __name__ == "__main__":  # for a server, whose moves would wait for the interpreter meanwhile
    if sys.platform != "win32":
        os.nice(10)
    copy_database(*map(database_at, json.load(sys.stdin)))

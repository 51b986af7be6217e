"""Inserting many rows at once."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table, TextClause, text

_ROWS_A_STATEMENT = 100


def insert_rows(
    connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]], on_conflict: str = ""
) -> None:
    """Each row has every column, in order. `on_conflict` is SQL that both databases read."""
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        named = [dict(zip(table.c.keys(), row, strict=True)) for row in rows]
        connection.execute(_named_insert(table, on_conflict) if on_conflict else table.insert(), named)
        return
    # Many rows a statement: sqlite3's executemany gives up and retakes the GIL for each one.
    driver: Any = connection.connection.driver_connection  # SQLAlchemy would cost more than the insert
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        chunk = rows[start : start + _ROWS_A_STATEMENT]
        driver.execute(_insert_sql(table, len(chunk), on_conflict), tuple(chain.from_iterable(chunk)))


@cache
def _named_insert(table: Table, on_conflict: str) -> TextClause:
    names = table.c.keys()
    return text(f"INSERT INTO {table.name} ({','.join(names)}) VALUES (:{', :'.join(names)}) {on_conflict}")


@cache
def _insert_sql(table: Table, count: int, on_conflict: str) -> str:
    rows = ",".join([f"({','.join('?' * len(table.c))})"] * count)
    return f"INSERT INTO {table.name} ({','.join(table.c.keys())}) VALUES {rows} {on_conflict}"

"""Inserting many rows at once."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table

_ROWS_A_STATEMENT = 100


def insert_rows(
    connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]], on_conflict: str = ""
) -> None:
    """Each row has every column, in order. `on_conflict` is SQL that both databases read."""
    if not rows:
        return
    driver: Any = connection.connection.driver_connection  # SQLAlchemy would cost more than the insert
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    if on_conflict and mark == "%s":  # PostgreSQL lets no statement change a row twice
        driver.cursor().executemany(_insert_sql(table, mark, 1, on_conflict), rows)
        return
    # Many rows a statement: executemany gives up and retakes the GIL for each one.
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        chunk = rows[start : start + _ROWS_A_STATEMENT]
        driver.execute(_insert_sql(table, mark, len(chunk), on_conflict), tuple(chain.from_iterable(chunk)))


@cache
def _insert_sql(table: Table, mark: str, count: int, on_conflict: str) -> str:
    rows = ",".join([f"({','.join([mark] * len(table.c))})"] * count)
    return f"INSERT INTO {table.name} ({','.join(table.c.keys())}) VALUES {rows} {on_conflict}"

"""A page of a list that has two parts."""

from typing import Any

from sqlalchemy import Connection, Select


def few_then_rest(
    connection: Connection, few: Select[Any], rest: Select[Any], most: int, skip: int
) -> list[Any]:
    """As one query, the long part would have to be sorted whole, and could not be read off its index."""
    first = connection.execute(few.limit(skip + most)).all()
    rows = list(first[skip:])
    if len(rows) < most:
        rows += connection.execute(rest.offset(max(0, skip - len(first))).limit(most - len(rows))).all()
    return rows

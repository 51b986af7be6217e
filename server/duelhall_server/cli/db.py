"""`duel db`, and opening a server's database from outside."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer

from duelhall_server.store.copy import copy_database
from duelhall_server.store.database import Database
from duelhall_server.store.location import database_at
from duelhall_shared.errors import DuelError

db = typer.Typer(rich_markup_mode=None)


@asynccontextmanager
async def opened(location: str) -> AsyncIterator[Database]:
    """For a tool. Only a server migrates, so an older schema is refused."""
    database = database_at(location)
    if database.path is not None and not database.path.exists():
        raise DuelError(f"there is no database at {database.path}")
    await database.open_as_tool()
    try:
        yield database
    finally:
        await database.close()


@db.command()
def copy(
    source: Annotated[str, typer.Argument(metavar="FROM")],
    target: Annotated[str, typer.Argument(metavar="TO")],
) -> None:
    """Copy a database, as of one instant, into a new one. Each is a file's path or postgresql://…"""
    counts = copy_database(database_at(source), database_at(target))
    print(f"Copied {counts['players']} players, {counts['tables']} tables and {counts['events']} events.")

"""From a file's path or a URL to the database there."""

import re
from pathlib import Path

from duelhall_server.store.database import Database
from duelhall_shared.errors import DuelError


def database_at(location: str) -> Database:
    if re.match(r"postgres(ql)?(\+\w+)?://", location):
        try:
            from duelhall_server.store.postgres import Postgres

            return Postgres(location)
        except ImportError:
            raise DuelError("PostgreSQL needs the extra: install duelhall[cluster]") from None
    if "://" in location:
        raise DuelError(
            f"a database is a file's path or postgresql://…, not {location.partition('://')[0]}://…"
        )
    from duelhall_server.store.sqlite import Sqlite

    return Sqlite(Path(location).expanduser())

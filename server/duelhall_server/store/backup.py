"""Before a SQLite file is migrated: no server may be using it, and a copy is kept."""

import glob
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import filelock
from sqlalchemy import Connection

from duelhall_shared.errors import DuelError


def server_lock(database: Path) -> filelock.BaseFileLock:
    """Held by the one server of a file. A process that holds it may take it again."""
    return filelock.FileLock(f"{database.resolve()}.lock", is_singleton=True, thread_local=False)


def prepare_to_migrate(connection: Connection, revision: str) -> None:
    """The caller holds the write lock and has written nothing yet, so the copy is the file as it stands."""
    path = Path(connection.exec_driver_sql("PRAGMA database_list").all()[0].file)
    try:
        with server_lock(path).acquire(timeout=3):
            _back_up(path, path.with_name(f"{path.name}.schema-{revision}.backup"))
    except filelock.Timeout:
        raise DuelError("a server of an earlier version is using it: stop that one first") from None
    except (OSError, sqlite3.Error) as error:
        raise DuelError(f"it could not be backed up before its upgrade ({error})") from None


def delete_backups(database: Path) -> None:
    for backup in database.resolve().parent.glob(f"{glob.escape(database.resolve().name)}.schema-[0-9]*"):
        if re.search(r"\.schema-\d{4}\.(backup|unfinished)(-wal|-shm|-journal)?$", backup.name):
            backup.unlink(missing_ok=True)


def _back_up(path: Path, backup: Path) -> None:
    unfinished = backup.with_suffix(".unfinished")
    try:
        os.close(os.open(unfinished, os.O_RDWR | os.O_CREAT | os.O_TRUNC, 0o600))
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(unfinished)) as target:
            source.backup(target)
        unfinished.replace(backup)
    finally:
        unfinished.unlink(missing_ok=True)

"""The store in one SQLite file: a thread that writes, and a thread that reads."""

import os
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import SQLAlchemyError

from duelhall_server.store.database import Conflict, Database, Outage, P, Runner, StoreError, T, reason_for
from duelhall_server.store.job_thread import JobThread
from duelhall_server.store.migrate import migrate, stored_revision
from duelhall_shared.errors import DuelError

LOCK_SECONDS = 2.5  # counted from the call, so that the waits of a queue do not add up
PATIENT_LOCK_SECONDS = 10
CHECKED_BYTES = 64 << 20  # a larger file would make every start slow
_RETRY_SECONDS = 0.005
_FAILURES = (SQLAlchemyError, sqlite3.Error, OSError)
_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS, fsync alone leaves the data in the drive's cache
    "secure_delete=FAST",
    "cache_size=-16000",
    "temp_store=MEMORY",  # or each many-row INSERT would open a journal file
    "wal_autocheckpoint=4000",
)


def _result_code(error: BaseException) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _translated(error: BaseException) -> StoreError:
    code = _result_code(error)
    kind = Conflict if code == sqlite3.SQLITE_CONSTRAINT else Outage if code in _OUTAGES else StoreError
    return kind(reason_for(error))


class _Worker:
    """One connection on one thread. Neither exists before the first call."""

    def __init__(self, path: Path, *pragmas: str) -> None:
        self._path, self._pragmas = path, pragmas
        self._thread = JobThread("sqlite")
        self._connection: Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        # The driver's own transactions would let DDL escape a rollback, so ours are begun by hand.
        driver = sqlite3.connect(self._path, timeout=0, isolation_level=None, cached_statements=512)
        for pragma in self._pragmas:
            driver.execute(f"PRAGMA {pragma}")
        return driver

    def call(self, job: Callable[[Connection], T], lock_seconds: float) -> Awaitable[T]:
        """`job` is run again for as long as another program holds the lock."""
        deadline = time.monotonic() + lock_seconds
        return self._thread.submit(lambda: self._attempt(job, deadline))

    def _attempt(self, job: Callable[[Connection], T], deadline: float) -> T:
        while True:
            try:
                if self._connection is None:
                    engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
                    self._connection = engine.connect()
                return job(self._connection)
            except _FAILURES as error:
                if _result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise _translated(error) from None
            time.sleep(_RETRY_SECONDS)

    async def close(self) -> None:
        def disconnect() -> None:
            if self._connection is not None:
                self._connection.close()
                self._connection.engine.dispose()

        await self._thread.submit(disconnect)
        self._thread.stop()


def _transact(connection: Connection, begin: str, work: Callable[..., T], args: Any, kwargs: Any) -> T:
    """On the driver itself: SQLAlchemy's own transaction would cost more than a move's row."""
    driver: Any = connection.connection.driver_connection
    with driver:  # commits, or rolls back
        driver.execute(begin)
        return work(connection, *args, **kwargs)


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.path: Path = path
        self.name = str(path)
        self._writer = _Worker(path, *_PRAGMAS)
        self._reader = _Worker(path, "query_only=ON", "temp_store=MEMORY")

    @property
    def _lock_seconds(self) -> float:
        return PATIENT_LOCK_SECONDS if self._patient else LOCK_SECONDS

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._writer.call(
            lambda connection: _transact(connection, "BEGIN IMMEDIATE", work, args, kwargs),
            self._lock_seconds,
        )

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._reader.call(
            lambda connection: _transact(connection, "BEGIN", work, args, kwargs), self._lock_seconds
        )

    async def run_briefly(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def unsynced(connection: Connection) -> T:
            """The next commit of a move takes this one to the disk with it."""
            driver: Any = connection.connection.driver_connection
            driver.execute("PRAGMA synchronous=NORMAL")
            try:
                return _transact(connection, "BEGIN IMMEDIATE", work, args, kwargs)
            finally:
                driver.execute("PRAGMA synchronous=FULL")

        return await self._writer.call(unsynced, self._lock_seconds)

    @asynccontextmanager
    async def long_transaction(self, writes: bool) -> AsyncIterator[Runner]:
        async def run(work: Callable[..., T], *args: Any) -> T:
            return await self._writer.call(lambda connection: work(connection, *args), self._lock_seconds)

        try:
            await run(Connection.exec_driver_sql, "BEGIN IMMEDIATE" if writes else "BEGIN")
            yield run
            await run(Connection.commit)
        finally:
            await run(Connection.rollback)

    async def _prepare(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
        except OSError as error:
            raise DuelError(f"it cannot be written ({error.strerror})") from None
        await self._writer.call(self._inspect, self._lock_seconds)
        await self.run(migrate)

    def _inspect(self, connection: Connection) -> None:
        stored_revision(connection)
        small = self.path.stat().st_size < CHECKED_BYTES
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DuelError("it is corrupt: restore a backup")
        connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()  # last, since the last connection folds the -wal file back in

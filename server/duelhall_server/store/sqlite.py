"""The store in one SQLite file: a thread that writes, one that reads, and one for long reads."""

import asyncio
import glob
import os
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import SQLAlchemyError

from duelhall_server.store.backup import delete_backups
from duelhall_server.store.database import Access, Conflict, Database, Job, Outage, StoreError, T, reason_for
from duelhall_server.store.migrate import migrate, stored_revision
from duelhall_shared.errors import DuelError

LOCK_SECONDS = 2.5  # counted from the call, so that the waits of a queue do not add up
PATIENT_LOCK_SECONDS = 10
CHECKED_BYTES = 64 << 20  # a larger file would make every start slow
REBUILT_BYTES = 16 << 20  # players would feel the rebuilding of a larger one, so it waits for a lull
_RETRY_SECONDS = 0.005
_SCRUB_SECONDS = 0.05
_STEPS_UNASKED = 10_000  # of a rebuilding, between two chances to give way: about a millisecond
_CHECKPOINTS = "wal_autocheckpoint=4000"
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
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
    "secure_delete=ON",  # FAST would leave the text in pages that are freed
    "cache_size=-16000",
    "temp_store=MEMORY",  # or each many-row INSERT would open a journal file
    _CHECKPOINTS,
)


def _result_code(error: BaseException) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _translated(error: BaseException) -> StoreError:
    code = _result_code(error)
    kind = Conflict if code == sqlite3.SQLITE_CONSTRAINT else Outage if code in _OUTAGES else StoreError
    return kind(reason_for(error))


def _connect(path: Path, writes: bool, lock_seconds: float = 0) -> sqlite3.Connection:
    """Never creates the file."""
    # A reader that may write would fold a -wal file in as it closes. One that may not would leave a new one.
    mode = "ro" if not writes and Path(f"{path.resolve()}-wal").exists() else "rw"
    uri = f"file:{quote(bytes(path.resolve()))}?mode={mode}"
    # The driver's own transactions would let DDL escape a rollback, so ours are begun by hand.
    driver = sqlite3.connect(uri, lock_seconds, isolation_level=None, cached_statements=512, uri=True)
    for pragma in _PRAGMAS if writes else ("query_only=ON", "temp_store=MEMORY"):
        driver.execute(f"PRAGMA {pragma}")
    return driver


def _wrap(driver: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: driver, poolclass=StaticPool).connect()


class _Worker:
    """One connection on one thread. Neither exists before the first call."""

    def __init__(self, path: Path, writes: bool) -> None:
        self._path, self._writes = path, writes
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: Connection | None = None

    def call(self, job: Job[T], lock_seconds: float) -> Awaitable[T]:
        """`job` is run again for as long as another program holds the lock."""
        deadline = time.monotonic() + lock_seconds
        return asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, job, deadline)

    def _attempt(self, job: Job[T], deadline: float) -> T:
        while True:
            try:
                if self._connection is None:
                    self._connection = _wrap(_connect(self._path, self._writes))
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
                self._connection = None

        await asyncio.get_running_loop().run_in_executor(self._thread, disconnect)
        self._thread.shutdown(wait=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")  # so that it can be closed or used again


def _transact(access: Access, job: Job[T], connection: Connection) -> T:
    """On the driver itself: SQLAlchemy's own transaction would cost more than a move's row."""
    driver: Any = connection.connection.driver_connection
    if access == "brief":  # the next commit of a move takes this one to the disk with it
        driver.execute("PRAGMA synchronous=NORMAL")
    try:
        with driver:  # commits, or rolls back
            driver.execute("BEGIN IMMEDIATE" if access in ("write", "brief") else "BEGIN")
            return job(connection)
    finally:
        if access == "brief":
            driver.execute("PRAGMA synchronous=FULL")


def _pragma(pragma: str, connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA {pragma}").close()


def _is_rebuilding_due(connection: Connection) -> bool:
    """`user_version` is 0 after an erasure, whichever process made it, and in earlier versions' files."""
    return not connection.exec_driver_sql("PRAGMA user_version").scalar()


def _rebuild(connection: Connection, gives_way: Callable[[], bool] | None = None) -> None:
    """Only this leaves no deleted text at all: SQLite does not overwrite a row that it moves between pages.

    VACUUM can give way while it makes a clean copy, but not while it writes that back.
    """
    driver: Any = connection.connection.driver_connection
    driver.set_progress_handler(gives_way, _STEPS_UNASKED)
    try:
        driver.executescript("PRAGMA temp_store=FILE; VACUUM; PRAGMA user_version=1")
    except sqlite3.OperationalError as error:
        if _result_code(error) != sqlite3.SQLITE_INTERRUPT:
            raise
    finally:
        driver.set_progress_handler(None, 0)
        driver.executescript("PRAGMA temp_store=MEMORY")


def _empty_wal(connection: Connection) -> bool:
    """False while a reader needs it. It does not wait, since moves would wait behind it."""
    connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()  # most of the work, with no lock
    return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.path: Path = path
        self.name = str(path)
        self._writer = _Worker(path, writes=True)
        self._readers = {access: _Worker(path, writes=False) for access in ("read", "long read")}

    @property
    def _lock_seconds(self) -> float:
        return PATIENT_LOCK_SECONDS if self._patient else LOCK_SECONDS

    def _call(self, access: Access, job: Job[T]) -> Awaitable[T]:
        worker = self._readers.get(access, self._writer)
        return worker.call(partial(_transact, access, job), self._lock_seconds)

    @contextmanager
    def long_transaction(self, writes: bool) -> Iterator[Connection]:
        try:
            if not self.path.exists():
                raise DuelError("there is no such file")
            driver = _connect(self.path, writes, PATIENT_LOCK_SECONDS)
            with closing(driver), _wrap(driver) as connection, connection.begin():
                driver.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield connection
        except _FAILURES as error:
            raise _translated(error) from None

    @contextmanager
    def creating(self) -> Iterator[Connection]:
        """It is written under another name, and renamed once it is whole."""
        path = self.path.resolve()
        try:
            self._refuse_to_replace()
            path.parent.mkdir(parents=True, exist_ok=True)
            for left in path.parent.glob(f"{glob.escape(path.name)}.unfinished-*"):  # by one that was killed
                left.unlink()
            handle, unfinished = tempfile.mkstemp(prefix=f"{path.name}.unfinished-", dir=path.parent)
            os.close(handle)
            try:
                with Sqlite(Path(unfinished)).long_transaction(writes=True) as connection:
                    yield connection
                self._refuse_to_replace()
                for suffix in ("-wal", "-shm", "-journal"):  # of a deleted file: they would corrupt this one
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
                Path(unfinished).replace(path)
            finally:
                Path(unfinished).unlink(missing_ok=True)
        except OSError as error:
            raise DuelError(f"the target cannot be written ({error.strerror})") from None

    def _refuse_to_replace(self) -> None:
        if self.path.exists() and (self.path.stat().st_size or not self.path.is_file()):
            raise DuelError("the target exists: copy into a new file")

    async def scrub(self) -> None:
        await self._writer.call(self._clear_file, self._lock_seconds)
        await self._clear_wal(self._writer)

    async def needs_rebuilding(self) -> bool:
        return await self.read(_is_rebuilding_due)

    async def rebuild(self, gives_way: Callable[[], bool]) -> None:
        """The whole file passes through the -wal file. Another thread folds that in, so no write waits."""
        writer, other = self._writer, _Worker(self.path, writes=True)
        async with AsyncExitStack() as afterwards:
            afterwards.push_async_callback(other.close)
            afterwards.push_async_callback(writer.call, partial(_pragma, _CHECKPOINTS), self._lock_seconds)
            afterwards.push_async_callback(self._clear_wal, other)  # also gives a full disk its room back
            await writer.call(partial(_pragma, "wal_autocheckpoint=0"), self._lock_seconds)
            await writer.call(partial(_rebuild, gives_way=gives_way), self._lock_seconds)

    async def _clear_wal(self, worker: _Worker) -> None:
        deadline = time.monotonic() + PATIENT_LOCK_SECONDS
        while not await worker.call(_empty_wal, self._lock_seconds):
            if time.monotonic() > deadline:
                raise Outage("another program is still reading what was deleted")
            await asyncio.sleep(_SCRUB_SECONDS)

    def _clear_file(self, connection: Connection) -> None:
        delete_backups(self.path)
        connection.exec_driver_sql("PRAGMA user_version=0")
        if connection.exec_driver_sql(_SIZE).scalar_one() <= REBUILT_BYTES:
            _rebuild(connection)

    async def _prepare(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
        except OSError as error:
            raise DuelError(f"it cannot be written ({error.strerror})") from None
        await self._writer.call(self._inspect, self._lock_seconds)
        await self.run(migrate)
        with suppress(Outage):  # with no room for it now, it stays due
            if await self._writer.call(_is_rebuilding_due, self._lock_seconds):
                await self._writer.call(_rebuild, self._lock_seconds)
                await self._writer.call(_empty_wal, self._lock_seconds)

    def _inspect(self, connection: Connection) -> None:
        stored_revision(connection)
        self._check_soundness(connection)
        connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()

    def _check_soundness(self, connection: Connection) -> None:
        small = self.path.stat().st_size < CHECKED_BYTES
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DuelError("it is corrupt: restore a backup")

    async def close(self) -> None:
        for reader in self._readers.values():
            await reader.close()
        await self._writer.close()  # last, since the last connection folds the -wal file back in

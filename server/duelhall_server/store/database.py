"""The store's interface: run a function in one transaction, off the event loop.

The queries are plain SQLAlchemy Core functions of a connection, and the same for both databases.
"""

import asyncio
import os
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, StaticPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, IntegrityError, SQLAlchemyError

from duelhall_server.store.migrate import migrate, stored_revision
from duelhall_shared.errors import DuelError

P = ParamSpec("P")
T = TypeVar("T")
Runner = Callable[..., Awaitable[Any]]  # like `Database.run`
POSTGRES_SECONDS = 10
CHECKED_BYTES = 64 << 20  # a larger file would make every start slow


class StoreError(DuelError):
    """The store failed. Whether the transaction was committed is unknown."""


class Conflict(StoreError):
    """Another writer came first. Nothing was committed."""


class Superseded(Conflict):
    """A player was to be seated by a connection that a newer one has replaced."""


def _translated(error: BaseException) -> StoreError:
    cause = getattr(error, "orig", None) or error  # without the statement, whose parameters hold chat
    reason = (str(cause).splitlines() or [type(cause).__name__])[0]
    return (
        Conflict(reason) if isinstance(error, IntegrityError | sqlite3.IntegrityError) else StoreError(reason)
    )


class Database(ABC):
    name: str  # for messages: never holds a password
    path: Path | None = None

    @abstractmethod
    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `run`, for work that writes nothing."""
        return await self.run(work, *args, **kwargs)

    @abstractmethod
    def long_transaction(self, writes: bool) -> AbstractAsyncContextManager[Runner]:
        """For tools: many calls that see one snapshot, and hold up no server unless they write."""

    @abstractmethod
    async def close(self) -> None: ...

    async def _prepare(self) -> None:
        await self.run(migrate)

    async def open(self) -> None:
        try:
            await self._prepare()
        except DuelError as error:
            await self.close()
            raise DuelError(f"cannot use the database {self.name}: {error}") from None


class Sqlite(Database):
    """One connection on one thread: SQLite has one writer anyway."""

    def __init__(self, path: Path) -> None:
        self.path: Path = path
        self.name = str(path)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
        self._connection: Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        # The driver's own transactions would let DDL escape a rollback, so ours are begun by hand.
        driver = sqlite3.connect(self.path, timeout=5, isolation_level=None, cached_statements=512)
        driver.execute("PRAGMA foreign_keys=ON")
        driver.execute("PRAGMA synchronous=FULL")
        driver.execute("PRAGMA secure_delete=FAST")
        driver.execute("PRAGMA cache_size=-16000")
        driver.execute("PRAGMA temp_store=MEMORY")  # or each many-row INSERT would open a journal file
        driver.execute("PRAGMA wal_autocheckpoint=4000")
        return driver

    def _transact(self, work: Callable[[Connection], T], begin: str = "BEGIN IMMEDIATE") -> T:
        try:
            if self._connection is None:
                self._connection = self._engine.connect()
            with self._connection.begin():
                if begin:
                    self._connection.exec_driver_sql(begin)
                return work(self._connection)
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            raise _translated(error) from None

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._transact, lambda connection: work(connection, *args, **kwargs)
        )

    @asynccontextmanager
    async def long_transaction(self, writes: bool) -> AsyncIterator[Runner]:
        async def run(work: Callable[..., T], *args: Any) -> T:
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._thread, work, self._connection, *args
                )
            except (SQLAlchemyError, sqlite3.Error) as error:
                raise _translated(error) from None

        await run(Connection.exec_driver_sql, "BEGIN IMMEDIATE" if writes else "BEGIN")
        try:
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
        await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, self._inspect, "")
        await super()._prepare()

    def _inspect(self, connection: Connection) -> None:
        stored_revision(connection)
        small = self.path.stat().st_size < CHECKED_BYTES
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DuelError("it is corrupt: restore a backup")
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    async def close(self) -> None:
        def disconnect() -> None:
            if self._connection is not None:
                self._connection.close()
            self._engine.dispose()

        await asyncio.get_running_loop().run_in_executor(self._thread, disconnect)
        self._thread.shutdown()


class Postgres(Database):
    def __init__(self, url: str) -> None:
        try:
            import asyncpg
            from sqlalchemy.ext.asyncio import create_async_engine

            self.name = make_url(url).set(query={}).render_as_string(hide_password=True)
        except ImportError:
            raise DuelError("PostgreSQL needs the extra: install duelhall[cluster]") from None
        except (ArgumentError, ValueError):
            raise DuelError("the database's URL should look like postgresql://user@host:5432/name") from None

        async def connect() -> Any:
            # asyncpg reads the URL itself, so that sslmode and the like work as in psql.
            settings = {"idle_in_transaction_session_timeout": f"{POSTGRES_SECONDS * 3}s"}
            return await asyncpg.connect(url, timeout=POSTGRES_SECONDS / 2, server_settings=settings)

        self._engine = create_async_engine("postgresql+asyncpg://", async_creator=connect, pool_size=8)
        self._failures = (SQLAlchemyError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError)
        self._patience: float | None = None  # a migration may take long

    async def _prepare(self) -> None:
        await super()._prepare()
        self._patience = POSTGRES_SECONDS

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            async with asyncio.timeout(self._patience), self._engine.begin() as connection:
                return await connection.run_sync(work, *args, **kwargs)
        except self._failures as error:
            raise _translated(error) from None

    @asynccontextmanager
    async def long_transaction(self, writes: bool) -> AsyncIterator[Runner]:
        try:
            async with self._engine.execution_options(
                isolation_level="REPEATABLE READ"
            ).begin() as connection:
                yield connection.run_sync
        except self._failures as error:
            raise _translated(error) from None

    async def close(self) -> None:
        await self._engine.dispose()


def database_at(location: str) -> Database:
    if location.startswith(("postgresql://", "postgres://")):
        return Postgres(location)
    if "://" in location:
        raise DuelError(
            f"a database is a file's path or postgresql://…, not {location.partition('://')[0]}://…"
        )
    return Sqlite(Path(location).expanduser())

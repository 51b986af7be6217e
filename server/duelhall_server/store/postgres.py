"""The store in PostgreSQL, reached directly or through a pooler such as PgBouncer."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Concatenate

import asyncpg
from sqlalchemy import Connection, event
from sqlalchemy.exc import DisconnectionError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from duelhall_server.store.database import Conflict, Database, Outage, P, Runner, StoreError, T, reason_for
from duelhall_server.store.migrate import enter_schema, migrate
from duelhall_server.store.postgres_url import read_postgres_url

ANSWER_SECONDS = 4  # for a connection, and again for a transaction
# PostgreSQL ends a transaction that is idle for this long, which frees the locks of a frozen node.
IDLE_SECONDS, PATIENT_IDLE_SECONDS = 2, 60
_FAILURES = (
    SQLAlchemyError,
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
# SQLSTATEs: the connection, read-only after a failover, resources, shutdown, the system.
_OUTAGES = ("08", "25006", "53", "57P", "58")


class Postgres(Database):
    def __init__(self, location: str) -> None:
        self._url = read_postgres_url(location)
        self.name, self.warnings = self._url.name, self._url.warnings
        self._first_host = 0
        self._behind_pooler = False
        self._schema: str | None = None
        self._idle: set[Any] = set()  # the driver's connections that wait in the pool
        self._engine = create_async_engine("postgresql+asyncpg://", async_creator=self._connect, pool_size=8)
        event.listen(self._engine.sync_engine, "checkout", self._checked_out)
        event.listen(self._engine.sync_engine, "checkin", self._checked_in)
        event.listen(self._engine.sync_engine, "close", self._closed)

    async def _connect(self) -> Any:
        """To the host that answered last, or else to the next that does."""
        hosts, first, failure = self._url.hosts, self._first_host, ""
        for step in range(len(hosts)):
            index = (first + step) % len(hosts)
            self._first_host = index + 1  # the caller may give up while this host hangs
            try:
                async with asyncio.timeout(self._url.connect_seconds):
                    driver = await self._connect_to(hosts[index])
            except TimeoutError:
                failure = f"no connection in {self._url.connect_seconds:g} seconds"
            except (*_FAILURES, ValueError) as error:
                files = isinstance(error, FileNotFoundError) and "ssl" in hosts[index].partition("?")[2]
                failure = reason_for(error) + " (see sslrootcert, sslcert and sslkey)" * files
            else:
                self._first_host = index
                return driver
        raise Outage(failure)

    async def _connect_to(self, url: str) -> Any:
        # A pooler hands each transaction to any session, so it can keep no named statement and no setting.
        driver = await asyncpg.connect(
            url,
            ssl=ssl.create_default_context() if self._url.system_certificates else None,
            statement_cache_size=0 if self._behind_pooler else 100,
        )
        if self._behind_pooler:
            return driver
        try:
            # A pooler makes up the process number that it greets a client with.
            direct = f"pg_backend_pid() = {driver.get_server_pid()}"
            if await driver.execute(f"{self._settings(IDLE_SECONDS, False)} WHERE {direct}") == "SELECT 1":
                return driver
        except BaseException:
            driver.terminate()
            raise
        driver.terminate()
        self._behind_pooler = True
        self._drop_idle()
        return await self._connect_to(url)

    def _settings(self, idle_seconds: int, for_transaction: bool) -> str:
        query = (
            f"SELECT set_config('idle_in_transaction_session_timeout', '{idle_seconds}s', {for_transaction})"
        )
        if self._schema:
            name = self._schema.replace("'", "''")
            query += f", set_config('search_path', quote_ident('{name}'), {for_transaction})"
        return query

    def _checked_out(self, adapter: Any, *_: Any) -> None:
        self._idle.discard(adapter.driver_connection)
        if adapter.driver_connection.is_closed():
            raise DisconnectionError  # the pool then makes a new one

    def _checked_in(self, adapter: Any, _: Any) -> None:
        if adapter is not None:
            self._idle.add(adapter.driver_connection)

    def _closed(self, adapter: Any, _: Any) -> None:
        self._idle.discard(adapter.driver_connection)

    def _drop_idle(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    @asynccontextmanager
    async def _connection(self, seconds: float | None) -> AsyncIterator[AsyncConnection]:
        """When one connection proves dead, the idle ones go with it: each would cost another wait."""
        driver: Any = None
        timer, timed_out, broken = None, False, False

        def give_up() -> None:
            nonlocal timed_out
            timed_out = True
            driver.terminate()  # cancelling would wait for the server once more

        try:
            async with asyncio.timeout(seconds):
                connection = await self._engine.connect()
        except _FAILURES as error:
            silent = isinstance(error, TimeoutError)
            raise Outage(f"no connection in {seconds} seconds" if silent else reason_for(error)) from None
        try:
            try:
                driver = (await connection.get_raw_connection()).driver_connection
                timer = asyncio.get_running_loop().call_later(seconds, give_up) if seconds else None
                yield connection
            except asyncio.CancelledError:
                driver.terminate()
                raise
            finally:
                broken = driver.is_closed()
                await connection.close()
        except _FAILURES as error:
            state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
            if broken or timed_out or state.startswith(_OUTAGES):
                self._drop_idle()
                raise Outage(f"no answer in {seconds} seconds" if timed_out else reason_for(error)) from None
            raise (Conflict if isinstance(error, IntegrityError) else StoreError)(reason_for(error)) from None
        finally:
            if timer is not None:
                timer.cancel()

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def transact(connection: Connection) -> T:
            with connection.begin():
                if self._patient or self._behind_pooler:
                    idle_seconds = PATIENT_IDLE_SECONDS if self._patient else IDLE_SECONDS
                    connection.exec_driver_sql(self._settings(idle_seconds, True))
                return work(connection, *args, **kwargs)

        async with self._connection(None if self._patient else ANSWER_SECONDS) as connection:
            return await connection.run_sync(transact)

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        # Without BEGIN and COMMIT, unless it needs a setting that only a transaction can hold.
        run = self.run if self._behind_pooler and self._schema else self.run_briefly
        return await run(work, *args, **kwargs)

    async def run_briefly(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def autocommit(connection: Connection) -> T:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            if self._behind_pooler and self._schema:
                connection.execution_options(schema_translate_map={None: self._schema})
            return work(connection, *args, **kwargs)

        async with self._connection(None if self._patient else ANSWER_SECONDS) as connection:
            return await connection.run_sync(autocommit)

    @asynccontextmanager
    async def long_transaction(self, writes: bool) -> AsyncIterator[Runner]:
        async with self._connection(None) as connection:
            await connection.execution_options(isolation_level="REPEATABLE READ")
            async with connection.begin():
                await connection.exec_driver_sql(self._settings(PATIENT_IDLE_SECONDS, True))
                yield connection.run_sync

    async def _prepare(self) -> None:
        def prepare(connection: Connection) -> str | None:
            schema = enter_schema(connection, self._url.schema)
            migrate(connection)
            return schema

        self._schema = await self.run(prepare)
        if self._schema:
            self.name += f" (schema {self._schema})"
            self._drop_idle()  # new connections start in the schema

    async def close(self) -> None:
        self._drop_idle()  # a polite goodbye would wait for a server that hangs
        await self._engine.dispose()

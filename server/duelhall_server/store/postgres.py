"""The store in PostgreSQL, reached directly or through a pooler such as PgBouncer.

psycopg runs on threads, since its async form cannot use the default event loop of Windows.
"""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Self

import psycopg
from psycopg import sql
from psycopg_pool import ConnectionPool, PoolTimeout
from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import SQLAlchemyError

from duelhall_server.store.database import Access, Conflict, Database, Job, Outage, StoreError, T, reason_for
from duelhall_server.store.migrate import enter_schema, migrate
from duelhall_server.store.postgres_url import read_postgres_url

CONNECTIONS = 8
# The wait for a connection, and again for a transaction.
ANSWER_SECONDS, PATIENT_ANSWER_SECONDS = 4, 3600
# PostgreSQL ends a transaction that is idle for this long, which frees the locks of a frozen node.
IDLE_SECONDS, PATIENT_IDLE_SECONDS = 2, 60
_RECONNECT_SECONDS = 0.1
# SQLSTATEs: the connection, idle for too long, read-only after a failover, resources, shutdown, the system.
_OUTAGES = ("08", "25P03", "25006", "53", "57P", "58")

logging.getLogger("psycopg").setLevel(logging.ERROR)  # its warnings repeat each failure that we raise


@contextmanager
def _store_errors() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, psycopg.Error, OSError) as error:
        cause = getattr(error, "orig", error)
        state = getattr(cause, "sqlstate", None) or ""
        if state.startswith(_OUTAGES) or (isinstance(cause, psycopg.OperationalError) and not state):
            raise Outage(reason_for(error)) from None
        kind = Conflict if isinstance(cause, psycopg.IntegrityError) else StoreError
        raise kind(reason_for(error)) from None


class _Driver(psycopg.Connection[Any]):
    """It commits each statement by itself, unless it is told to BEGIN."""

    core: Connection  # what the queries are given
    behind_pooler: bool

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        report = options.pop("report", lambda failure: None)  # the pool keeps its failures to itself
        report("")
        try:
            return super().connect(conninfo, autocommit=True, prepare_threshold=None, **options)
        except psycopg.Error as error:
            report(reason_for(error))
            raise

    def wrap(self) -> Connection:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: self,
            poolclass=StaticPool,
            pool_reset_on_return=None,
            use_native_hstore=False,
        )
        return engine.connect()


class _Wait:
    """A caller's wait for a thread. Giving up shuts the socket: a cancel would wait for the server again."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.until = time.monotonic() + seconds
        self.given_up = False
        self._socket: socket.socket | None = None
        self._lock = threading.Lock()

    @contextmanager
    def on(self, driver: _Driver) -> Iterator[None]:
        # A duplicate, since libpq closes its own when it fails, and the number may then be another's.
        with socket.socket(fileno=socket.dup(driver.fileno())) as duplicate:
            with self._lock:
                if self.given_up:
                    raise Outage("nobody waits for the answer")
                self._socket, self.until = duplicate, time.monotonic() + self.seconds
            try:
                yield
            finally:
                with self._lock:
                    self._socket = None

    def give_up(self) -> None:
        with self._lock, suppress(OSError):
            self.given_up = True
            if self._socket is not None:
                self._socket.shutdown(socket.SHUT_RDWR)


class Postgres(Database):
    def __init__(self, location: str) -> None:
        self._url = read_postgres_url(location)
        self.name = self._url.name
        self._schema: str | None = None
        self._connect_failure = ""
        self._threads = ThreadPoolExecutor(CONNECTIONS, "postgres")
        self._pool = ConnectionPool(
            connection_class=_Driver,
            kwargs={**self._url.options, "report": self._note_failure},
            configure=self._configure,
            min_size=1,
            max_size=CONNECTIONS,
            reconnect_timeout=0,  # its pauses would grow long. Whoever needs a connection asks again.
            open=False,
        )

    def _note_failure(self, failure: str) -> None:
        self._connect_failure = failure

    def _settings(self, idle_seconds: int, for_transaction: bool) -> str:
        settings = {"idle_in_transaction_session_timeout": f"{idle_seconds}s", "extra_float_digits": "3"}
        if self._schema:
            settings["search_path"] = sql.Identifier(self._schema).as_string()
        calls = (f"set_config('{key}', {sql.quote(to)}, {for_transaction})" for key, to in settings.items())
        return f"SELECT {', '.join(calls)}"

    def _configure(self, driver: _Driver) -> None:
        """A pooler hands each transaction to any session, so it keeps no prepared statement or setting."""
        wait = _Wait(ANSWER_SECONDS)
        timer = threading.Timer(wait.seconds, wait.give_up)
        timer.start()
        try:
            with wait.on(driver):
                # A pooler makes up the process number that it greets a client with.
                direct = f"pg_backend_pid() = {driver.info.backend_pid}"
                query = f"{self._settings(IDLE_SECONDS, False)} WHERE {direct}"
                driver.behind_pooler = not driver.execute(query).rowcount
                driver.core = driver.wrap()
        finally:
            timer.cancel()
        if not driver.behind_pooler:
            driver.prepare_threshold = 1
        elif self._schema:
            driver.core.execution_options(schema_translate_map={None: self._schema})

    def _borrow(self, wait: _Wait) -> _Driver:
        while not wait.given_up:
            with suppress(PoolTimeout):
                return self._pool.getconn(_RECONNECT_SECONDS)
            if failure := self._connect_failure:
                raise Outage(failure)
        raise Outage("nobody waits for a connection")

    def _work(self, wait: _Wait, access: Access, job: Job[T]) -> T:
        driver = self._borrow(wait)
        try:
            with _store_errors(), wait.on(driver), driver.core.begin():
                # Behind a pooler, only a transaction can hold the search path.
                if access == "write" or (access != "brief" and driver.behind_pooler and self._schema):
                    self._begin(driver)
                return job(driver.core)
        except Outage:
            if not wait.given_up:
                self._pool.drain()  # each idle connection would fail in its turn
            raise
        finally:
            if wait.given_up:
                driver.close()
            self._pool.putconn(driver)

    async def _call(self, access: Access, job: Job[T]) -> T:
        wait = _Wait(PATIENT_ANSWER_SECONDS if self._patient else ANSWER_SECONDS)
        with _store_errors():
            self._pool.open()
            answer = asyncio.get_running_loop().run_in_executor(self._threads, self._work, wait, access, job)
            try:
                while not answer.done():
                    if (seconds := wait.until - time.monotonic()) <= 0:
                        self._pool.drain()  # each idle connection would cost another wait
                        raise Outage(f"no answer in {wait.seconds} seconds")
                    await asyncio.wait([answer], timeout=seconds)
                return answer.result()
            finally:
                if answer.cancel():
                    wait.give_up()

    def _begin(self, driver: _Driver) -> None:
        if self._patient or driver.behind_pooler:
            idle_seconds = PATIENT_IDLE_SECONDS if self._patient else IDLE_SECONDS
            driver.execute(f"BEGIN; {self._settings(idle_seconds, True)}", prepare=False)
        else:
            driver.execute("BEGIN")

    @contextmanager
    def long_transaction(self, writes: bool) -> Iterator[Connection]:
        with (
            _store_errors(),
            _Driver.connect(**self._url.options) as driver,
            driver.wrap() as connection,
            connection.begin(),
        ):
            driver.execute("BEGIN" if writes else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            driver.execute(self._settings(PATIENT_IDLE_SECONDS, True))
            self._schema = enter_schema(connection, self._schema or self._url.schema, writes)
            self.name = self._url.name + (f" (schema {self._schema})" if self._schema else "")
            yield connection

    async def _prepare(self) -> None:
        def prepare() -> None:
            with self.long_transaction(writes=True) as connection:
                migrate(connection)

        await asyncio.to_thread(prepare)

    async def scrub(self) -> None:
        """Its files are PostgreSQL's own, and its vacuum reuses the space of deleted rows in time."""

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.close, timeout=1)
        self._threads.shutdown(wait=False)

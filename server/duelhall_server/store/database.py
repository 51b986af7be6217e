"""The store's interface: run a function in one transaction, off the event loop.

The queries are plain SQLAlchemy Core functions of a connection, and the same for both databases.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from sqlalchemy import Connection

from duelhall_server.store.migrate import stored_revision
from duelhall_server.store.schema import REVISIONS
from duelhall_shared.errors import DuelError

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]
Job = Callable[[Connection], T]
Access = Literal["write", "read", "long read", "brief"]
FAR_ROWS = 500


class StoreError(DuelError):
    """The store failed. Whether the transaction was committed is unknown."""


class Outage(StoreError):
    """The store is locked, full, hung or gone, so that any other work would have failed too."""


class Conflict(StoreError):
    """Another writer came first. Nothing was committed."""


class Superseded(Conflict):
    """A player was to be seated by a connection that a newer one has replaced."""


def reason_for(error: BaseException) -> str:
    cause = getattr(error, "orig", None) or error  # without the statement, whose parameters hold chat
    return (str(cause).splitlines() or [type(cause).__name__])[0]


class Database(ABC):
    name: str  # for messages: never holds a password
    path: Path | None = None
    _patient = True  # as a tool is. A server gives up on the store after a few seconds.

    async def run(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._call("write", lambda connection: work(connection, *args, **kwargs))

    async def read(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For work that writes nothing. It waits for no writer, and sees all that was committed before."""
        return await self._call("read", lambda connection: work(connection, *args, **kwargs))

    async def read_at_length(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a read that takes longer as the store grows, such as a search. No other `read` waits for it."""
        return await self._call("long read", lambda connection: work(connection, *args, **kwargs))

    async def read_page(self, work: Callable[..., T], *args: Any, skip: int, most: int) -> T:
        """Of a long list. `work` takes the `args`, and then `skip` and `most`."""
        return await (self.read_at_length if skip > FAR_ROWS else self.read)(work, *args, skip, most)

    async def run_briefly(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For heartbeats: a node that freezes here holds no lock that another node needs.

        Each statement may be committed by itself, and a power cut may undo it.
        """
        return await self._call("brief", lambda connection: work(connection, *args, **kwargs))

    @abstractmethod
    def _call(self, access: Access, job: Job[T]) -> Awaitable[T]: ...

    @abstractmethod
    def long_transaction(self, writes: bool) -> AbstractContextManager[Connection]:
        """For tools, since it blocks. Unless it writes, it sees one snapshot and holds up no server."""

    def creating(self) -> AbstractContextManager[Connection]:
        """A long transaction for a new database. If it fails or is killed, there is none."""
        return self.long_transaction(writes=True)

    @abstractmethod
    async def scrub(self) -> None:
        """After an erasure: removes deleted text from Duel's own files. On an `Outage`, call it again."""

    async def needs_rebuilding(self) -> bool:
        """Whether `scrub` has left a part of its work, which holds up all writes, for a quiet moment."""
        return False

    async def rebuild(self, gives_way: Callable[[], bool]) -> None:  # noqa: B027  only SQLite needs it
        """Does that part, unless `gives_way`, which another thread asks often, says so in time."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _prepare(self) -> None: ...

    async def open(self) -> None:
        """For a server, which alone creates or migrates a database."""
        try:
            with self.named_in_errors():
                await self._prepare()
        except DuelError:
            await self.close()
            raise
        self._patient = False

    async def open_as_tool(self) -> None:
        """Writes nothing, and refuses any schema but the current one."""
        with self.named_in_errors():
            if (revision := await asyncio.to_thread(self.check)) != REVISIONS[-1]:
                raise DuelError(
                    f"it is from an older version of Duel (schema {revision}), whose server may still be "
                    "using it: stop that one, and start this version's duel serve, which upgrades it"
                )

    def check(self) -> str:
        """The revision of its schema, if it is a sound database of Duel. Writes nothing."""
        with self.long_transaction(writes=False) as connection:
            revision = stored_revision(connection)
            self._check_soundness(connection)
        if revision is None:
            raise DuelError("it is empty: no server has used it")
        return revision

    def _check_soundness(self, connection: Connection) -> None:  # noqa: B027  PostgreSQL sees to its own
        pass

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except DuelError as error:
            raise DuelError(f"cannot use the database {self.name}: {error}") from None

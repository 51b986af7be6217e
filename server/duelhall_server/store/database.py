"""The store's interface: run a function in one transaction, off the event loop.

The queries are plain SQLAlchemy Core functions of a connection, and the same for both databases.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from duelhall_shared.errors import DuelError

P = ParamSpec("P")
T = TypeVar("T")
Runner = Callable[..., Awaitable[Any]]  # like `Database.run`
POSTGRES_URL = re.compile(r"postgres(ql)?(\+\w+)?://")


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
    warnings: Sequence[str] = ()  # for the log
    _patient = True

    @abstractmethod
    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    @abstractmethod
    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For work that writes nothing. It waits for no writer, and sees all that was committed before."""

    @abstractmethod
    async def run_briefly(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For heartbeats: a node that freezes here holds no lock that another node needs.

        Each statement may be committed by itself, and a power cut may undo it.
        """

    @abstractmethod
    def long_transaction(self, writes: bool) -> AbstractAsyncContextManager[Runner]:
        """For tools: many calls that see one snapshot, and hold up no server unless they write."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _prepare(self) -> None: ...

    async def open(self, patient: bool = False) -> None:
        """A server gives up on the store after a few seconds. A tool is `patient`, as is any migration."""
        try:
            await self._prepare()
        except DuelError as error:
            await self.close()
            raise DuelError(f"cannot use the database {self.name}: {error}") from None
        self._patient = patient

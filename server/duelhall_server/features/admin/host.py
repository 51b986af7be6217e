"""Whoever acts as a host. Each action reads their right from the store, in the transaction that logs it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.features.admin import store
from duelhall_server.hall.hooks import Hooks
from duelhall_server.logs import log
from duelhall_server.store.database import Database
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal

T = TypeVar("T")
FOR_HOSTS = "That is for this server's hosts."


class Host(Struct, frozen=True):
    database: Database
    hooks: Hooks
    name_length: int
    player: int | None = None  # None for `duel admin`, whose user has the database anyway
    is_owner: bool = False  # of an embedded server

    def is_among(self, hosts: frozenset[int]) -> bool:
        return self.player is None or self.is_owner or self.player in hosts

    def check(self, connection: Connection) -> None:
        if not self.is_among(store.host_ids(connection)):
            raise Refusal(Code.NOT_ALLOWED, FOR_HOSTS)

    async def read(self, work: Callable[..., T], *args: Any) -> T:
        def checked(connection: Connection) -> T:
            self.check(connection)
            return work(connection, *args)

        return await self.database.read_at_length(checked)

    async def allow(self) -> None:
        await self.database.read(self.check)

    async def do(
        self, action: str, work: Callable[[Connection], Any], about: int | None = None, detail: str = ""
    ) -> int | None:
        """Its line in the log is `action`, the name of the player whom it is `about`, and `detail`.

        Work that makes that player gives their number, which this passes on.
        """

        def logged(connection: Connection) -> int | None:
            self.check(connection)
            player = work(connection)
            store.add_to_log(connection, self.player, action, about or player, detail)
            return about or player

        player = await self.database.run(logged)
        if self.player is not None:
            log.info("host action", action=action, host=self.player, about=player)
        return player

    async def note(self, action: str, detail: str = "") -> None:
        """For an action that stores nothing else."""
        await self.do(action, lambda connection: None, detail=detail)


def host_at(session: Session) -> Host:
    """It may turn out that they are none."""
    hall = session.hall
    return Host(
        hall.database, hall.hooks, hall.players.name_length, session.player.person.id, session.origin.is_owner
    )


async def is_host(session: Session) -> bool:
    if not session.player.owns_name:
        return session.origin.is_owner
    return host_at(session).is_among(await session.hall.database.read(store.host_ids))

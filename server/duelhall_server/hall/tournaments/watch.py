"""The watch that each node keeps on tournaments. It needs no bus: it looks at the store twice a second."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from duelhall_server.bots.pool import WorkerFailed
from duelhall_server.hall.players import Players
from duelhall_server.hall.tasks import Tasks
from duelhall_server.hall.tournaments.bulletin import RECENT_SECONDS, Bulletin
from duelhall_server.hall.tournaments.director import Director
from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.logs import Troubles
from duelhall_server.store import tournaments
from duelhall_server.store.database import Database, StoreError
from duelhall_shared.errors import Refusal

EVERY_SECONDS = 0.5
RESULT_SECONDS = 2  # for somebody who is awaited to see how their other game ended
PURGE_SECONDS = 60


class Watch:
    def __init__(
        self,
        database: Database,
        clock: UptimeClock,
        players: Players,
        director: Director,
        bulletin: Bulletin,
        tasks: Tasks,
        troubles: Troubles,
    ) -> None:
        self._database = database
        self._clock = clock
        self._players = players
        self._director = director
        self._bulletin = bulletin
        self._tasks = tasks
        self._troubles = troubles
        self._free_since: dict[int, float] = {}

    def start(self, keep_days: float) -> None:
        self._tasks.spawn(self._repeat(EVERY_SECONDS, self._attend))
        self._tasks.spawn(self._repeat(EVERY_SECONDS, self._show_changes))
        self._tasks.spawn(self._repeat(2 * EVERY_SECONDS, self._fetch_latecomers))
        if keep_days:
            self._tasks.spawn(self._repeat(PURGE_SECONDS, partial(self._purge, keep_days)))

    def spawn(self, step: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
        """A step that fails is taken again when its lease runs out. The future is done in either case."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        async def take() -> None:
            try:
                await step()
            except (StoreError, Refusal, WorkerFailed) as error:
                self._troubles.report("tournament", error)
            finally:
                done.set_result(None)

        self._tasks.spawn(take())
        return done

    async def _repeat(self, seconds: float, look: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await look()
            except Exception as error:
                self._troubles.report("tournament", error)

    async def _attend(self) -> None:
        for code in await self._database.read(tournaments.needing_attention, self._clock.now()):
            if not self._director.is_attending(code):
                self.spawn(partial(self._director.attend, code))

    async def _show_changes(self) -> None:
        since = self._clock.now() - RECENT_SECONDS
        await self._bulletin.catch_up(await self._database.read(tournaments.changed_since, since))

    async def _fetch_latecomers(self) -> None:
        """Those who were in another game when they were called."""
        called, now, free = await self._database.read(tournaments.called_entrants), time.monotonic(), {}
        for player in filter(None, map(self._players.connected.get, called)):
            table = player.table if player.seat is not None else None
            if not (table and table.in_game):
                since = free[player.person.id] = self._free_since.get(player.person.id, now)
                if table is None or now - since >= RESULT_SECONDS:
                    player.client.look_again()
        self._free_since = free

    async def _purge(self, keep_days: float) -> None:
        await self._database.run(tournaments.purge, time.time() - keep_days * 86_400)

"""The parts of one running server."""

import asyncio
import secrets
import time
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from duelhall_server.bots.pool import Pool
from duelhall_server.games.registry import load_game
from duelhall_server.logs import log
from duelhall_server.net.limits import AddressLimits
from duelhall_server.net.live import LiveTable
from duelhall_server.net.metrics import Metrics
from duelhall_server.net.reach import Reach
from duelhall_server.net.uptime import UptimeClock
from duelhall_server.settings import Settings
from duelhall_server.store.bus import Bus, RedisBus
from duelhall_server.store.committer import Committer
from duelhall_server.store.database import Database, StoreError
from duelhall_server.table.inputs import World

if TYPE_CHECKING:
    from duelhall_server.net.visitor import Visitor

_TROUBLE_SECONDS = 10


class Node:
    def __init__(self, settings: Settings, database: Database, cards: dict[str, str], reach: Reach) -> None:
        """`cards` holds the host's own card lists, by game."""
        self.id = secrets.token_hex(4)
        self.settings = settings
        self.database = database
        self.reach = reach
        self.clustered = bool(settings.bus) or database.path is None
        self.bus = RedisBus(settings.bus) if settings.bus else Bus()
        self.metrics = Metrics()
        self.committer = Committer(database, self.metrics.commit_seconds.observe)
        self.pool = Pool(settings.workers, lambda game, why: log.warning("worker failed", game=game, why=why))
        self.limits = AddressLimits(settings)
        self.clock = UptimeClock(database, self.id, self.committer.stalled_since)
        self.world = World(
            lambda: secrets.token_hex(32),
            self._cards_for,
            settings.message_length,
            settings.claim_seconds,
            settings.expire_hours * 3600,
            settings.bot_offer_seconds,
        )
        self.tables: dict[str, LiveTable] = {}
        self.visitors: dict[int, Visitor] = {}
        self.stopping = False
        self.console_window_at = 0.0
        self._cards = cards
        self._tasks: set[asyncio.Task[None]] = set()
        self._troubled_at: dict[str, float] = {}

    def _cards_for(self, game: str) -> str:
        if game not in self._cards:
            self._cards[game] = load_game(game).read_cards(None)
        return self._cards[game]

    def table(self, code: str) -> LiveTable:
        """Submit something to it or view it at once: an unused table is dropped."""
        live = self.tables.get(code)
        if live is None:
            live = self.tables[code] = LiveTable(self, code)
        return live

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("task failed", exc_info=task.exception())

    def report_trouble(self, part: str, trouble: Exception | str) -> None:
        """Logged now and then, since an outage fails everything at once."""
        if time.monotonic() - self._troubled_at.get(part, -_TROUBLE_SECONDS) >= _TROUBLE_SECONDS:
            self._troubled_at[part] = time.monotonic()
            expected = isinstance(trouble, StoreError | str)
            log.error(f"{part} failed", reason=str(trouble), exc_info=None if expected else trouble)

    async def stop(self) -> None:
        self.stopping = True
        await self.committer.drain()
        for live in self.tables.values():
            if live.timer:
                live.timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.pool.close()
        await self.committer.drain()

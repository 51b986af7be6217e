"""What many players look at together. A node reads it once for all of them, and redraws a few at a time."""

import asyncio
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol

from sqlalchemy import Connection

from duelhall_server.store.database import Database

Feed = Callable[[Connection], Any]  # a bounded query that is the same for everyone; `==` tells of a change
FRESH_SECONDS = 1.0
REDRAWS_AT_ONCE, PAUSE_SECONDS = 4, 0.05  # 80 a second at most: a crowd gets its news later, and moves don't


class Onlooker(Protocol):
    feeds: Sequence[Feed]

    def is_looking(self) -> bool: ...

    def catch_up(self) -> bool:
        """Redraws if a feed has changed, and says whether it had."""


def _read_feeds(connection: Connection, feeds: Collection[Feed]) -> dict[Feed, Any]:
    return {feed: feed(connection) for feed in feeds}


class Feeds:
    def __init__(self, database: Database) -> None:
        self.values: dict[Feed, Any] = {}  # each stays the same object until it changes
        self.onlookers: dict[int, Onlooker] = {}  # by player
        self._database = database
        self._read_at: dict[Feed, float] = {}
        self._reading = asyncio.Lock()

    async def refresh(self, feeds: Collection[Feed], seconds: float = FRESH_SECONDS) -> None:
        """Leaves none of them older than `seconds`. Those who ask together share one read."""
        since = time.monotonic() - seconds
        if not self._older(feeds, since):
            return
        async with self._reading:
            if stale := self._older(feeds, since):
                started = time.monotonic()
                for feed, value in (await self._database.read(_read_feeds, stale)).items():
                    self._read_at[feed] = started
                    if feed not in self.values or self.values[feed] != value:
                        self.values[feed] = value

    def _older(self, feeds: Collection[Feed], since: float) -> list[Feed]:
        return [feed for feed in feeds if feed not in self._read_at or self._read_at[feed] < since]

    async def redraw(self) -> None:
        redrawn = 0
        for count, player in enumerate(list(self.onlookers), 1):
            onlooker = self.onlookers[player]
            if not onlooker.is_looking():
                del self.onlookers[player]
            else:
                await self.refresh(onlooker.feeds)
                redrawn += onlooker.catch_up()
            if redrawn == REDRAWS_AT_ONCE or count % 200 == 0:
                redrawn = 0
                await asyncio.sleep(PAUSE_SECONDS)

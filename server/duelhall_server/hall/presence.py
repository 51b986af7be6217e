"""Keeping the store up to date on who has gone, and passing the host's announcements on."""

import asyncio
from itertools import islice

from duelhall_server.hall.players import Players
from duelhall_server.store import moderation, presence
from duelhall_server.store.database import Database

GONE_AT_ONCE = 50  # in one write, which moves wait behind
TOLD_AT_ONCE = 50


class Presence:
    def __init__(self, players: Players, database: Database) -> None:
        self._players = players
        self._database = database
        self._announced: int | None = None  # the last number that has been passed on

    async def catch_up(self) -> None:
        await self.pass_on_announcements()
        await self._store_departures()

    async def _store_departures(self) -> None:
        departed = self._players.departed
        while gone := list(islice(departed, GONE_AT_ONCE)):
            await self._database.run_briefly(presence.mark_gone, gone)
            departed.difference_update(gone)

    async def pass_on_announcements(self) -> None:
        """The first call only notes which ones are from before this node's time."""
        rows, known = await self._database.read(moderation.announced), self._announced
        self._announced = rows[-1].number if rows else 0
        for row in rows:
            if known is not None and row.number > known:
                await self._tell_everyone(row.text)

    async def _tell_everyone(self, text: str) -> None:
        connected = self._players.connected
        for count, number in enumerate(list(connected), 1):
            if player := connected.get(number):
                player.client.announce(text)
            if count % TOLD_AT_ONCE == 0:
                await asyncio.sleep(0.005)

"""Overdue tables whose plug-in is missing. Each is marked once, and left until a player comes back to it."""

import contextlib
import time

from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.hall.writes import write_for
from duelhall_server.logs import log
from duelhall_server.store import events
from duelhall_server.store.database import Database, StoreError
from duelhall_server.table.decide import Decision
from duelhall_server.table.log import read_without_game


class ShelvedTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._games: set[str] = set()

    async def shelve(self, code: str) -> None:
        with contextlib.suppress(StoreError):  # it is claimed again
            game = await self._database.run(_mark, code)
            if game not in self._games:
                self._games.add(game)
                log.warning("tables are kept for a game that cannot be played here", game=game)


def _mark(connection: Connection, code: str) -> str:
    """Gives its game."""
    rows = events.load(connection, code)
    before = read_without_game(None, [row[1:] for row in rows])
    if not before.shelved:
        write = write_for(before, Decision(replace(before, shelved=True)), rows[-1][0] + 1, snapshot=True)
        events.append(connection, [write], time.time())
    events.put_off(connection, code)
    return before.spec.game

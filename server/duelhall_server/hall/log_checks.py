"""Finding out which of many tables another node has changed, in one read."""

from duelhall_server.hall.live_table import LiveTable
from duelhall_server.hall.tasks import Tasks
from duelhall_server.store import events
from duelhall_server.store.database import Database, StoreError


class LogChecks:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._waiting: list[LiveTable] = []
        self._reading = False

    def add(self, live: LiveTable) -> None:
        """It reads its log only if that has grown."""
        self._waiting.append(live)
        if not self._reading:
            self._reading = True
            self._tasks.spawn(self._check_all())

    async def _check_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                try:
                    heads = await self._database.read(events.heads, [live.code for live in batch])
                except StoreError:
                    heads = {}  # so each reads for itself, and reports the trouble
                for live in batch:
                    if live.viewers:
                        live.look_again(heads.get(live.code))
        finally:
            self._reading = False

"""Searching a player's latest games for wins that they missed, once they ask for puzzles.

All searches of a node together have one job in the pool at a time, behind the bots' live moves.
"""

import asyncio
import contextlib
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.bots.jobs import Job
from duelhall_server.bots.puzzle_jobs import ListTurns, ProveMiss
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.features.learning import store
from duelhall_server.hall.hall import Hall
from duelhall_server.kit.record import Record
from duelhall_server.table.records import with_cards

MOST_GAMES = 10  # in one search; older ones are left
MOST_SEARCHES = 50
JOB_SECONDS = 1


class MissedWins:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database = hall, hall.database
        self._one_job = asyncio.Lock()
        self._searches: dict[int, asyncio.Event] = {}  # by player; set once there is no more to wait for

    async def search(self, player: int, game: str, patience: float = 0) -> None:
        """Waits so many seconds for a first puzzle. The search goes on by itself."""
        if player not in self._searches and len(self._searches) < MOST_SEARCHES:
            self._searches[player] = asyncio.Event()
            self._hall.tasks.spawn(self._search(player, game))
        if patience and (news := self._searches.get(player)):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await news.wait()

    async def _search(self, player: int, game: str) -> None:
        try:
            rows = await self._database.read(store.unsearched_games, player, game, MOST_GAMES)
            for row in rows:
                with contextlib.suppress(WorkerFailed):  # nothing is proved there, then
                    await self._search_game(player, game, row)
            if rows:
                await self._database.run(store.mark_searched, player, game, rows[0].ended_at)
        finally:
            self._searches.pop(player).set()

    async def _search_game(self, player: int, game: str, row: Any) -> None:
        """Keeps its last missed win: earlier ones are mostly the same again."""
        record = with_cards(msgspec.json.decode(row.record, type=Record), row.cards or "")
        for turn in await self._ask(ListTurns(game, record, row.seat)):
            if puzzle := await self._ask(ProveMiss(game, turn)):
                puzzle = replace(puzzle, grade=puzzle.grade or puzzle.turns)
                stored = msgspec.json.encode(puzzle).decode()
                await self._database.run(
                    store.add_own_puzzle, player, game, puzzle.name, puzzle.grade, stored
                )
                self._searches[player].set()
                self._hall.players.look_again(player)
                return

    async def _ask(self, job: Job) -> Any:
        async with self._one_job:
            return await self._hall.pool.ask(job, JOB_SECONDS, background=True)

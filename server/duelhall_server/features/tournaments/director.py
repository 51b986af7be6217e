"""Runs the rounds. No node owns a tournament: any may take a step, and a step taken twice counts once.

A round is stored, with its tables' codes, before any table is opened; and opening a table whose code is taken
only finds it. So a crash at any point neither repeats nor skips a round.
"""

import asyncio
from collections.abc import Awaitable, Container
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.features.tournaments import storage, store
from duelhall_server.features.tournaments.rules import progress
from duelhall_server.features.tournaments.rules.pairing import PairRound
from duelhall_server.features.tournaments.rules.state import BOT, Board, Tournament
from duelhall_server.features.tournaments.rules.terms import spec_for
from duelhall_server.games.registry import is_installed
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.tables import new_code
from duelhall_server.kit.levels import Level
from duelhall_server.store.database import StoreError
from duelhall_server.table.commands import Forfeit, Release
from duelhall_shared.errors import Code, Refusal

PAIRING_SECONDS = 10
TABLES_AT_ONCE = 8


class Director:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database, self._clock = hall, hall.database, hall.clock
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def spawn(self, step: Awaitable[None]) -> asyncio.Task[None]:
        """A step that fails is taken again when its lease runs out."""

        async def take() -> None:
            try:
                await step
            except (StoreError, Refusal, WorkerFailed) as error:
                self._hall.troubles.report("tournament", error)

        return self._hall.tasks.spawn(take())

    async def attend_to_all(self) -> None:
        """It needs no bus: each node looks at the store."""
        for code in await self._database.read(store.needing_attention, self._clock.now()):
            if not (code in self._turns and self._turns[code].locked()):
                self.spawn(self._attend(code))

    async def _attend(self, code: str) -> None:
        """Takes in results, and does what is due unless another node has claimed that."""
        async with self._turns.setdefault(code, asyncio.Lock()):
            tournament, now = await self._change(code), self._clock.now()
            if await self._database.run(store.claim, code, now, now + storage.LEASE_SECONDS):
                await self._advance(tournament)

    async def follow_up(self, code: str) -> None:
        """After a change made on this node."""
        async with self._turns.setdefault(code, asyncio.Lock()):
            await self._advance(await self._change(code))

    async def warm_up(self, tournament: Tournament) -> None:
        """So that the first round does not wait for a worker process to start."""
        await self._hall.pool.ask(
            PairRound(tournament.terms.game, tournament, []), PAIRING_SECONDS, background=True
        )

    async def _change(self, code: str, apply: storage.Change | None = None) -> Tournament | None:
        return await self._database.run(storage.change, code, self._clock.now(), apply)

    async def _advance(self, tournament: Tournament | None) -> None:
        if tournament and not is_installed(tournament.terms.game):
            return  # it is kept, for when the game is back or for a node that has it
        if tournament and tournament.next_at is not None and tournament.next_at <= self._clock.now():
            if tournament.stage == "running":
                tournament = await self._pair(tournament)
            else:
                tournament = await self._change(
                    tournament.code, partial(progress.expire, now=self._clock.now())
                )
        if tournament and tournament.seated < len(tournament.rounds):
            tournament = await self._seat(tournament)
        if tournament and (owed := progress.forfeits_owed(tournament)):
            for table, seat in owed:
                await self._forfeit(tournament, table, seat)
            await self._change(tournament.code)

    async def _pair(self, tournament: Tournament) -> Tournament | None:
        blocks = await self._database.read(store.blocks_among, tournament.code)
        job = PairRound(tournament.terms.game, tournament, blocks)
        boards, now = await self._hall.pool.ask(job, PAIRING_SECONDS), self._clock.now()
        return await self._change(
            tournament.code, lambda it: progress.add_round(it, tournament, boards, new_code, now)
        )

    async def _seat(self, tournament: Tournament) -> Tournament | None:
        blocks = set(await self._database.read(store.blocks_among, tournament.code))
        boards, number = tournament.unfinished, len(tournament.rounds)
        for first in range(0, len(boards), TABLES_AT_ONCE):
            calls = (
                self._call(tournament, board, blocks) for board in boards[first : first + TABLES_AT_ONCE]
            )
            await asyncio.gather(*calls)
        return await self._change(
            tournament.code, lambda found: replace(found, seated=max(found.seated, number))
        )

    async def _call(self, tournament: Tournament, board: Board, blocks: Container[tuple[int, int]]) -> None:
        assert board.table is not None and board.o is not None

        def occupant(player: int) -> int | Level:
            return tournament.terms.bot or player if player == BOT else player

        for player in (board.x, board.o):  # so that a tournament never takes more than one seat of theirs
            await self._release(tournament, player)
        spec, x, o = spec_for(tournament, self._hall.cards_for(tournament.terms.game)), board.x, board.o
        await self._hall.seating.call(
            spec, (occupant(x), occupant(o)), board.table, ((x, o) in blocks, (o, x) in blocks)
        )

    async def _release(self, tournament: Tournament, player: int) -> None:
        earlier = (
            board for boards in tournament.rounds[-2::-1] for board in boards if player in (board.x, board.o)
        )
        if player != BOT and (table := next((board.table for board in earlier if board.table), None)):
            try:
                await self._hall.tables.ask(table, Release(player))
            except Refusal as refusal:
                if refusal.code != Code.UNKNOWN_CODE:
                    raise

    async def _forfeit(self, tournament: Tournament, table: str, seat: int) -> None:
        try:
            await self._hall.tables.ask(table, Forfeit(seat))
        except Refusal as refusal:
            if refusal.code != Code.UNKNOWN_CODE:
                raise
            # A deleted player's table against a bot goes with them.
            lost = {"code": table, "tournament": tournament.code, "result": "xo"[1 - seat], "unplayed": True}
            await self._database.run(store.add_result, **lost)

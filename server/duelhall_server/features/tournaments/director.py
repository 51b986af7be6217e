"""Runs the rounds. No node owns a tournament: any may take a step, and a step taken twice counts once.

A round is stored, with its tables' codes, before any table is opened; and opening a table whose code is taken
only finds it. So a crash at any point neither repeats nor skips a round.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.live_reports import LiveReports, unknown
from duelhall_server.features.tournaments.rules import progress
from duelhall_server.features.tournaments.rules.pairing import PairRound
from duelhall_server.features.tournaments.rules.state import BOT, Board, Tournament, last_tables
from duelhall_server.features.tournaments.rules.terms import spec_for
from duelhall_server.games.registry import is_installed
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
from duelhall_server.hall.tables import new_code
from duelhall_server.kit.levels import Level
from duelhall_server.store import people
from duelhall_server.store.database import StoreError
from duelhall_server.table.commands import Command, Forfeit, MakeFinal, Release
from duelhall_server.table.seating import superseded
from duelhall_shared.errors import Code, Refusal

PAIRING_SECONDS = 10
TABLES_AT_ONCE = 8
FOLLOW_UP_SECONDS = 5  # that an answer waits for what follows from a change

Work = Callable[[Connection], Tournament | None]


class Director:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database, self._clock = hall, hall.database, hall.clock
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # A crowd that enters at once waits here, and not on the row with all of the store's connections.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def commit(self, player: Player, code: str, work: Work, **saved: str) -> None:
        """A player's change, with its message's id, so that a repeat after a crash changes nothing."""
        person, last_id = player.person, max(player.last_id, player.message_id or 0)

        def once(connection: Connection) -> Tournament | None:
            changed = work(connection)
            if not people.save(connection, person.id, person.epoch, last_id=last_id, **saved):
                raise superseded()
            return changed

        async with self._queues.setdefault(code, asyncio.Lock()):
            tournament = await self._database.run(once)
        if tournament is None:
            raise unknown(code)
        if progress.has_work_now(tournament) or self._is_due(tournament):
            await asyncio.wait([self.spawn(self._attend(code, is_ours=True))], timeout=FOLLOW_UP_SECONDS)
        await self._hall.service(LiveReports).report(code)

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

    async def _attend(self, code: str, is_ours: bool = False) -> None:
        """Takes in results, and does what is due. Unless this node has caused that, it must claim it."""
        async with self._turns.setdefault(code, asyncio.Lock()):
            tournament, now = await self._change(code), self._clock.now()
            if is_ours or await self._database.run(store.claim, code, now):
                await self._advance(tournament)

    async def warm_up(self, tournament: Tournament) -> None:
        """So that the first round does not wait for a worker process to start."""
        await self._hall.pool.ask(
            PairRound(tournament.terms.game, tournament, []), PAIRING_SECONDS, background=True
        )

    async def _change(self, code: str, apply: store.Change | None = None) -> Tournament | None:
        return await self._database.run(store.change, code, self._clock.now(), apply)

    def _is_due(self, tournament: Tournament) -> bool:
        return tournament.next_at is not None and tournament.next_at <= self._clock.now()

    async def _advance(self, tournament: Tournament | None) -> None:
        if tournament is None or not is_installed(tournament.terms.game):
            return  # it is kept, for when the game is back or for a node that has it
        code = tournament.code
        if self._is_due(tournament):
            if tournament.stage == "running":
                tournament = await self._pair(tournament)
            else:
                tournament = await self._change(code, partial(progress.expire, now=self._clock.now()))
        if tournament and tournament.seated < len(tournament.rounds):
            tournament = await self._seat(tournament)
        if tournament and (owed := progress.forfeits_owed(tournament)):
            for table, seat in owed:
                if not await self._tell_table(table, Forfeit(seat)):  # a deleted player's, against a bot
                    await self._database.run(store.add_result, table, code, "xo"[1 - seat], unplayed=True)
            tournament = await self._change(code)
        if tournament and tournament.is_cut_short:
            for table in set(last_tables(tournament.rounds).values()):
                await self._tell_table(table, MakeFinal())
            await self._change(code, lambda found: replace(found, is_cut_short=False))

    async def _pair(self, tournament: Tournament) -> Tournament | None:
        blocks = await self._database.read(store.blocks_among, tournament.code)
        job = PairRound(tournament.terms.game, tournament, blocks)
        boards, now = await self._hall.pool.ask(job, PAIRING_SECONDS), self._clock.now()
        return await self._change(
            tournament.code, lambda it: progress.add_round(it, tournament, boards, new_code, now)
        )

    async def _seat(self, tournament: Tournament) -> Tournament | None:
        code, boards, number = tournament.code, tournament.unfinished, len(tournament.rounds)
        blocks, earlier = (
            set(await self._database.read(store.blocks_among, code)),
            last_tables(tournament.rounds[:-1]),
        )
        spec = spec_for(tournament, self._hall.cards_for(tournament.terms.game))

        def occupant(player: int) -> int | Level:
            return tournament.terms.bot or player if player == BOT else player

        async def call(board: Board) -> None:
            x, o = board.x, board.o
            assert board.table is not None and o is not None
            for player in earlier.keys() & {x, o}:  # so that a tournament takes only one seat of theirs
                await self._tell_table(earlier[player], Release(player))
            blocking = (x, o) in blocks, (o, x) in blocks
            await self._hall.seating.call(spec, (occupant(x), occupant(o)), board.table, blocking)

        for first in range(0, len(boards), TABLES_AT_ONCE):
            await asyncio.gather(*map(call, boards[first : first + TABLES_AT_ONCE]))
        return await self._change(code, lambda found: replace(found, seated=max(found.seated, number)))

    async def _tell_table(self, table: str, command: Command) -> bool:
        """False where it is gone."""
        try:
            await self._hall.tables.ask(table, command)
        except Refusal as refusal:
            if refusal.code != Code.UNKNOWN_CODE:
                raise
            return False
        return True

"""Getting a bot's answers from the pool to its table."""

import asyncio
import contextlib
from random import Random

from msgspec.structs import replace

from duelhall_server.bots.jobs import Choose, ConsiderDraw
from duelhall_server.bots.pool import Pool
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.live_table import LiveTable
from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.kit.sparring import level_for_move
from duelhall_server.logs import log
from duelhall_server.table.commands import BotAnswersDraw, BotMove
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal

_NAP_SECONDS = 0.1  # a pause may be cut short by the person's move


class BotTurns:
    def __init__(self, pool: Pool, clock: UptimeClock, seconds: float, hooks: Hooks) -> None:
        self._answers = dict(hooks.bot_answers)
        self._pool = pool
        self._clock = clock
        self._seconds = seconds

    def prepare_for(self, table: Table) -> None:
        if table.bot and table.spec.kind not in self._answers:
            self._pool.prepare(table.spec.game)

    async def play(self, live: LiveTable) -> None:
        """For as long as the bot is due. Two nodes may both do this: the table takes the first answer."""
        with contextlib.suppress(Refusal):  # the turn stays due in the store, and is picked up again
            while (table := live.table) is not None and table.round.bot_due is not None:
                pause = table.round.bot_due - self._clock.now()
                if pause > 0:
                    await asyncio.sleep(min(pause, _NAP_SECONDS))
                elif answer := self._answers.get(table.spec.kind):
                    await live.ask(await answer(self._pool, table, self._seconds))
                elif table.round.draw_offer is not None:
                    await self._consider_draw(live, table)
                else:
                    await self._move(live, table)

    async def _consider_draw(self, live: LiveTable, table: Table) -> None:
        assert table.round.position is not None
        game, side = table.spec.game, table.side_of(table.bot_seat)
        job = ConsiderDraw(game, load_game(game).observe(table.round.position.state, side), side)
        try:
            accepts = await self._pool.has_engine(game) and await self._pool.ask(job, self._seconds / 2)
        except WorkerFailed:
            accepts = False
        await live.ask(BotAnswersDraw(table.seq, accepts))

    async def _move(self, live: LiveTable, table: Table) -> None:
        assert table.round.position is not None and table.bot is not None
        game, side, count = table.spec.game, table.side_of(table.bot_seat), len(table.round.moves)
        seen = load_game(game).observe(table.round.position.state, side)
        # Not by `seq`, or taking a move back would throw the bot's dice again.
        seed, persona = f"{table.bot_seed}:{table.round.number}:{count}", table.persona
        level = level_for_move(persona.strength, Random(f"{seed}:level")) if persona else table.bot
        job = Choose(game, seen, side, level, seed)
        had_engine = await self._pool.has_engine(game) if job.needs_engine else None
        if had_engine is False:
            job = replace(job, level=load_game(game).light_levels[-1], stands_in=True)
        try:
            await live.ask(BotMove(table.seq, count, await self._pool.ask(job, self._seconds), had_engine))
        except (WorkerFailed, Refusal) as failure:
            if isinstance(failure, Refusal) and failure.code != Code.INVALID_MOVE:
                raise
            if isinstance(failure, Refusal):
                self._pool.on_failure(game, f"The bot chose an illegal action: {failure.reason}")
            log.warning("fallback move", table=table.code, game=game, level=table.bot)
            await live.ask(BotMove(table.seq, count, job.fallback()))

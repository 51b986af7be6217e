"""Getting a bot's answer from the pool to its table."""

import asyncio
import contextlib
from typing import TYPE_CHECKING

from duelhall_server.bots.jobs import Choose, ConsiderDraw
from duelhall_server.bots.pool import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.logs import log
from duelhall_server.table.inputs import BotMove, BotVerdict
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal

if TYPE_CHECKING:
    from duelhall_server.net.live import LiveTable

_NAP_SECONDS = 0.1  # a pause may be cut short by the person's move


def take_turn(live: "LiveTable") -> None:
    """Two nodes may both do this. The table takes the first answer and ignores the other."""
    if not live.thinking:
        live.thinking = True
        live.node.spawn(_think(live))


async def _think(live: "LiveTable") -> None:
    try:
        with contextlib.suppress(Refusal):  # the turn stays due in the store, and is picked up again
            while (table := live.table) is not None and table.bot_due is not None:
                pause = table.bot_due - live.node.clock.now()
                if pause > 0:
                    await asyncio.sleep(min(pause, _NAP_SECONDS))
                elif table.offer == 0:
                    await _consider_draw(live, table)
                else:
                    await _move(live, table)
    finally:
        live.thinking = False
        live.release()


async def _consider_draw(live: "LiveTable", table: Table) -> None:
    assert table.position is not None
    side = table.side_of(1)
    job = ConsiderDraw(table.game, load_game(table.game).observe(table.position.state, side), side)
    try:
        accepts = await live.node.pool.ask(job, live.node.settings.bot_seconds / 2)
    except WorkerFailed:
        accepts = False
    await live.ask(BotVerdict(table.seq, accepts))


async def _move(live: "LiveTable", table: Table) -> None:
    assert table.position is not None and table.bot is not None
    side, count = table.side_of(1), len(table.moves)
    seen = load_game(table.game).observe(table.position.state, side)
    job = Choose(table.game, seen, side, table.bot, f"{table.bot_seed}:{table.seq}:{count}")
    try:
        await live.ask(
            BotMove(table.seq, count, await live.node.pool.ask(job, live.node.settings.bot_seconds))
        )
    except (WorkerFailed, Refusal) as failure:
        if isinstance(failure, Refusal) and failure.code != Code.INVALID_MOVE:
            raise
        log.warning("fallback move", table=table.code, game=table.game, level=table.bot)
        await live.ask(BotMove(table.seq, count, job.fallback()))

"""Having the engine go through a finished game, behind the bots' live moves."""

import asyncio
import time
from collections.abc import Callable

from msgspec import Struct

from duelhall_server.bots import review
from duelhall_server.bots.pool import Pool, WorkerFailed
from duelhall_server.bots.review import Review
from duelhall_server.games.registry import load_game
from duelhall_server.kit.record import Ply, Record, play_back
from duelhall_shared.errors import Code, Refusal

AT_ONCE = 2  # jobs of one review in the pool, so that other reviews get their turn
SLICE_SECONDS = 0.001  # of the event loop at a time


class Study(Struct, frozen=True):
    record: Record
    plies: list[Ply]
    moves: tuple[str, ...]  # each in words
    review: Review


class Reviews:
    def __init__(self, pool: Pool, bot_seconds: float) -> None:
        self._pool = pool
        self._seconds = review.SECONDS_AN_ACTION * bot_seconds

    async def study(
        self, record: Record, is_wanted: Callable[[], bool], progress: Callable[[int, int], None]
    ) -> Study:
        """`progress` is told how many of how many actions have been weighed."""
        game, since = load_game(record.game), time.perf_counter()
        plies: list[Ply] = []
        moves = []
        for ply in play_back(game, record):
            if plies:
                is_action = isinstance(ply.move, str)
                moves.append(game.describe(plies[-1].position.state, ply.action) if is_action else ply.action)
            plies.append(ply)
            if time.perf_counter() - since > SLICE_SECONDS:
                await asyncio.sleep(0)
                since = time.perf_counter()
        asked = review.questions(record.game, plies)
        pending, answers = iter(asked.items()), {}
        progress(0, len(asked))

        async def work() -> None:
            for number, question in pending:
                if not is_wanted():
                    raise WorkerFailed("nobody waits for it")
                answers[number] = await self._pool.ask(question, self._seconds, background=True)
                progress(len(answers), len(asked))
                await asyncio.sleep(0)

        if any(await asyncio.gather(*(work() for _ in range(AT_ONCE)), return_exceptions=True)):
            raise Refusal(Code.NOT_ALLOWED, "The review was cut short. Ask for it again.")
        return Study(record, plies, tuple(moves), review.conclude(plies, answers))

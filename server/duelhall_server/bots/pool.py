"""A bounded pool of worker processes. They start with the first game that needs one.

Live moves come first. Glances, which are very short, and background work each leave them a worker. Long
searches for the analysis board have one more process to themselves, which gets only spare processor time.
"""

import asyncio
import contextlib
import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from duelhall_server.bots.compiler import Compiler
from duelhall_server.bots.jobs import Job
from duelhall_server.bots.worker_process import WARM_SECONDS, Worker, WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget

LEAST_SECONDS = 0.03
LOAD_SECONDS = 1.5  # that a move waits for an engine which is compiled, and only has to be loaded
SHORT_SECONDS = 0.7  # a search that an ordinary worker takes over, while the spare one starts
GRACE_SECONDS = 8  # beyond a job's budget, for a worker to start on a busy machine


@dataclass(eq=False)
class _Ticket:
    job: Job
    seconds: float
    answer: asyncio.Future[Any]
    queue: list["_Ticket"]
    retried: bool = False


class Pool:
    def __init__(self, size: int, on_failure: Callable[[str, str], None]) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self.on_failure = on_failure
        self._moves: list[_Ticket] = []
        self._glances: list[_Ticket] = []
        self._background: list[_Ticket] = []
        self._pondering: list[_Ticket] = []
        self._running: list[_Ticket] = []
        self._spare = Worker(only_when_idle=True)
        self._is_spare_free = True
        self._wanted: set[str] = set()
        self._loaded: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)  # by any worker, ever
        self._loading: set[str] = set()  # for the first time
        self.compiler = Compiler(self._dispatch, on_failure)
        self._first_job: Job | None = None  # of each new process
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def queued(self) -> int:
        return len(self._moves) + len(self._glances) + len(self._background)

    async def has_engine(self, game: str) -> bool:
        """Whether a job that needs it would start soon. If not, a light level can stand in."""
        rules = load_game(game)
        if self._loaded[game].is_set() or not rules.light_levels or rules.bots_answer_in_place:
            return True
        self.prepare(game)
        if not self.compiler.is_pending(game):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LOAD_SECONDS):
                    await self._loaded[game].wait()
        return self._loaded[game].is_set()

    def prepare(self, game: str) -> None:
        """Has idle workers warm a game's engine ahead of its first move."""
        self.compiler.put_first(game)
        if not load_game(game).bots_answer_in_place and game not in self._wanted:
            self._wanted.add(game)
            self._dispatch()

    async def ask(self, job: Job, seconds: float, background: bool = False) -> Any:
        """Raises WorkerFailed once a second worker has failed at it too."""
        return await self._ask(job, seconds, self._background if background else self._moves)

    async def glance(self, job: Job, seconds: float) -> Any:
        """For a job so short that a live move hardly notices it. It goes before background work."""
        return await self._ask(job, seconds, self._glances)

    async def ponder(self, job: Job, seconds: float) -> Any:
        """In spare time alone, the shortest first."""
        return await self._ask(job, seconds, self._pondering)

    async def _ask(self, job: Job, seconds: float, queue: list[_Ticket]) -> Any:
        if job.is_instant:  # on a thread all the same: the first look-ups fill their table
            return await asyncio.to_thread(job.run, Budget(seconds))
        if job.needs_engine:
            self.compiler.put_first(job.game)
        ticket = _Ticket(job, seconds, asyncio.get_running_loop().create_future(), queue)
        queue.append(ticket)
        self._dispatch()
        return await ticket.answer

    def start_again(self, first_job: Job) -> None:
        """Its game has been reloaded. Each worker is replaced once it is idle, and takes this job first."""
        self._first_job = first_job
        for ticket in (*self._moves, *self._glances, *self._background, *self._pondering):
            if ticket.job.game == first_job.game and not ticket.answer.done():
                ticket.answer.set_exception(WorkerFailed("its game has been reloaded"))
        for worker in (*self._idle, *[self._spare] * self._is_spare_free):
            worker.stop()
        self._wanted.discard(first_job.game)
        self.prepare(first_job.game)

    async def close(self) -> None:
        self._idle.clear()
        self._is_spare_free = False
        self._wanted.clear()
        await self.compiler.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in (*self._workers, self._spare):
            worker.stop()

    def _dispatch(self) -> None:
        self._dispatch_workers()
        self._pondering[:] = [ticket for ticket in self._pondering if not ticket.answer.done()]
        has_room = not self._moves and len(self._workers) - len(self._idle) < (os.cpu_count() or 1)
        ready = [ticket for ticket in self._pondering if not self._must_wait(ticket.job.game)]
        if not (ready and has_room):
            return
        ticket = min(ready, key=lambda ticket: ticket.seconds)
        game = ticket.job.game
        if game not in self._spare.warm and ticket.seconds <= SHORT_SECONDS:
            if self._is_spare_free:
                self._start(self._spare, game, None)
            self._pondering.remove(ticket)
            ticket.queue = self._background
            self._background.append(ticket)
            self._dispatch_workers()
        elif self._is_spare_free:
            self._pondering.remove(ticket)
            self._start(self._spare, game, ticket)

    def _has_its_share(self, queue: list[_Ticket]) -> bool:
        taken = sum(ticket.queue is queue for ticket in self._running)
        return queue is not self._moves and taken >= max(1, len(self._workers) - 1)

    def _dispatch_workers(self) -> None:
        for ticket in (*self._moves, *self._glances, *self._background):
            if not self._idle:
                return
            game = ticket.job.game
            if ticket.answer.done():
                ticket.queue.remove(ticket)
            elif not (
                self._has_its_share(ticket.queue) or (ticket.job.needs_engine and self._must_wait(game))
            ):
                ticket.queue.remove(ticket)
                self._start(max(self._idle, key=lambda worker: game in worker.warm), game, ticket)
        for worker in list(self._idle):
            if cold := [game for game in self._wanted - worker.warm if not self._must_wait(game)]:
                self._start(worker, min(cold), None)

    def _must_wait(self, game: str) -> bool:
        return game in self._loading or self.compiler.is_pending(game)

    def _start(self, worker: Worker, game: str, ticket: _Ticket | None) -> None:
        if worker is self._spare:
            self._is_spare_free = False
        else:
            self._idle.remove(worker)
        self._running += [ticket] if ticket else []
        must_warm = game not in worker.warm and (ticket is None or ticket.job.needs_engine)
        if must_warm and not self._loaded[game].is_set():
            self._loading.add(game)  # it may have to compile after all, and the others can then use its cache
        task = asyncio.create_task(self._work(worker, game, must_warm, ticket))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _work(self, worker: Worker, game: str, must_warm: bool, ticket: _Ticket | None) -> None:
        first_job = self._first_job
        try:
            if first_job and not worker.is_running:
                await worker.run(first_job, Budget(), GRACE_SECONDS)
            if must_warm:
                await self._warm(worker, game)
            if ticket is not None:
                # Under load every move gets less time, so that the queue drains within about one budget.
                share = min(1.0, len(self._workers) / (len(self._moves) + len(self._workers)))
                budget = Budget(max(LEAST_SECONDS, ticket.seconds * share))
                answer = await worker.run(ticket.job, budget, 2 * budget.seconds + GRACE_SECONDS)
                if not ticket.answer.done():
                    ticket.answer.set_result(answer)
        except WorkerFailed as failure:
            self._loading.discard(game)
            is_outdated = (
                self._first_job is not None
                and self._first_job is not first_job
                and self._first_job.game == game
            )
            if not is_outdated:
                self.on_failure(game, str(failure))
            if ticket is None:
                self._wanted -= set() if is_outdated else {game}
            elif not (ticket.retried or is_outdated):
                ticket.retried = True
                ticket.queue.insert(0, ticket)
            elif not ticket.answer.done():
                ticket.answer.set_exception(failure)
        if first_job is not self._first_job:
            worker.stop()
        self._running = [other for other in self._running if other is not ticket]
        if worker is self._spare:
            self._is_spare_free = True
        else:
            self._idle.append(worker)
        self._dispatch()

    async def _warm(self, worker: Worker, game: str) -> None:
        try:
            await worker.run(Job(game), Budget(), WARM_SECONDS)
        finally:
            self._loading.discard(game)
        worker.warm.add(game)
        self._loaded[game].set()

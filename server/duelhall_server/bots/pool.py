"""A bounded pool of worker processes. They start with the first game that needs one."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from duelhall_server.bots.jobs import Job
from duelhall_server.games.registry import load_game
from duelhall_server.kit.brain import Budget

LEAST_SECONDS = 0.03
WARM_SECONDS = 600
GRACE_SECONDS = 8  # beyond a job's budget, for a worker to start on a busy machine
# Windows has neither sessions nor `nice`. Elsewhere this is 0.
_WINDOWS_FLAGS = sum(
    getattr(subprocess, flag, 0) for flag in ("CREATE_NEW_PROCESS_GROUP", "BELOW_NORMAL_PRIORITY_CLASS")
)


class WorkerFailed(Exception):
    pass


class _Worker:
    def __init__(self) -> None:
        self.warm: set[str] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "worker")

    async def run(self, job: Job, budget: Budget, patience: float) -> Any:
        try:
            if self._process is None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "duelhall_server.bots.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
                    start_new_session=True,  # Ctrl-C is for the server
                    creationflags=_WINDOWS_FLAGS,
                )
            asked = asyncio.get_running_loop().run_in_executor(self._thread, _ask, self._process, job, budget)
            succeeded, answer = await asyncio.wait_for(asked, patience)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerFailed("it was late" if isinstance(error, TimeoutError) else "it died") from None
        if not succeeded:
            raise WorkerFailed(answer)
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        self.warm.clear()
        if process is not None:
            process.kill()
            self._thread.submit(_reap, process)


def _ask(process: subprocess.Popen[bytes], job: Job, budget: Budget) -> Any:
    assert process.stdin and process.stdout
    pickle.dump((job, budget), process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _reap(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:
        pass


@dataclass
class _Ticket:
    job: Job
    seconds: float
    answer: asyncio.Future[Any]
    retried: bool = False


class Pool:
    def __init__(self, size: int, on_failure: Callable[[str, str], None]) -> None:
        self._workers = [_Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self._on_failure = on_failure
        self._moves: list[_Ticket] = []
        self._background: list[_Ticket] = []
        self._wanted: set[str] = set()
        self._compiled: set[str] = set()
        self._compiling: dict[str, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def queued(self) -> int:
        return len(self._moves) + len(self._background)

    def compiling_for(self, game: str) -> float:
        """Seconds that a game's engine has so far taken to get ready, or 0."""
        return time.monotonic() - self._compiling[game] if game in self._compiling else 0

    def prepare(self, game: str) -> None:
        """Has idle workers warm a game's engine ahead of its first move."""
        if not load_game(game).bots_answer_in_place and game not in self._wanted:
            self._wanted.add(game)
            self._dispatch()

    async def ask(self, job: Job, seconds: float, background: bool = False) -> Any:
        """Raises WorkerFailed once a second worker has failed at it too."""
        if job.is_instant:
            return job.run(Budget(seconds))
        ticket = _Ticket(job, seconds, asyncio.get_running_loop().create_future())
        (self._background if background else self._moves).append(ticket)
        self._dispatch()
        return await ticket.answer

    async def close(self) -> None:
        self._idle.clear()
        self._wanted.clear()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in self._workers:
            worker.stop()

    def _dispatch(self) -> None:
        for queue in (self._moves, self._background):
            for ticket in list(queue):
                if not self._idle:
                    return
                game = ticket.job.game
                if ticket.answer.done():
                    queue.remove(ticket)
                elif not (ticket.job.needs_engine and game in self._compiling):
                    queue.remove(ticket)
                    self._start(max(self._idle, key=lambda worker: game in worker.warm), game, ticket, queue)
        for worker in list(self._idle):
            if cold := self._wanted - worker.warm - self._compiling.keys():
                self._start(worker, min(cold), None, self._background)

    def _start(self, worker: _Worker, game: str, ticket: _Ticket | None, queue: list[_Ticket]) -> None:
        self._idle.remove(worker)
        must_warm = game not in worker.warm and (ticket is None or ticket.job.needs_engine)
        if must_warm and game not in self._compiled:
            self._compiling[game] = time.monotonic()  # one worker compiles; the others then load its cache
        task = asyncio.create_task(self._work(worker, game, must_warm, ticket, queue))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _work(
        self, worker: _Worker, game: str, must_warm: bool, ticket: _Ticket | None, queue: list[_Ticket]
    ) -> None:
        try:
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
            self._on_failure(game, str(failure))
            if ticket is None:
                self._wanted.discard(game)
            elif not ticket.retried:
                ticket.retried = True
                queue.insert(0, ticket)
            elif not ticket.answer.done():
                ticket.answer.set_exception(failure)
        self._idle.append(worker)
        self._dispatch()

    async def _warm(self, worker: _Worker, game: str) -> None:
        try:
            await worker.run(Job(game), Budget(), WARM_SECONDS)
        finally:
            self._compiling.pop(game, None)
        worker.warm.add(game)
        self._compiled.add(game)

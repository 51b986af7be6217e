"""A worker process, as the server holds it."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from duelhall_server.bots.jobs import Job
from duelhall_server.kit.brain import Budget

WARM_SECONDS = 600
# Windows has neither sessions nor `nice`. Elsewhere these are 0.
_WINDOWS_FLAGS = {
    is_idle: getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) + getattr(subprocess, priority, 0)
    for is_idle, priority in ((False, "BELOW_NORMAL_PRIORITY_CLASS"), (True, "IDLE_PRIORITY_CLASS"))
}


class WorkerFailed(Exception):
    pass


class Worker:
    def __init__(self, only_when_idle: bool = False) -> None:
        self._only_when_idle = only_when_idle
        self.warm: set[str] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "worker")

    @property
    def is_running(self) -> bool:
        return self._process is not None

    async def run(self, job: Job, budget: Budget, patience: float) -> Any:
        try:
            question = pickle.dumps((job, budget))
        except Exception as error:
            raise WorkerFailed(f"the state cannot be sent to a worker: {error}") from None
        try:
            if self._process is None:
                self._process = subprocess.Popen(
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        "duelhall_server.bots.worker",
                        *["idle"] * self._only_when_idle,
                    ],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
                    start_new_session=True,  # Ctrl-C is for the server
                    creationflags=_WINDOWS_FLAGS[self._only_when_idle],
                )
            asked = asyncio.get_running_loop().run_in_executor(self._thread, _ask, self._process, question)
            async with asyncio.timeout(patience):
                succeeded, answer = await asked
        except Exception as error:  # reading an answer runs the game's code too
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


def _ask(process: subprocess.Popen[bytes], question: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(question)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _reap(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:
        pass

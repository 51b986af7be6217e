"""Bot workers that outlive a server in the test's process, so that the next need not load numba again."""

from duelhall_server.bots.worker_process import Worker

_SPARE = []  # they end with this process, as their input closes


class HandedOnWorker(Worker):
    _is_busy = False

    def __init__(self, only_when_idle=False):
        super().__init__()  # any may be handed a live move next

    async def run(self, job, budget, patience):
        if self._process is None and _SPARE:
            self._process = _SPARE.pop()
        self._is_busy = True  # and it stays so if the job is broken off or fails
        answer = await super().run(job, budget, patience)
        self._is_busy = False
        return answer

    def stop(self):
        if self._process is not None and not self._is_busy and self._process.poll() is None:
            _SPARE.append(self._process)
            self._process = None
        super().stop()

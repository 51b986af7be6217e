"""A worker process: pickled jobs in on standard input, answers out. It ends when its server does."""

import contextlib
import gc
import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Any, BinaryIO

from duelhall_server.kit.standard_input import take_standard_input
from duelhall_server.kit.tracebacks import describe_error


def _read_jobs(source: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    finally:
        os._exit(0)  # at once, even in the middle of a search or of compiling


def main() -> None:
    gc.set_threshold(20_000)  # importing, compiling and searching all make many objects and little garbage
    if hasattr(os, "nice"):
        os.nice(19 if "idle" in sys.argv else 5)  # people's moves come first
    if "idle" in sys.argv and sys.platform == "linux":
        with contextlib.suppress(OSError):  # then any other process takes its processor at once
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not break the stream
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(take_standard_input(), jobs), daemon=True).start()
    while True:
        job, budget = jobs.get()
        try:
            answer = (True, job.run(budget))
        except (Exception, SystemExit) as error:
            answer = (False, f"{describe_error(error, brief=True)}\n{traceback.format_exc()}")
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()

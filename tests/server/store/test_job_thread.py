import threading

import pytest

from duelhall_server.store.job_thread import JobThread


async def test_jobs_are_done_in_order_but_for_one_that_nobody_waits_for_any_more():
    thread, done, started, go_on = JobThread("test"), [], threading.Event(), threading.Event()
    under_way = thread.submit(lambda: (started.set(), go_on.wait(), done.append("under way")))
    waiting = thread.submit(lambda: done.append("waiting"))
    last = thread.submit(lambda: done.append("last"))
    started.wait()
    under_way.cancel()
    waiting.cancel()
    go_on.set()
    await last
    thread.stop()
    assert done == ["under way", "last"]


async def test_a_failure_reaches_its_own_caller_and_a_stopped_thread_ends():
    thread = JobThread("test")
    failing, asking = thread.submit(lambda: 1 // 0), thread.submit(threading.current_thread)
    thread.stop()
    with pytest.raises(ZeroDivisionError):
        await failing
    worker = await asking
    worker.join(10)
    assert not worker.is_alive()

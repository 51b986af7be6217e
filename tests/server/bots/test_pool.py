import asyncio
import os
import time

import pytest

from duelhall_server.bots import pool as pooling
from duelhall_server.bots.pool import Pool
from duelhall_server.bots.worker_process import WorkerFailed
from tests.support.jobs import Crash, Hang, ReadInput, Report
from tests.support.server import ROOT


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    pool = Pool(1, lambda game, why: None)
    yield pool
    await pool.close()


async def test_moves_go_before_reviews_and_budgets_shrink_under_load(pool):
    asked = [pool.ask(Report("party"), 1, background=number < 3) for number in range(8)]
    answers = await asyncio.gather(*asked)
    order = sorted(range(8), key=lambda number: answers[number][0])
    assert order == [0, 3, 4, 5, 6, 7, 1, 2]
    assert [answers[number][1] for number in (3, 6, 7)] == [0.2, 0.5, 1]


async def test_jobs_do_not_come_through_descriptor_0_where_numpy_would_hang_on_windows(pool):
    assert await pool.ask(ReadInput("party"), 1) == b""


async def test_a_dead_or_late_worker_fails_only_its_own_job(pool, monkeypatch):
    with pytest.raises(WorkerFailed, match="died"):
        await pool.ask(Crash("party"), 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(pooling, "GRACE_SECONDS", 0.1)
        with pytest.raises(WorkerFailed, match="late"):
            await pool.ask(Hang("party"), 0.01)
    assert (await pool.ask(Report("party"), 1))[0] <= time.monotonic()

"""The short fault run. benchmarks/faults.py is the long one."""

import sys
from random import Random

import pytest

from tests.support.chaos import Run, cluster_faults
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.services import Postgres, Valkey


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path / "clients"))


@pytest.mark.usefixtures("bus_url")  # for the skip: these services are its own, since it breaks them
async def test_nothing_shown_is_lost_whatever_fails(tmp_path):
    with (
        Postgres() as postgres,
        Valkey() as valkey,
        Server(tmp_path / "a", "--bus", valkey.url, db=postgres.url) as first,
        Server(tmp_path / "b", "--bus", valkey.url, db=postgres.url) as second,
        Proxy(first, second) as proxy,
    ):
        run = Run(proxy, duos=8, solos=4, think_seconds=0.08)
        await run.play(cluster_faults([first, second], postgres, valkey, proxy, Random(1)))
        problems, totals = run.check(first)
    assert problems == [] and totals["games"] >= 12 and run.struck.total() == 5


async def test_the_checker_catches_a_server_that_pushes_before_it_commits(tmp_path):
    with (
        Server(tmp_path, command=(sys.executable, "-m", "tests.support.hasty_server")) as hasty,
        Proxy(hasty) as proxy,
    ):
        run = Run(proxy, duos=6, solos=3, think_seconds=0.08)
        await run.play([hasty.restart], patience=8)
        problems, _ = run.check(hasty)
    assert any(
        "lost" in problem or "two histories" in problem or "did not end" in problem for problem in problems
    )

"""The short fault run. benchmarks/faults.py is the long one."""

import sys
from random import Random

import pytest

from tests.support.chaos import GAMES, Cluster, Run
from tests.support.proxy import Proxy
from tests.support.server import Server


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path / "clients"))


@pytest.mark.usefixtures("bus_url")  # for the skip: these services are its own, since it breaks them
@pytest.mark.slow
async def test_nothing_shown_is_lost_whatever_fails(tmp_path):
    with Cluster(tmp_path, Random(1), longest_seconds=3) as cluster:
        run = Run(cluster.proxy, duos=10, solos=2, think_seconds=0.08, entrants=16)
        await run.play(cluster.faults)
        problems, totals = run.check(cluster.nodes[0])
    assert problems == [] and totals.keys() >= GAMES.keys() and run.struck.total() == len(cluster.faults)
    assert totals["tournaments"] >= 1


@pytest.mark.slow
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

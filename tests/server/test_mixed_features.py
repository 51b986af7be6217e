"""Players mix every feature at random, through restarts, bans and renames.

For a long run: MIXED_SEEDS=1-300 pytest tests/server/test_mixed_features.py
"""

import os
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from duelhall_server.hall import hall
from duelhall_server.table import rounds
from tests.support.hurry import hurry
from tests.support.local_server import LocalServer
from tests.support.mixed.facts import Reader
from tests.support.mixed.run import Run

USUAL_SEED = 5
FIRST_SEED, LAST_SEED = map(int, os.environ.get("MIXED_SEEDS", f"{USUAL_SEED}-{USUAL_SEED}").split("-"))
STEPS, MOST_FURTHER_STEPS = 150, 3000
MUST_BE_REACHED = {
    "a challenge from an end menu is accepted",
    "a round begins for somebody who plays elsewhere",
    "only an offer waits for somebody who is away",
    "somebody seeks at two tables",
    "a round takes somebody's last free seat",
    "restart",
    "ban",
    "rename",
}
NEVER = 3600


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_nothing_is_lost_missed_or_counted_twice(tmp_path, monkeypatch, seed):
    hurry(monkeypatch.setattr)
    monkeypatch.setattr(rounds, "ENTROPY_WAIT_SECONDS", 0.02)
    tosses = Random(seed)
    monkeypatch.setattr(hall, "secrets", SimpleNamespace(token_hex=lambda size: tosses.randbytes(size).hex()))
    timers = {"first_move_seconds": NEVER, "claim_seconds": NEVER, "bot_offer_seconds": NEVER}
    with LocalServer(tmp_path, **timers) as server, closing(Reader(server.db)) as reader:
        run = Run(server, reader, seed)
        for _ in range(STEPS):
            run.step()
        if seed == USUAL_SEED:  # it must not pass for want of trying
            for _ in range(MOST_FURTHER_STEPS):
                if run.reached.keys() >= MUST_BE_REACHED:
                    break
                run.step()
            assert MUST_BE_REACHED - run.reached.keys() == set()

"""Duel beside boardgame.io and Colyseus, at tic-tac-toe.

Needs Node 22, and npm install in benchmarks/peers.
Duel commits every move before it shows it. boardgame.io's FlatFile writes each move, and syncs none.
"""

import asyncio
import json
import os
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

import psutil

from benchmarks.speed.figures import print_figures
from benchmarks.speed.matches import AS_THE_PAGE, SECONDS, duel_matches, in_turns
from duelhall_server.process import run_loop

PEERS = Path(__file__).parents[2] / "peers"
MATCHES, FEW_IDLE, MANY_IDLE = 200, 200, 2200
RATES = {"no pause": None, "250 a second": 250, "1,000 a second": 1000}


class PeerMatches:
    def __init__(self, pid, load):
        self.pid, self._load = pid, load

    async def play(self, rate):
        print(SECONDS, rate or 0, file=self._load.stdin, flush=True)
        return json.loads(await asyncio.to_thread(self._load.stdout.readline))


@asynccontextmanager
async def peer_matches(bench, count, name, on_disk=False):
    variables = os.environ | {"NODE_ENV": "production"}
    pipes = {"stdout": subprocess.PIPE, "text": True, "cwd": PEERS, "env": variables}
    with psutil.Popen(["node", f"{name}-server.js", *[bench.home()] * on_disk], **pipes) as server:
        try:
            command = ["node", "load.js", name, server.stdout.readline().strip(), str(count)]
            with subprocess.Popen(command, stdin=subprocess.PIPE, **pipes) as load:
                assert await asyncio.to_thread(load.stdout.readline) == "seated\n"
                yield PeerMatches(server.pid, load)
        finally:
            server.kill()


SERVERS = {
    "Duel, as the page asks": partial(duel_matches, features=AS_THE_PAGE),
    "Duel, lean": duel_matches,
    "boardgame.io, in memory": partial(peer_matches, name="boardgameio"),
    "boardgame.io, FlatFile": partial(peer_matches, name="boardgameio", on_disk=True),
    "Colyseus, in memory": partial(peer_matches, name="colyseus"),
}


async def idle_kib(bench, matches):
    """The slope between two numbers of seated connections, so that fixed costs drop out."""
    sizes = []
    for count in (FEW_IDLE, MANY_IDLE):
        async with matches(bench, count) as seated:
            await asyncio.sleep(2)
            sizes.append(psutil.Process(seated.pid).memory_info().rss)
    return (sizes[1] - sizes[0]) / 1024 / (2 * (MANY_IDLE - FEW_IDLE))


async def measure(bench, rates):
    async with AsyncExitStack() as stack:
        seated = {name: await stack.enter_async_context(one(bench, MATCHES)) for name, one in SERVERS.items()}
        return {case: await in_turns(bench, seated, rate) for case, rate in rates.items()}


def run(bench):
    if not (PEERS / "node_modules").exists():
        print("Left out: run npm install in benchmarks/peers.")
        return
    if rates := {case: rate for case, rate in RATES.items() if bench.wants(case)}:
        found = run_loop(measure(bench, rates))
        print_figures({name: {case: figures[name] for case, figures in found.items()} for name in SERVERS})
    for name, matches in SERVERS.items():
        if bench.wants(f"memory: {name}"):
            print(f"{name}: {run_loop(idle_kib(bench, matches)):.1f} KiB an idle connection", flush=True)

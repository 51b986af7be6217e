"""Players over ssh: the time to the first screen, their memory, and what they cost other duos.

    python -m benchmarks.ssh_players [PLAYERS] [SECONDS]

Each has a 100×30 terminal and plays `classic` against a WebSocket, at a move a second for each table. Beside
them, `duel bench` plays 100 duos at 200 moves a second. First screens are timed with OpenSSH's client.
"""

import asyncio
import json
import os
import pty
import random
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asyncssh
from websockets.asyncio.client import connect

from tests.support.server import DUEL, Server
from tests.support.ssh import new_key, run_ssh, ssh, ssh_port

FIRST_SCREEN_SECONDS, MEGABYTES, P99_MS = 1.5, 1000, 50
MOVE_SECONDS = 1


def first_screen_seconds(server, key):
    ours, theirs = pty.openpty()
    words, env = ssh(server, "Timed", "-t", key=key), os.environ | {"TERM": "xterm-256color"}
    started, output = time.perf_counter(), b""
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as client:
        while b"Welcome" not in output:
            assert select.select([ours], [], [], 30)[0], output
            output += os.read(ours, 65536)
        seconds = time.perf_counter() - started
        client.terminate()
    os.close(ours)
    os.close(theirs)
    return seconds


class Table:
    """An ssh player, whose keys are chosen from what the opponent sees."""

    def __init__(self, server, number):
        self._server, self._random = server, random.Random(number)
        self._name = f"Player {number}"
        self.seated = asyncio.Event()
        self.latencies = []  # from the keys of a move to the opponent's view

    async def play(self):
        async with connect(f"ws://127.0.0.1:{self._server.port}/ws", proxy=None) as self._socket:
            await self._send(type="hello", protocol=1, name="Opponent")
            await self._send(type="new", game="classic")
            view = await self._view(lambda view: view["code"])
            async with self._connect() as connection:
                terminal = {"term_type": "xterm-256color", "term_size": (100, 30), "encoding": None}
                keyboard, _ = await connection.create_session(
                    asyncssh.SSHClientSession, f"join {view['code']}", **terminal
                )
                view = await self._view(lambda view: view["phase"] == "playing")
                self.seated.set()
                while True:
                    await asyncio.sleep(MOVE_SECONDS * self._random.uniform(0.5, 1.5))
                    view = await self._move(view, keyboard)

    def _connect(self):
        key = asyncssh.generate_private_key("ssh-ed25519")
        own_only = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [key]}
        return asyncssh.connect("127.0.0.1", ssh_port(self._server), username=self._name, **own_only)

    async def _move(self, view, keyboard):
        if view["phase"] == "over":
            keyboard.write(b"replay\r")
            await self._send(type="line", text="replay")
            return await self._view(lambda view: view["phase"] == "playing")
        rows, started = view["rows"], time.perf_counter()
        free = [f"{y + 1},{x + 1}" for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
        if view["awaiting"]:
            await self._send(type="line", text=self._random.choice(free))
            return await self._view(lambda view: view["rows"] != rows)
        keyboard.write(f"{self._random.choice(free)}\r".encode())
        view = await self._view(lambda view: view["rows"] != rows)
        self.latencies.append(time.perf_counter() - started)
        return view

    async def _send(self, **message):
        await self._socket.send(json.dumps(message))

    async def _view(self, wanted):
        async with asyncio.timeout(60):
            while (frame := json.loads(await self._socket.recv()))["type"] != "view" or not wanted(frame):
                assert frame["type"] != "error", frame
        return frame


def other_duos(server, seconds):
    load = ("--matches", "100", "--rate", "200", "--seconds", str(seconds), "--json")
    bench = subprocess.run([*DUEL, "bench", "--server", server.url, *load], capture_output=True, check=True)
    report = json.loads(bench.stdout)
    assert not report["errors"], report
    return report["p99_ms"]


def time_first_screens(server, key, when):
    times = []
    for _ in range(7):
        times.append(first_screen_seconds(server, key))
        time.sleep(0.3)  # for its place to be free again
    print(f"First screen, {when}: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
    return max(times)


async def measure(server, key, players, seconds):
    slowest = await asyncio.to_thread(time_first_screens, server, key, "alone")
    print(f"Other duos, alone: p99 {await asyncio.to_thread(other_duos, server, seconds)} ms")
    tables = [Table(server, number) for number in range(players)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(table.play()) for table in tables[:-1]]
        await asyncio.gather(*(table.seated.wait() for table in tables[:-1]))
        busy = await asyncio.to_thread(time_first_screens, server, key, f"beside {players - 1} players")
        playing.append(group.create_task(tables[-1].play()))
        await tables[-1].seated.wait()
        for table in tables:
            table.latencies.clear()

        processes = [server.process, *server.process.children(recursive=True)]
        front = next(one for one in processes if "duelhall_client.ssh" in one.cmdline())
        front.cpu_percent()
        p99 = await asyncio.to_thread(other_duos, server, seconds)
        moves = sorted(latency for table in tables for latency in table.latencies)
        megabytes = sum(one.memory_info().rss for one in processes) / 1e6
        print(f"Other duos, beside {players} players: p99 {p99} ms")
        print(f"Moves over ssh: {len(moves)}, p99 {1000 * moves[int(len(moves) * 0.99)]:.0f} ms")
        print(
            f"The ssh process: {front.cpu_percent():.0f}% of a core, {front.memory_info().rss / 1e6:.0f} MB"
        )
        print(f"With the server: {megabytes:.0f} MB")
        refusal = (await asyncio.to_thread(run_ssh, ssh(server, "Late"))).stderr.strip()
        print(f"One more is told: {refusal}")
        for task in playing:
            task.cancel()
    targets = {
        f"a first screen within {FIRST_SCREEN_SECONDS} s": max(slowest, busy) <= FIRST_SCREEN_SECONDS,
        f"under {MEGABYTES} MB": megabytes < MEGABYTES,
        f"p99 under {P99_MS} ms": p99 < P99_MS,
        "a refusal past the limit": "limit" in refusal,
    }
    return [target for target, is_met in targets.items() if not is_met]


def main(players=50, seconds=20):
    with tempfile.TemporaryDirectory() as folder:
        key = new_key(Path(folder, "key"))
        with Server(folder, "--ssh-port", 0, "--ssh-players", players) as server:
            missed = asyncio.run(measure(server, key, players, seconds))
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""A move's CPU beside the first release's, in turns within one run: python -m benchmarks.against_release"""

import asyncio
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import DUEL, cpu_seconds, serving
from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.load import Load
from tests.released import release

MATCHES, TURNS, SECONDS = 200, 60, 1


async def main(commands):
    costs = {name: [] for name in commands}
    with ExitStack() as stack:
        started = {}
        for name, command in commands.items():
            server, url = stack.enter_context(serving(command=command))
            started[name] = server, Load(url)
            await started[name][1].seat(MATCHES)
        for turn in range(TURNS + 1):  # the first warms up
            for name, (server, load) in started.items():
                before = cpu_seconds(server)
                report = await load.play(SECONDS, None)
                assert not report.errors, report.errors
                if turn:
                    costs[name].append(1e6 * (cpu_seconds(server) - before) / report.moves)
                await asyncio.sleep(0.2)
    for name, found in costs.items():
        print(f"{name}: {statistics.median(found):.0f} µs a move ({min(found):.0f}-{max(found):.0f})")
    ratios = [old / new for old, new in zip(costs["release"], costs["today"], strict=True)]
    error = statistics.stdev(ratios) / TURNS**0.5
    print(f"Moves per CPU-second: {statistics.median(ratios):.2f} ± {error:.2f} times the release's")


if __name__ == "__main__":
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        run_loop(main({"release": release.unpack(Path(folder)), "today": DUEL}))

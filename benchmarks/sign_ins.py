"""A class signs in at once: python -m benchmarks.sign_ins [PUPILS [TURNS]]

All come from one address, under the default limits. Meanwhile 50 duos make 200 moves a second. They come
from 127.0.0.1, which is exempt, and the pupils from 127.0.0.2, so it needs Linux.
"""

import asyncio
import json
import statistics
import sys
import time

from websockets.asyncio.client import connect

from benchmarks.harness import serving
from duelhall_server.process import run_loop
from duelhall_server.tools.bench.load import Load

MATCHES, MOVES_A_SECOND = 50, 200
PASSWORD = "acorn apple bird boat"


async def talk(url, source, *messages):
    """Gives the welcome, once the last message is answered by a page."""
    async with connect(url, proxy=None, local_addr=(source, 0)) as socket:
        frames = []
        for message in messages:
            await socket.send(json.dumps(message))
            while (frame := json.loads(await socket.recv()))["type"] != "page":
                assert frame["type"] != "error", frame
                frames.append(frame)
        return frames[0]


def hello(**fields):
    return {"type": "hello", "protocol": 1, "features": ["pages"], **fields}


async def sign_in(url, names):
    """Seconds until the last of them sees their first page."""
    started = time.perf_counter()
    logins = (hello(login={"name": name, "password": PASSWORD}) for name in names)
    welcomes = await asyncio.gather(*(talk(url, "127.0.0.2", login) for login in logins))
    assert [welcome["name"] for welcome in welcomes] == names
    return time.perf_counter() - started


async def main(pupils=30, turns=5):
    with serving("--exempt-addresses", "127.0.0.1", limits=True) as (_, url):
        names, load = [f"Pupil {number}" for number in range(pupils)], Load(url)
        for name in names:
            await talk(url, "127.0.0.1", hello(name=name), {"type": "register", "password": PASSWORD})
        await load.seat(MATCHES)
        quiet = await load.play(2, MOVES_A_SECOND)
        seconds, latencies = [], []
        for _ in range(turns):
            playing = asyncio.create_task(load.play(60, MOVES_A_SECOND))
            seconds.append(await sign_in(url, names))
            playing.cancel()
            latencies += load.latencies  # of just that time
        assert not load.errors, load.errors
        p99 = 1000 * statistics.quantiles(latencies, n=100)[-1]
        print(f"{pupils} sign in at once: the last after {statistics.median(seconds):.2f} s", end=", ")
        print(f"and {max(seconds):.2f} s in the slowest of {turns} turns (under 3?)")
        print(f"{len(latencies)} moves meanwhile: p99 {p99:.1f} ms (under 20?); {quiet.p99_ms} ms otherwise")


if __name__ == "__main__":
    run_loop(main(*map(int, sys.argv[1:])))

"""A Swiss of 256 on a real server: how long a round takes to pair and seat, and the loop's longest stall.

    python -m benchmarks.tournament [--entrants 256] [--rounds 9]

The stall is the longest wait of one more client, which asks for its view every 2 ms from its own process.
It includes the round trip, and whatever the entrants' own moves make it wait.
"""

import argparse
import asyncio
import json
import multiprocessing
import tempfile
import time
from random import Random

from websockets.sync.client import connect

from duelhall_server.features.tournaments.rules import changes, progress
from duelhall_server.features.tournaments.rules.pairing import pair
from duelhall_server.features.tournaments.rules.state import Terms
from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.socket import LeanSocket
from tests.support.server import Server

TARGET_SECONDS = 1
PAUSE_SECONDS = 1


def pairing_seconds(entrants: int, rounds: int) -> list[float]:
    """Of the pure function alone."""
    random, times = Random(1), []
    tournament = changes.opened("T", 1, Terms("classic", {}, "none", "swiss", rounds, 60, 0, None, True), 0)
    for player in range(1, entrants + 1):
        tournament = changes.enter(tournament, player)
    tournament = changes.start(tournament, 1, 0)
    while tournament.stage == "running":
        began = time.perf_counter()
        boards = pair(tournament)
        times.append(time.perf_counter() - began)
        tournament = progress.add_round(tournament, tournament, boards, lambda: str(random.random()), 0)
        results = {board.table: (random.choice(("x", "o", "draw")), False) for board in tournament.unfinished}
        tournament = progress.add_results(tournament, results, 0)
    return times


def probe(url: str, ready, stop, longest) -> None:
    with connect(url, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "protocol": 1, "name": "Probe"}))
        socket.recv(), socket.recv()
        ready.set()
        while not stop.wait(0.002):
            began = time.perf_counter()
            socket.send('{"type":"look"}')
            socket.recv()
            longest.value = max(longest.value, time.perf_counter() - began)


class Entrant:
    def __init__(self, url: str, name: str) -> None:
        self._name = name
        self.socket = LeanSocket(url, self._received, lambda: None)
        self.view: dict = {}
        self.seated_at: dict[str, float] = {}  # by table

    def send(self, **message: object) -> None:
        self.socket.send(json.dumps(message).encode())

    async def connect(self) -> None:
        await self.socket.open()
        self.send(type="hello", protocol=1, name=self._name)
        await until(lambda: self.view)

    def _received(self, text: bytes) -> None:
        frame = json.loads(text)
        if frame["type"] == "error":
            raise SystemExit(f"{self._name} was refused: {frame['reason']}")
        if frame["type"] == "view":
            self.view = frame
            if frame["phase"] == "playing":
                self.seated_at.setdefault(frame["code"], time.perf_counter())


async def until(condition) -> None:
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.01)


async def play(url: str, count: int, rounds: int, longest) -> list[tuple[float, float]]:
    """For each round: the seconds from when it was due until all play, and the longest stall in them."""
    crowd, random, measured = [Entrant(url, f"Entrant {n}") for n in range(count)], Random(1), []
    for entrant in crowd:
        await entrant.connect()
    crowd[0].send(type="tournament", rounds=rounds, options={"pause": PAUSE_SECONDS})
    await until(lambda: "tournament" in crowd[0].view)
    code = crowd[0].view["tournament"]["code"]
    for entrant in crowd:
        entrant.send(type="join", code=code)
    await until(lambda: all(f"entries: {count} " in str(one.view.get("lines")) for one in crowd))
    due, longest.value = time.perf_counter(), 0
    crowd[0].send(type="line", text="/start")
    for number in range(1, rounds + 1):
        await until(lambda number=number: all(len(entrant.seated_at) == number for entrant in crowd))
        measured.append((max(max(one.seated_at.values()) for one in crowd) - due, longest.value))
        for table in {entrant.view["code"] for entrant in crowd}:
            random.choice([one for one in crowd if one.view["code"] == table]).send(
                type="line", text="/resign"
            )
            await asyncio.sleep(0.002)
        await until(lambda: all(entrant.view["phase"] == "over" for entrant in crowd))
        due, longest.value = time.perf_counter() + PAUSE_SECONDS, 0
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--entrants", type=int, default=256, help="an even number")
    parser.add_argument("--rounds", type=int, default=9)
    given = parser.parse_args()
    allow_many_sockets()
    pairings = pairing_seconds(given.entrants, given.rounds)
    context = multiprocessing.get_context("spawn")
    ready, stop, longest = context.Event(), context.Event(), context.Value("d", 0)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        url = f"ws{server.url.removeprefix('http')}/ws"
        prober = context.Process(target=probe, args=(url, ready, stop, longest), daemon=True)
        prober.start()
        ready.wait(60)
        try:
            measured = run_loop(play(url, given.entrants, given.rounds, longest))
        finally:
            stop.set()
            prober.join()
    print(f"{given.entrants} entrants; a round must be paired in {TARGET_SECONDS} s")
    for number, (paired, (seated, stall)) in enumerate(zip(pairings, measured, strict=True), 1):
        print(f"  round {number}: paired {paired:.3f} s, all play {seated:.2f} s, stall {stall:.3f} s")
    raise SystemExit(max(pairings) > TARGET_SECONDS)


if __name__ == "__main__":
    main()

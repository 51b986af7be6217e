"""The dearest damaged file that the fuzzer finds for each reader, and how its cost grows to the size limit.

python -m benchmarks.file_readers [CASES] [SEED]
"""

import sys
import time
import timeit
from itertools import islice

from duelhall_server.cli.arguments import MOST_BYTES
from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.workshop import Bench
from duelhall_shared.errors import Refusal
from tests.support.file_fuzzer import cases, readers, refusal_of

SMALL = MOST_BYTES // 100


def cost(name, data):
    started = time.process_time()
    refusal_of(name, data)
    return time.process_time() - started


def deck_search():
    rows = "".join(f"Abcdefghijklmnopqrstuvwxyz {n},{n % 5 + 1},1,2,3,4\n" for n in range(500))
    bench = Bench(GAME.read_cards(f"name,stars,top,right,bottom,left\n{rows}".encode()), {})

    def ask(line):
        try:
            GAME.workshop.answer(bench, line)
        except Refusal:
            return

    for line in ("a " * 300, "a " * 30, " ".join("abcdefghijklmnopqrstuvwxyz")):
        seconds = min(timeit.repeat(lambda line=line: ask(line), number=20, repeat=5)) / 20
        print(f"deck search in 500 cards, {len(line)} characters: {seconds * 1000:.3f} ms")


def main(count=400, seed=1):
    print(f"{'reader':20} {'dearest at 51 KiB':>18} {'the same at 5 MiB':>18}")
    for name in readers():
        costs = [cost(name, data) for data in cases(name, seed, count, (SMALL,))]
        dearest = costs.index(max(costs))
        large = next(islice(cases(name, seed, count, (MOST_BYTES,)), dearest, None))
        print(f"{name:20} {max(costs):16.3f} s {cost(name, large):16.2f} s", flush=True)
    deck_search()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

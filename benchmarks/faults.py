"""The long fault run, on two nodes, PostgreSQL and Valkey: python -m benchmarks.faults [FAULTS]"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.support.chaos import Cluster, Run


def main(count):
    random = Random(1)
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder), random, longest_seconds=5) as cluster:
        os.environ["DUEL_HOME"] = folder
        kinds, weights = zip(*cluster.faults.items(), strict=True)
        run = Run(cluster.proxy, duos=30, solos=10, think_seconds=0.25, entrants=16)
        asyncio.run(run.play(random.choices(kinds, weights, k=count)))
        problems, totals = run.check(cluster.nodes[0])
        print(f"{run.struck.total()} faults: {dict(run.struck)}")
        print(f"{len(run.tables)} tables, {dict(totals)}, {len(problems)} problems", *problems, sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))

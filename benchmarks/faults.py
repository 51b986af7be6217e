"""The long fault run, on two nodes, PostgreSQL and Valkey: python -m benchmarks.faults [FAULTS]"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.support.chaos import Run, cluster_faults
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.services import Postgres, Valkey


def main(count):
    random = Random(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Valkey() as valkey,
        Server(Path(folder, "a"), "--bus", valkey.url, db=postgres.url) as first,
        Server(Path(folder, "b"), "--bus", valkey.url, db=postgres.url) as second,
        Proxy(first, second) as proxy,
    ):
        os.environ["DUEL_HOME"] = folder
        kinds = cluster_faults([first, second], postgres, valkey, proxy, random)
        run = Run(proxy, duos=100, solos=50, think_seconds=0.8)
        asyncio.run(run.play(random.choices(kinds, weights=[3, 3, 2, 1, 1], k=count)))
        problems, totals = run.check(first)
    print(f"{run.struck.total()} faults: {dict(run.struck)}")
    print(f"{len(run.tables)} tables, {dict(totals)}, {len(problems)} problems")
    print(*problems, sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 105))

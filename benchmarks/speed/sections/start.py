"""From starting `duel` to its menu, with the embedded server. A nickname is confirmed at once."""

import os
import pty
import select
import subprocess
import sys
import time
from collections import defaultdict

from benchmarks.speed.bench import DUEL
from benchmarks.speed.figures import Figure, cpu_seconds, print_figures
from tests.support.server import environment

ASKED, HOME, MENU = b"nickname", b"Gomoku", b"Solo or Duo"
CASES = {  # the flags, what is waited for, and whether the player has been here before
    "full screen, returning: the menu": ([], HOME, True),
    "full screen, returning: the question": ([], ASKED, True),
    "full screen, returning, --name: the menu": (["--name", "Ada"], HOME, True),
    "full screen, new, --name: the menu": (["--name", "Ada"], HOME, False),
    "--plain, returning: the menu": (["--plain"], MENU, True),
    "--plain, returning: the question": (["--plain"], ASKED, True),
}
LIBRARIES = (
    "import gc; gc.disable(); import textual.app, websockets.asyncio.client, sqlalchemy.dialects.sqlite; "
    "import uvicorn; from pydantic import BaseModel; print('loaded')"
)


def time_until(figure, words, sign, home):
    ours, theirs = pty.openpty()
    env = environment(home, TERM="xterm-256color", COLUMNS="80", LINES="24")
    started, output, is_confirmed = time.perf_counter(), b"", False
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as duel:
        try:
            while sign not in output:
                if ASKED in output and not is_confirmed:
                    is_confirmed = os.write(ours, b"\r")
                assert select.select([ours], [], [], 30)[0], f"{words} shows no {sign}: {output[-500:]}"
                output += os.read(ours, 65536)
            figure.add_turn([time.perf_counter() - started], cpu_seconds(duel.pid))
        finally:
            duel.kill()
    os.close(ours)
    os.close(theirs)


def run(bench):
    rows, homes = defaultdict(lambda: defaultdict(Figure)), {}
    versions = {"this": DUEL} | ({"beside": (bench.beside,)} if bench.beside else {})
    for version, duel in versions.items():
        homes[version] = bench.home()
        for flags in (["--plain"], []):  # these also leave the bytecode
            time_until(Figure(), [*duel, *flags, "--name", "Ada"], MENU if flags else HOME, homes[version])
    for _ in range(bench.turns):
        for case in filter(bench.wants, CASES):
            flags, sign, returns = CASES[case]
            for version, duel in versions.items():
                home = homes[version] if returns else bench.home()
                time_until(rows[case][version], [*duel, *flags], sign, home)
        floor = rows["Python and the libraries, with none of Duel"]["this"]
        time_until(floor, [sys.executable, "-c", LIBRARIES], b"loaded", bench.folder)
    print_figures(rows)

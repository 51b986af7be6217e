"""What the server's benchmarks share: starting `duel serve`, and reading a process's costs."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

DUEL = (sys.executable, "-m", "duelhall_server")


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@contextmanager
def serving(*flags: str, folder: str | None = None, command: tuple[str, ...] = DUEL, limits: bool = False):
    """Gives the server's process and its WebSocket's URL. The database is a real file."""
    with tempfile.TemporaryDirectory() as scratch:
        database = str(Path(folder or scratch, "bench.db"))
        with psutil.Popen(
            [
                *command,
                "serve",
                "--port",
                "0",
                "--db",
                database,
                *["--no-rate-limits"] * (not limits),
                *flags,
            ],
            stderr=subprocess.PIPE,
        ) as server:
            try:
                url = json.loads(server.stderr.readline())["url"]
                yield server, f"ws{url.removeprefix('http')}/ws"
            finally:
                server.terminate()
                server.stderr.read()

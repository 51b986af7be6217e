"""The released program, taken from git history, and where its fixtures lie."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.support.server import ROOT

COMMIT = "6a48552"
HERE = Path(__file__).parent
CARDS = HERE / "cards.csv"
DUMP, HOUSE, WIRE = HERE / "house-0001.sql", HERE / "house-0001.json", HERE / "wire-1.json.gz"
# Closed tables are purged by the calendar. All else runs on the uptime clock, which stands still in a dump.
FLAGS = ("--cards", CARDS, "--keep-days", 0, "--bot-seconds", 0.05, "--workers", 1)
_PACKAGES = ("shared", "server", "client")


def unpack(folder):
    """The words that run the released `duel`, or None where git or the history is absent."""
    try:
        archive = subprocess.run(["git", "archive", COMMIT, *_PACKAGES], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        return None
    if archive.returncode:
        return None
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    python = ("env", f"PYTHONPATH={':'.join(str(folder / name) for name in _PACKAGES)}", sys.executable)
    where = [*python, "-c", "import duelhall_server; print(duelhall_server.__file__)"]
    assert subprocess.check_output(where, text=True).startswith(str(folder)), "an installed Duel comes first"
    return (*python, "-m", "duelhall_server")


def restore(dump, path):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(dump)
        # Where this machine's date is before the recording's, its timers would otherwise wait for that day.
        db.execute(
            "UPDATE uptime SET lost = lost + :now - beat_at, beat_at = :now WHERE beat_at > :now",
            {"now": time.time()},
        )
    return path

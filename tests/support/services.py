"""PostgreSQL and Valkey (or Redis) from installed binaries, on free loopback ports.

`python -m tests.support.services COMMAND…` runs a command with both, named in its environment.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from tests.support.server import free_port
from tests.support.waiting import wait_for

POSTGRES_VARIABLE, BUS_VARIABLE = "TEST_POSTGRES_URL", "TEST_BUS_URL"


def _postgres_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    assert found, "PostgreSQL is not installed: initdb was not found"
    return Path(found).resolve().parent


class Postgres:
    def __enter__(self):
        self.port = free_port()
        self.url = f"postgresql://duel@127.0.0.1:{self.port}/postgres"
        self._folder = Path(tempfile.mkdtemp(prefix="duel-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "duel", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *words):
        command = [_postgres_folder() / program, "-D", self._folder / "data", *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self._folder / "log")

    def cpu_seconds(self):
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        return sum(sum(process.cpu_times()[:4]) for process in (main, *main.children()))

    def stop(self):
        """As in a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")


def new_database(url):
    name = f"test_{secrets.token_hex(6)}"
    subprocess.run([_postgres_folder() / "psql", url, "-qc", f"CREATE DATABASE {name}"], check=True)
    return f"{url.rpartition('/')[0]}/{name}"


class Valkey:
    def __enter__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        program = shutil.which("valkey-server") or shutil.which("redis-server")
        assert program, "neither valkey-server nor redis-server is installed"
        words = [program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
        wait_for(lambda: accepts(self.port), "the bus")

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def stop(self):
        self._process.kill()
        self._process.wait()


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    with Postgres() as postgres, Valkey() as valkey:
        status = subprocess.call(
            sys.argv[1:], env=os.environ | {POSTGRES_VARIABLE: postgres.url, BUS_VARIABLE: valkey.url}
        )
    sys.exit(status)

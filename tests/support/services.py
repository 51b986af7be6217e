"""PostgreSQL and Valkey (or Redis) from installed binaries, on free loopback ports.

`python -m tests.support.services COMMAND…` runs a command with both, named in its environment.
"""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.support.server import free_port, frozen
from tests.support.waiting import wait_for

POSTGRES_VARIABLE, BUS_VARIABLE = "TEST_POSTGRES_URL", "TEST_BUS_URL"


def _postgres_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    assert found, "PostgreSQL is not installed: initdb was not found"
    return Path(found).resolve().parent


class Postgres:
    def __init__(self, variables=None, password=None):
        """With a password it has TLS too, under a `certificate` that it signed itself."""
        self._variables, self._password = variables or {}, password

    def __enter__(self):
        self.port = free_port()
        self.url = f"postgresql://duel@127.0.0.1:{self.port}/postgres"
        self._folder = Path(tempfile.mkdtemp(prefix="duel-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "duel", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        if self._password:
            self._make_certificate()
        self.start()
        if self._password:
            psql(self.url, f"ALTER USER duel PASSWORD '{self._password}'")
            (self._folder / "data/pg_hba.conf").write_text("hostssl all all all scram-sha-256\n")
            self.stop()
            self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _make_certificate(self):
        data = self._folder / "data"
        words = "openssl req -x509 -nodes -keyout server.key -out server.crt -subj /CN=127.0.0.1"
        subprocess.run(words.split(), user=self._user, cwd=data, check=True, capture_output=True)
        self.certificate = data / "server.crt"
        (data / "postgresql.auto.conf").write_text("ssl = on\n")

    def _run(self, program, *words):
        command = [_postgres_folder() / program, "-D", self._folder / "data", *words]
        subprocess.run(
            command,
            user=self._user,
            cwd=self._folder,
            env=os.environ | self._variables,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self._folder / "log")

    def _main(self):
        return psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:4]) for process in (self._main(), *self._main().children()))

    @contextlib.contextmanager
    def hung(self):
        with frozen(self._main()), frozen(*self._main().children()):
            yield

    def stop(self):
        """As in a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")


def new_database(url):
    name = f"test_{secrets.token_hex(6)}"
    psql(url, f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


def psql(url, statements):
    words = [_postgres_folder() / "psql", url, "-qAtc", statements]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.split()


@contextlib.contextmanager
def pgbouncer(url):
    """In transaction mode, with so few sessions that clients must share them. Gives the URL through it."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        import pytest

        pytest.skip("needs pgbouncer")
    port, behind = free_port(), urlsplit(url).port
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        config = Path(folder, "pgbouncer.ini")
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind} user=duel\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        with subprocess.Popen(
            [program, "-q", config], user="nobody" if os.geteuid() == 0 else None
        ) as process:
            try:
                wait_for(lambda: accepts(port), "PgBouncer")
                yield url.replace(f":{behind}/", f":{port}/")
            finally:
                process.kill()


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
        self.process = psutil.Popen(words, stdout=subprocess.DEVNULL)
        wait_for(lambda: accepts(self.port), "the bus")

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def stop(self):
        self.process.kill()
        self.process.wait()


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    with Postgres() as postgres, Valkey() as valkey:
        status = subprocess.call(
            sys.argv[1:], env=os.environ | {POSTGRES_VARIABLE: postgres.url, BUS_VARIABLE: valkey.url}
        )
    sys.exit(status)

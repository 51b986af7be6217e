"""`duel serve` as a real process, and the `duel` command."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil

from tests.support.forking import Forked, can_fork
from tests.support.waiting import wait_for

DUEL = (sys.executable, "-m", "duelhall_server")
ROOT = Path(__file__).parents[2]
_HTTP = httpx.Client(trust_env=False, timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(home, **more):
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("DUEL_", "LC_", "PYTHONDONTWRITE")) and key not in ("PORT", "DATABASE_URL")
    }
    return inherited | {"DUEL_HOME": str(home), "DUEL_PORT": "0", "LANG": "C.UTF-8"} | more


def run_duel(home, *words, stdin="", **env):
    return subprocess.run(
        [*DUEL, *map(str, words)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **env),
        cwd=home,
        timeout=200,
    )


def one_line_failure(result):
    assert result.returncode != 0, result.stdout
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


@contextlib.contextmanager
def frozen(*processes):
    def each(action):
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                action(psutil.Process(process.pid))

    try:
        each(psutil.Process.suspend)
        yield
    finally:
        each(psutil.Process.resume)


class ServerClient:
    """What a test asks of any server, by its `port`."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def get(self, path, **options):
        return _HTTP.get(self.url + path, **options)

    def record(self, code, number=1):
        return self.get(f"/api/tables/{code}/games/{number}").raise_for_status().json()

    def metric(self, name):
        lines = self.get("/metrics").text.splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"duel_{name} ")), 0)


class Server(ServerClient):
    def __init__(self, folder, *flags, db=None, limits=False, command=DUEL, variables=None):
        """With `db` False, the variables alone name the database and the port."""
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.db = db or str(self.folder / "duel.db")
        self._words = [*command, "serve", *map(str, flags)] + ["--no-rate-limits"] * (not limits)
        self._bare, self.variables = db is False, variables or {}
        self._log = self.folder / "server.log"
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        if error[0] is None:
            assert not (failures := self.records("exception")), failures[:3]

    def launch(self):
        self._starts = len(self._listening())
        with self._log.open("ab") as log:
            serve = self._words.index("serve") + 1
            words = self._words[:serve] + ["--db", self.db] * (not self._bare) + self._words[serve:]
            words += ["--port", str(self.port)] * (not self._bare)
            env = environment(self.folder, **self.variables)
            if can_fork(words, self.variables):
                self.process = Forked(words, env, ROOT, {2: log})
            else:
                self.process = psutil.Popen(words, stderr=log, env=env, cwd=ROOT)

    def await_listening(self):
        try:
            wait_for(
                lambda: len(self._listening()) > self._starts or self.process.poll() is not None, self.log
            )
        except AssertionError:
            self.kill()  # or it would outlive the test
            raise
        assert self.process.poll() is None, self.log()
        self.port = urlsplit(self._listening()[-1]["url"]).port
        return self

    def start(self):
        self.launch()
        return self.await_listening()

    def kill(self, how=signal.SIGKILL):
        if self.process.poll() is None:
            self.process.send_signal(how)
        status = self.process.wait(30)
        if "FAKETIME_TIMESTAMP_FILE" in self.variables:  # libfaketime tidies up only at a clean exit
            for name in ("faketime_shm", "sem.faketime_sem"):
                Path(f"/dev/shm/{name}_{self.process.pid}").unlink(missing_ok=True)
        return status

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def records(self, key=""):
        """With `key`, those that have it. A long log is slow to parse."""
        lines = (line for line in self.log().splitlines(True) if not key or f'"{key}":' in line)
        return [json.loads(line) for line in lines if line.startswith("{") and line.endswith("\n")]

    def _listening(self):
        return [record for record in self.records("url") if record["event"] == "listening"]

    def admin(self, *words):
        return run_duel(self.folder, "admin", *words, "--db", self.db)

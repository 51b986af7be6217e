"""An expected failure is one line that names its cause."""

import asyncio
import gc
import logging
import signal
import socket
import sqlite3

import pytest

from duelhall_server.cli.main import COMMANDS
from duelhall_server.process import run_loop
from tests.support.duel_here import duel_here
from tests.support.server import free_port, one_line_failure, run_duel
from tests.support.waiting import PATIENCE


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """And the process's own logging, signals and collector, which a server sets up as it starts."""
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    monkeypatch.setenv("DUEL_PORT", "0")
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    monkeypatch.setattr(signal, "signal", lambda *_: signal.SIG_DFL)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    # A server that starts after all must not run for ever.
    monkeypatch.setattr(
        "duelhall_server.cli.serve.run_loop", lambda main: run_loop(asyncio.wait_for(main, PATIENCE))
    )


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("play chess --name Ada", "chess"),
        ("play classic --bot god --name Ada", "god"),
        ("play classic --bot pro --set size=4 --name Ada", "size"),
        ("play --set size", "KEY=VALUE"),
        ("play --bot pro --duo", "one of"),
        ("play --server 127.0.0.1:1 --share", "embedded"),
        ("play --cards missing.csv --name Ada", "missing.csv"),
        ("join AAAAAAAA --name Ada", "AAAAAAAA"),
        ("dance", "dance"),
        ("serve --port many", "--port"),
        ("serve --trusted-proxies nowhere", "DUEL_TRUSTED_PROXIES"),
        ("serve --db mysql://x", "postgresql://"),
        ("admin players --db missing.db", "missing.db"),
    ],
)
def test_bad_arguments(tmp_path, words, named):
    assert named in one_line_failure(duel_here(tmp_path, *words.split()))


def test_a_busy_port(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        monkeypatch.setenv("DUEL_PORT", port)
        for words in (["serve"], ["play", "--name", "Ada"]):
            assert f"port {port}: address already in use" in one_line_failure(duel_here(tmp_path, *words))


def test_an_unreachable_server(tmp_path):
    url = f"http://127.0.0.1:{free_port()}"
    assert f"cannot reach the server at {url}" in one_line_failure(
        run_duel(tmp_path, "join", f"{url}/t/AAAAAAAA", "--name", "A")
    )


def from_a_newer_version(path):
    with sqlite3.connect(path) as db:
        db.executescript(
            "CREATE TABLE events (x); CREATE TABLE alembic_version AS SELECT '9999' AS version_num"
        )


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (
            lambda path: path.write_bytes(b"not a database, but long enough to have a header" * 50),
            "not a database",
        ),
        (from_a_newer_version, "newer version"),
        (
            lambda path: sqlite3.connect(path).executescript("CREATE TABLE recipes (x)"),
            "not a database of Duel",
        ),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, make, named):
    path = tmp_path / "embedded.db"
    make(path)
    before = path.read_bytes()
    for words in (["serve", "--db", path], ["play", "--name", "Ada"]):
        assert named in one_line_failure(duel_here(tmp_path, *words))
    assert path.read_bytes() == before


def test_an_unwritable_database(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be written" in one_line_failure(duel_here(tmp_path, "serve", "--db", "file/duel.db"))


def test_a_second_server_on_one_sqlite_file(own_server, tmp_path, monkeypatch):
    monkeypatch.setattr("duelhall_server.net.server.LOCK_SECONDS", 0)
    assert "another server" in one_line_failure(duel_here(tmp_path, "serve", "--db", own_server.db))


def test_help_lists_every_command(tmp_path):
    listed = duel_here(tmp_path, "--help").stdout
    assert all(f"  {name} " in listed for name in COMMANDS)

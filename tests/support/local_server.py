"""The whole server on a thread of the test's own process: real sockets and a real database, and no new
interpreter. Whatever needs a kill, a frozen process or other variables takes `Server`.
"""

import asyncio
import logging
import threading
from pathlib import Path
from unittest.mock import patch

from duelhall_server import app
from duelhall_server.cli.hosting import PAGE_FOLDER, read_card_lists
from duelhall_server.hall.reach import Reach
from duelhall_server.net.node import Node
from duelhall_server.net.server import Server, listen
from duelhall_server.process import run_loop
from duelhall_server.settings import Settings
from tests.support.duel_here import duel_here
from tests.support.server import ServerClient
from tests.support.spare_workers import HandedOnWorker
from tests.support.waiting import PATIENCE


class _Failures(logging.Handler):
    """The exceptions that one thread has logged."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.threads, self.found = set(), []

    def emit(self, record):
        logged = record.exc_info or (isinstance(record.msg, dict) and record.msg.get("exception"))
        if logged and record.thread in self.threads:
            self.found.append(logging.Formatter().format(record))


class LocalServer(ServerClient):
    def __init__(self, folder, features=app.FEATURES, owner_key="", **settings):
        """`settings` are those of `duel serve`, by their names in `Settings`."""
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        usual = {
            "db": str(self.folder / "duel.db"),
            "no_rate_limits": True,
            "bot_seconds": 0.05,
            "workers": 1,
        }
        self.settings = Settings(**usual | settings)
        self.db, self.port = self.settings.db, 0
        self._features, self._owner_key, self._failures = features, owner_key, _Failures()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        if error[0] is None:
            assert not self._failures.found, self._failures.found[:3]

    def start(self):
        reach, ready = Reach(self.settings.public_url, self._owner_key), threading.Event()
        with patch("duelhall_server.bots.pool.Worker", HandedOnWorker):
            node = Node(self.settings, self._features, read_card_lists(self.settings.cards), reach)
        self._server, listener = Server(node, PAGE_FOLDER), listen("127.0.0.1", self.port)
        self.port, self.hall = listener.getsockname()[1], node.hall

        async def on_ready():
            self._loop = asyncio.get_running_loop()
            ready.set()

        def serve():
            self._failures.threads = {threading.get_ident()}
            with listener:
                run_loop(self._server.run(listener, on_ready))

        logging.getLogger().addHandler(self._failures)
        self._thread = threading.Thread(target=serve, daemon=True)
        self._thread.start()
        assert ready.wait(PATIENCE), "the server did not start"
        return self

    def stop(self):
        self._server.stop()
        self._thread.join(PATIENCE)
        logging.getLogger().removeHandler(self._failures)

    def run(self, work):
        """A coroutine, on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def admin(self, *words):
        return duel_here(self.folder, "admin", *words, "--db", self.db)

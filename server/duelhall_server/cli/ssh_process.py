"""Keeping the ssh process running beside the server, whose loop then never draws a screen."""

import asyncio
import contextlib
import os
import secrets
import sys
from urllib.parse import urlsplit

import msgspec

from duelhall_client.ssh.pipe import Orders, Ready, Report
from duelhall_server.logs import log
from duelhall_server.net.node import Node
from duelhall_server.store.shared_secrets import shared_secret
from duelhall_shared.addresses import url_at
from duelhall_shared.errors import DuelError

LONGEST_PAUSE_SECONDS = 30
STOP_SECONDS = 4
# It needs no setting of the server's, and the host's terminal says nothing about a visitor's.
_KEPT_FROM_IT = ("DUEL_", "DATABASE_URL", "PG", "TEXTUAL", "NO_COLOR", "TERM", "COLUMNS", "LINES", "ESCDELAY")


class SshProcess:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._port = node.settings.ssh_port or 0
        self._seed = ""

    async def start(self) -> None:
        """Returns once it listens. From then on it is started again whenever it ends."""
        self._node.reach.ssh_secret = secrets.token_hex(32)
        self._seed = await self._node.hall.database.run(shared_secret, "ssh host key")
        self._node.hall.tasks.spawn(self._supervise(await self._launch()))

    def _orders(self) -> Orders:
        settings, reach = self._node.settings, self._node.reach
        public = urlsplit(f"//{settings.ssh_address}")
        own_address = "127.0.0.1" if settings.host in ("0.0.0.0", "::", "") else settings.host
        return Orders(
            host=settings.ssh_host or settings.host,
            port=self._port,
            host_key_seed=self._seed,
            server_url=url_at(own_address, reach.port),
            secret=reach.ssh_secret,
            most_players=settings.ssh_players,
            public_host=public.hostname or urlsplit(settings.public_url).hostname or "",
            public_port=public.port or 0,
        )

    async def _launch(self) -> asyncio.subprocess.Process:
        variables = {name: value for name, value in os.environ.items() if not name.startswith(_KEPT_FROM_IT)}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-W", "ignore", "-m", "duelhall_client.ssh"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=variables | {"TEXTUAL_COLOR_SYSTEM": "truecolor"},
        )
        assert process.stdin is not None
        orders, reach = self._orders(), self._node.reach
        try:
            process.stdin.write(msgspec.json.encode(orders) + b"\n")
            first = await _next_report(process)
            if not isinstance(first, Ready):
                raise DuelError(first.reason if first else "the ssh process ended as it started")
        except BaseException:
            await _stop(process)
            raise
        self._port = first.port
        reach.ssh_host, reach.ssh_port = orders.public_host, orders.public_port or first.port
        log.info("listening for ssh", port=first.port, fingerprint=first.fingerprint)
        return process

    async def _supervise(self, process: asyncio.subprocess.Process) -> None:
        while True:
            try:
                while news := await _next_report(process):
                    if not isinstance(news, Ready):
                        self._node.hall.troubles.report("ssh", news.reason)
            finally:
                await _stop(process)
            process = await self._launch_again(process.returncode)

    async def _launch_again(self, status: int | None) -> asyncio.subprocess.Process:
        pause, trouble = 0.25, f"its process ended with status {status}"
        while True:
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            if self._node.hall.cluster.stopping:  # a service manager signals all processes at once
                continue
            self._node.hall.troubles.report("ssh", trouble)
            try:
                return await self._launch()
            except (DuelError, OSError) as error:
                trouble = str(error)


async def _next_report(process: asyncio.subprocess.Process) -> Report | None:
    assert process.stdout is not None
    while line := await process.stdout.readline():
        with contextlib.suppress(msgspec.DecodeError):
            news: Report = msgspec.json.decode(line, type=Report)
            return news
    return None


async def _stop(process: asyncio.subprocess.Process) -> None:
    assert process.stdin is not None
    process.stdin.close()
    try:
        async with asyncio.timeout(STOP_SECONDS):
            await process.wait()
    except TimeoutError:
        process.kill()

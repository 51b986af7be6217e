"""A quick tunnel: `cloudflared` lends this server a public address for as long as it runs."""

import asyncio
import contextlib
import os
import re
import shutil
import sys
from collections.abc import Callable

from duelhall_server.net import tunnel_guard
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import printable

ADDRESS_SECONDS = 30  # cloudflared gives up by itself after 15
CONNECTION_SECONDS = 5
# The address stands alone in a box. Other lines name Cloudflare's own sites, trycloudflare.com among them.
_ADDRESS = re.compile(r"\|\s+(https?://[\w.-]+(?::\d+)?)/?\s+\|", re.ASCII)
_CONNECTED = "Registered tunnel connection"
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


def _how_to_get_it() -> str:
    brew = "Run brew install cloudflared, or get" if sys.platform == "darwin" else "Get"
    return f"That needs cloudflared, which is free. {brew} it from {_DOWNLOADS}, and put it on your PATH."


class Tunnel:
    def __init__(self, port: int, on_end: Callable[[], None]) -> None:
        """`on_end` is called if the tunnel ends by itself."""
        self.url = ""
        self.connected = False
        self._port = port
        self._on_end = on_end
        self._last_line = ""
        self._news = asyncio.Event()
        self._guard: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None

    async def open(self) -> None:
        program = shutil.which("cloudflared")
        if program is None:
            raise Refusal(Code.NOT_ALLOWED, _how_to_get_it())
        # The user's own configuration could name other services, and they would be published in our place.
        command = (
            program,
            "tunnel",
            "--url",
            f"http://127.0.0.1:{self._port}",
            "--no-autoupdate",
            "--config=",
        )
        self._guard = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", tunnel_guard.__file__, *command),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
            start_new_session=True,  # or closing the terminal would end the guard before its work is done
        )
        reading = self._reading = asyncio.create_task(self._read(self._guard))
        await self._until(lambda: bool(self.url) or reading.done(), ADDRESS_SECONDS)
        if self.url:
            await self._until(lambda: self.connected or reading.done(), CONNECTION_SECONDS)
        if reading.done() or not self.url:
            why = self._last_line if reading.done() else f"no address came in {ADDRESS_SECONDS} seconds"
            await self.close()
            raise Refusal(Code.NOT_ALLOWED, f"cloudflared opened no tunnel: {why or 'it gave no reason'}")
        reading.add_done_callback(lambda _: None if reading.cancelled() else self._on_end())

    async def close(self) -> None:
        if self._reading is not None:
            self._reading.cancel()
        if self._guard is not None and self._guard.stdin is not None:
            self._guard.stdin.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._guard.wait(), 3)

    async def _until(self, condition: Callable[[], bool], seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._news.clear()
                    await self._news.wait()

    async def _read(self, guard: asyncio.subprocess.Process) -> None:
        """To the end: a full pipe would stop the tunnel."""
        assert guard.stdout is not None
        while not guard.stdout.at_eof():
            with contextlib.suppress(ValueError):  # a line of over 64 KB
                line = (await guard.stdout.readline()).decode(errors="replace").strip()
                self._last_line = printable(line[-200:]) or self._last_line
                self.connected |= _CONNECTED in line
                if not self.url and (found := _ADDRESS.search(line)):
                    self.url = found[1]
            self._news.set()

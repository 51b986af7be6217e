"""A quick tunnel: `cloudflared` lends this server a public address for as long as it runs."""

import asyncio
import contextlib
import os
import re
import shutil
import sys
from collections.abc import Callable

from duelhall_server.features.inviting import tunnel_guard
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import printable

CONNECT_SECONDS = 30  # cloudflared would try for ever
# The address stands alone in a box. Other lines name Cloudflare's own sites, trycloudflare.com among them.
_ADDRESS = re.compile(r"\|\s+(https?://[\w.-]+(?::\d+)?)/?\s+\|", re.ASCII)
_CONNECTED = re.compile(r"\S+ INF Registered tunnel connection")
_REFUSED = re.compile(r"\S+ \w+ Register tunnel error")  # as when Cloudflare has forgotten the tunnel
_CHATTER = re.compile(r"\S+ INF ")
_FLAGS = (
    "--no-autoupdate",
    "--config=",  # the user's own could name other services, and they would be published in our place
    *("--protocol", "http2"),  # a quick tunnel otherwise insists on UDP, which many networks block
)
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


def _how_to_get_it() -> str:
    brew = "Run brew install cloudflared, or get" if sys.platform == "darwin" else "Get"
    return f"That needs cloudflared, which is free. {brew} it from {_DOWNLOADS}, and put it on your PATH."


class Tunnel:
    def __init__(self, port: int, on_end: Callable[[], None]) -> None:
        """`on_end` is called if the tunnel ends by itself."""
        self.url = ""
        self._port = port
        self._on_end = on_end
        self._complaint = ""
        self._connected: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._guard: asyncio.subprocess.Process | None = None
        self._following: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Returns once Cloudflare has taken the tunnel."""
        program = shutil.which("cloudflared")
        if program is None:
            raise Refusal(Code.NOT_ALLOWED, _how_to_get_it())
        self._guard = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", tunnel_guard.__file__),
            *(program, "tunnel", "--url", f"http://127.0.0.1:{self._port}", *_FLAGS),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
            start_new_session=True,  # or closing the terminal would end the guard before its work is done
        )
        following = self._following = asyncio.create_task(self._follow(self._guard))
        await asyncio.wait((following, self._connected), return_when=asyncio.FIRST_COMPLETED)
        if following.done():
            raise Refusal(Code.NOT_ALLOWED, f"cloudflared opened no tunnel: {self._complaint or 'it ended'}")
        following.add_done_callback(lambda _: None if following.cancelled() else self._on_end())

    async def close(self) -> None:
        if self._following is not None:
            self._following.cancel()
        await self._end_program()

    async def _end_program(self) -> None:
        if self._guard is not None and self._guard.stdin is not None:
            self._guard.stdin.close()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(3):
                    await self._guard.wait()

    async def _follow(self, guard: asyncio.subprocess.Process) -> None:
        """Reads its log until it ends, or cannot connect. A full pipe would stop the tunnel."""
        assert guard.stdout is not None
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as deadline:
                while not guard.stdout.at_eof():
                    with contextlib.suppress(ValueError):  # a line of over 64 KB
                        self._take((await guard.stdout.readline()).decode(errors="replace").strip(), deadline)
        except TimeoutError:
            self._complaint = f"no connection came in {CONNECT_SECONDS} seconds. {self._complaint}".strip()
        await self._end_program()

    def _take(self, line: str, deadline: asyncio.Timeout) -> None:
        if line and not _CHATTER.match(line):
            self._complaint = printable(line[:200])
        if not self.url and (found := _ADDRESS.search(line)):
            self.url = found[1]
        elif self.url and _CONNECTED.match(line):
            deadline.reschedule(None)
            if not self._connected.done():
                self._connected.set_result(None)
        elif _REFUSED.match(line) and deadline.when() is None:
            deadline.reschedule(asyncio.get_running_loop().time() + CONNECT_SECONDS)

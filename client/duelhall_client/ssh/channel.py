"""One ssh session, as text in and text out. No more of either is held than its limit."""

import asyncio
import codecs
import contextlib
import time
from collections.abc import Callable, Mapping

import asyncssh

MOST_UNREAD = 256 * 1024  # characters that a visitor has sent ahead
MOST_UNSENT = 2 << 20  # bytes that a visitor has not taken
LARGEST = (300, 100)
USUAL = (80, 24)


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, on_start: Callable[["Channel"], None], on_close: Callable[["Channel"], None]) -> None:
        self.command = ""
        self.term = ""  # empty where there is no terminal
        self.size = USUAL
        self.closed = asyncio.Event()
        self.resized = asyncio.Event()
        self._on_start, self._on_close = on_start, on_close
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._unread = ""
        self._ended = False
        self._news = asyncio.Event()

    @property
    def environment(self) -> Mapping[str, str]:
        """What their client has sent. It is only ever looked at."""
        try:
            return self._ssh.get_environment()
        except UnicodeDecodeError:
            return {}

    async def read(self, most: int, seconds: float | None = None) -> str:
        """Empty if nothing comes in time. Raises EOFError at the end of input."""
        if not (self._unread or self._ended):
            self._news.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):  # wait_for can swallow a cancellation
                    await self._news.wait()
        if self._ended and not self._unread:
            raise EOFError
        text, self._unread = self._unread[:most], self._unread[most:]
        return text

    def write(self, text: str) -> None:
        if self._ssh.get_write_buffer_size() > MOST_UNSENT:
            self._ssh.get_connection().abort()
        with contextlib.suppress(OSError):  # they have gone
            self._ssh.write(text.encode(errors="replace"))

    def lines(self, text: str) -> str:
        """With the line ends that their screen needs."""
        return text.replace("\n", "\r\n") if self.term else text

    def finish(self, failure: str = "") -> None:
        with contextlib.suppress(OSError):
            if failure:
                self._ssh.write_stderr(self.lines(f"duel: {failure}\n").encode(errors="replace"))
            self._ssh.exit(1 if failure else 0)

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._ssh = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.term = term_type or "unknown"
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = (min(width or USUAL[0], LARGEST[0]), min(height or USUAL[1], LARGEST[1]))
        self.resized.set()

    def shell_requested(self) -> bool:
        return True  # which is the game

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True  # so that any other than ours can be refused in words

    def subsystem_requested(self, subsystem: str) -> bool:
        return self.exec_requested(f"subsystem {subsystem}")  # such as sftp: never a command of ours

    def session_started(self) -> None:
        on_start, self._on_start = self._on_start, lambda _: None  # a client may ask twice
        on_start(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if len(self._unread) > MOST_UNREAD:
            self._unread = ""
            self.finish(f"the limit for input that is sent ahead is {MOST_UNREAD // 1024} KB.")
        self._unread += self._decoder.decode(data)
        self._news.set()

    def eof_received(self) -> bool:
        self._ended = True
        self._news.set()
        return True  # the output goes on

    def connection_lost(self, exc: Exception | None) -> None:
        self.eof_received()
        self.closed.set()
        self._on_close(self)


class Pace:
    """Holds a visitor to a rate, since all of them share one processor."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._free_at = 0.0

    async def spend(self, cost: float) -> None:
        now = time.monotonic()
        self._free_at = max(self._free_at, now - self._burst / self._rate) + cost / self._rate
        await asyncio.sleep(max(0, self._free_at - now))

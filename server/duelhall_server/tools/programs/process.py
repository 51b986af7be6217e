"""A program's process. Whatever it does with its pipes, it costs a bounded time and memory."""

import atexit
import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

from duelhall_shared.programs import ProgramFailure
from duelhall_shared.text import printable

LONGEST_LINE = 4096
LAST_BYTES, LAST_LINES, LAST_COLUMNS = 4096, 8, 200  # kept of standard error
CHECK_SECONDS = 0.1
EXIT_SECONDS = 1.0  # to leave by itself, once its input is closed
_running: set["Process"] = set()
_starting = threading.RLock()  # held until a new one is among them


class Process:
    """Each pipe has a thread, since Windows cannot wait on pipes in any other way."""

    def __init__(self, command: Sequence[str]) -> None:
        self._input: SimpleQueue[bytes] = SimpleQueue()
        self._lines: Queue[str | None] = Queue(1)
        self._errors = b""
        self._ended = threading.Event()
        try:
            with ThreadPoolExecutor(1) as starter:  # a signal could cut the main thread short, halfway
                starter.submit(self._start, command).result()
        except OSError as error:
            raise ProgramFailure(f"could not be started: {error.strerror}") from None
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        self._draining = threading.Thread(target=self._drain, args=(self._process.stderr,), daemon=True)
        self._draining.start()

    def _start(self, command: Sequence[str]) -> None:
        with _starting:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},  # a forgotten flush is the commonest mistake
                start_new_session=True,  # so that its children can be ended with it
            )
            _running.add(self)

    def send(self, line: bytes) -> None:
        self._input.put(line)

    def read_line(self, seconds: float) -> str | None:
        """The next one that is not blank, or None where there will be none. Raises TimeoutError."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(Empty):
                return self._lines.get(timeout=min(left, CHECK_SECONDS))
            if self._ended.is_set():
                return None
            if self._process.poll() is not None:
                self._kill_all()  # a child of its may hold the pipe open
        raise TimeoutError

    def end(self, grace: float = 0) -> int | None:
        """Closes its input, and kills what is left after `grace`. The exit status, if it left itself."""
        self._input.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        status = self._process.poll()
        self._kill_all()
        self._process.wait()
        self._ended.set()
        _running.discard(self)
        return status

    def failure(self, reason: str) -> ProgramFailure:
        """Ends it, and adds its last words on standard error."""
        self.end()
        self._draining.join(1)
        lines = [line.rstrip() for line in self._errors.decode(errors="replace").splitlines() if line.strip()]
        shown = (printable(line.expandtabs()[:LAST_COLUMNS]) for line in lines[-LAST_LINES:])
        return ProgramFailure(reason, tuple(shown))

    def _kill_all(self) -> None:
        if self._ended.is_set():
            return
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            elif self._process.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
        self._process.kill()

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while line := self._input.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        """A line may end in CR alone, as the Gomocup protocol allows."""
        pending = b""
        with pipe:
            while not self._ended.is_set() and (chunk := os.read(pipe.fileno(), LONGEST_LINE)):
                *lines, pending = re.split(rb"[\r\n]", pending + chunk)
                if len(pending) >= LONGEST_LINE:
                    lines, pending = [*lines, pending], b""
                self._hand_over_all(lines)
        self._hand_over_all([pending])
        self._hand_over(None)

    def _hand_over_all(self, lines: list[bytes]) -> None:
        for line in lines:
            if text := line.decode("utf-8-sig", errors="replace").strip():
                self._hand_over(text)

    def _hand_over(self, line: str | None) -> None:
        """Waits for room, so that a flood stays in the pipe and stops the program."""
        while not self._ended.is_set():
            with contextlib.suppress(Full):
                return self._lines.put(line, timeout=CHECK_SECONDS)
        return None

    def _drain(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 65536):
                self._errors = (self._errors + chunk)[-LAST_BYTES:]


@atexit.register
def kill_running() -> None:
    """As we exit, also from a signal handler. It waits only for one that is starting."""
    _starting.acquire()  # for good, so that no other starts
    for process in list(_running):
        process._kill_all()


def stop_like_ctrl_c() -> None:
    """Programs are in sessions of their own, where a signal to us does not reach them: so we must unwind."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for a background job

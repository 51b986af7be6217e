"""Another program's Gomocup engine as a player."""

import contextlib
import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from queue import Empty, Queue

from duelhall_server.games.gomoku.rules import State
from duelhall_server.kit.cells import cell_name
from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

START_SECONDS = 90.0  # an engine may have to compile or load weights
SETTLE_SECONDS = 0.03  # some engines drop a command that comes right after their answer
LONGEST_LINE = 4096
_MOVE = re.compile(r"(?:SUGGEST\s+)?(-?\d{1,6})\s*,\s*(-?\d{1,6})", re.IGNORECASE | re.ASCII)


class EngineFailure(DuelError):
    """The engine crashed, fell silent or broke the rules."""


class EnginePlayer:
    """One game's process. It starts at the first move, and `close` ends it."""

    def __init__(
        self, command: Sequence[str], seconds: float, patience: float, info: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._command = command
        self._seconds = seconds
        self._patience = patience
        self._info = info
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: Queue[str | None] = Queue()
        self._known: str | None = None  # the board as the engine has it
        self._answered_at = 0.0

    def move(self, state: State) -> str:
        if self._process is None:
            self._start(state)
        self._send("INFO time_left 2147483647", *self._describe(state))
        answer = self._await(_MOVE, self._patience)
        x, y = int(answer[1]), int(answer[2])
        index = y * state.size + x
        if not (0 <= x < state.size and 0 <= y < state.size) or state.cells[index] != ".":
            raise EngineFailure(f"played the illegal move {x},{y}")
        if answer[0].upper().startswith("SUGGEST"):
            self._send(f"PLAY {x},{y}")
            self._await(_MOVE, self._patience)
        self._known = state.cells[:index] + state.mover + state.cells[index + 1 :]
        return cell_name(y + 1, x + 1)

    def close(self) -> None:
        process = self._process
        if process is None or process.stdin is None:
            return
        with contextlib.suppress(EngineFailure, subprocess.TimeoutExpired):
            self._send("END")
            process.wait(1)
        if process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)  # with its children: a command may be a script
            process.kill()
            process.wait()
        with contextlib.suppress(OSError):
            process.stdin.close()

    def _start(self, state: State) -> None:
        try:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise EngineFailure(f"could not be started: {error.strerror}") from None
        threading.Thread(target=self._listen, args=(self._process,), daemon=True).start()
        self._send(f"START {state.size}")
        self._await(re.compile(r"OK\b.*", re.IGNORECASE), max(START_SECONDS, self._patience))
        settings = [
            ("timeout_turn", round(self._seconds * 1000)),
            ("timeout_match", 0),
            ("game_type", 1),
            ("rule", int(state.exact)),
            *self._info,
        ]
        self._send(*(f"INFO {key} {value}" for key, value in settings))

    def _describe(self, state: State) -> list[str]:
        def point(index: int) -> str:
            return f"{index % state.size},{index // state.size}"

        if self._known is not None:
            return [f"TURN {point(i)}" for i, holder in enumerate(state.cells) if holder != self._known[i]]
        if not state.stones:
            return ["BEGIN"]
        own = [f"{point(i)},1" for i, holder in enumerate(state.cells) if holder == state.mover]
        theirs = [f"{point(i)},2" for i, holder in enumerate(state.cells) if holder not in (".", state.mover)]
        # Engines that rebuild a game from the list want the sides to alternate, the opponent last.
        stones: list[str] = []
        while own or theirs:
            stones[:0] = [*own[-1:], *theirs[-1:]]
            own, theirs = own[:-1], theirs[:-1]
        return ["BOARD", *stones, "DONE"]

    def _send(self, *lines: str) -> None:
        assert self._process is not None and self._process.stdin is not None
        time.sleep(max(0.0, self._answered_at + SETTLE_SECONDS - time.monotonic()))
        try:
            self._process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())
            self._process.stdin.flush()
        except OSError:
            raise EngineFailure("crashed") from None

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process.stdout as output:
            pending = b""
            while chunk := os.read(output.fileno(), 65536):
                *lines, pending = re.split(rb"[\r\n]", pending[:LONGEST_LINE] + chunk)
                for line in lines:
                    text = line[:LONGEST_LINE].decode(errors="replace").strip()
                    if text and not text.upper().startswith(("MESSAGE", "DEBUG")):
                        self._lines.put(text)
        self._lines.put(None)

    def _await(self, wanted: re.Pattern[str], seconds: float) -> re.Match[str]:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=left)
            except Empty:
                break
            if line is None:
                raise EngineFailure("crashed")
            if answer := wanted.fullmatch(line):
                self._answered_at = time.monotonic()
                return answer
            if line.upper().startswith(("ERROR", "UNKNOWN")):
                raise EngineFailure(f"answered {quoted(line, 80)}")
        raise EngineFailure(f"gave no answer in {seconds:g} s")

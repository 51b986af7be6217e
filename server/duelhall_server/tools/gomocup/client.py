"""Another program's Gomocup engine as a player."""

import re
import time
from collections.abc import Sequence

from duelhall_server.games.gomoku.rules import State, foul
from duelhall_server.kit.cells import index_name, with_cell
from duelhall_server.tools.gomocup.brain import RENJU
from duelhall_server.tools.programs.process import EXIT_SECONDS, Process
from duelhall_shared.programs import ProgramFailure
from duelhall_shared.text import quoted

START_SECONDS = 90.0  # an engine may have to compile or load weights
SETTLE_SECONDS = 0.03  # some engines drop a command that comes right after their answer
_MOVE = re.compile(r"(?:SUGGEST\s+)?(-?\d{1,6})\s*,\s*(-?\d{1,6})", re.IGNORECASE | re.ASCII)


class EnginePlayer:
    """One game's process. It starts at the first move, and `close` ends it."""

    def __init__(
        self, command: Sequence[str], seconds: float, patience: float, info: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._command = command
        self._seconds = seconds
        self._patience = patience
        self._info = info
        self._process: Process | None = None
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
            raise ProgramFailure(f"played the illegal move {x},{y}")
        if made := foul(state, index):
            raise ProgramFailure(f"played the forbidden point {x},{y}, which makes {made}")
        if answer[0].upper().startswith("SUGGEST"):
            self._send(f"PLAY {x},{y}")
            self._await(_MOVE, self._patience)
        self._known = with_cell(state.cells, index, state.mover)
        return index_name(index, state.size)

    def close(self) -> None:
        if self._process:
            self._send("END")
            self._process.end(EXIT_SECONDS)

    def _start(self, state: State) -> None:
        self._process = Process(self._command)
        self._send(f"START {state.size}")
        self._await(re.compile(r"OK\b.*", re.IGNORECASE), max(START_SECONDS, self._patience))
        settings = [
            ("timeout_turn", round(self._seconds * 1000)),
            ("timeout_match", 0),
            ("game_type", 1),
            ("rule", RENJU if state.renju else int(state.exact)),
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
        assert self._process is not None
        time.sleep(max(0.0, self._answered_at + SETTLE_SECONDS - time.monotonic()))
        self._process.send("".join(f"{line}\r\n" for line in lines).encode())

    def _await(self, wanted: re.Pattern[str], seconds: float) -> re.Match[str]:
        """Passes over what else it says, such as a MESSAGE."""
        assert self._process is not None
        deadline = time.monotonic() + seconds
        try:
            while (line := self._process.read_line(deadline - time.monotonic())) is not None:
                if answer := wanted.fullmatch(line):
                    self._answered_at = time.monotonic()
                    return answer
                if line.upper().startswith(("ERROR", "UNKNOWN")):
                    raise self._process.failure(f"answered {quoted(line, 80)}")
        except TimeoutError:
            raise self._process.failure(f"gave no answer in {seconds:g} s") from None
        raise self._process.failure("crashed")

"""Our gomoku bot as a Gomocup engine: a line in, perhaps a line out."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from itertools import takewhile
from random import Random

from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.cells import cell_index, with_cell
from duelhall_server.kit.levels import Level
from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

SMALLEST, LARGEST = 5, 20
MEMORY_NEEDED = 200 * 1024 * 1024
RESERVE_SECONDS = 0.02  # for the pipe and the manager's own clock
MOVES_TO_PLAN_FOR = 20
OWN, OPPONENTS = "X", "O"  # the rules are the same for both colours, so the engine is always X
_NUMBERS = re.compile(r"-?\d{1,18}(?:\s*,\s*-?\d{1,18})*", re.ASCII)


class Session:
    def __init__(self, level: Level, lines: Iterator[str], say: Callable[[str], None]) -> None:
        self._level = level
        self._lines = lines
        self._say = say
        self._random = Random()
        self._size = 0
        self._cells = ""
        self._last: int | None = None
        self._info = {"timeout_turn": 1000, "timeout_match": 0, "max_memory": 0, "rule": 0}
        self._time_left: float | None = None  # seconds, as the manager last said, less what was used since
        self._used = 0.0
        self._commands: dict[str, Callable[[str], str | None]] = {
            "START": self._start,
            "RECTSTART": self._start,
            "RESTART": self._restart,
            "BEGIN": self._begin,
            "TURN": self._turn,
            "BOARD": self._board,
            "TAKEBACK": self._take_back,
            "INFO": self._note,
            "ABOUT": self._about,
        }

    def answer(self, word: str, argument: str) -> str | None:
        command = self._commands.get(word.upper())
        if command is None:
            return f"UNKNOWN there is no command {quoted(word)}"
        try:
            return command(argument)
        except DuelError as error:
            return f"ERROR {error}"

    def _start(self, argument: str) -> str:
        size, *height = _numbers(argument, "a size, like 15")
        if height not in ([], [size]) or not SMALLEST <= size <= LARGEST:
            raise DuelError(f"the board must be square, of size {SMALLEST} to {LARGEST}")
        if not self._size and self._level not in load_game("gomoku").light_levels:
            self._say("MESSAGE Loading the engine. The very first start compiles it, which takes a while.")
            load_brain("gomoku").warm()
        self._size = size
        return self._restart("")

    def _restart(self, _: str) -> str:
        self._require_board()
        self._cells, self._last = "." * self._size**2, None
        self._time_left, self._used = None, 0.0
        return "OK"

    def _begin(self, _: str) -> str:
        self._require_board()
        return self._move(self._cells, self._last)

    def _turn(self, argument: str) -> str:
        index = self._index(argument)
        if self._cells[index] != ".":
            raise DuelError(f"{argument} is taken")
        return self._move(with_cell(self._cells, index, OPPONENTS), index)

    def _board(self, _: str) -> str | None:
        entries = []  # all of them first, so that after an error none is taken for a command
        while (line := next(self._lines, None)) is not None and line.upper() != "DONE":
            entries.append(line)
        if line is None:
            return None
        self._require_board()
        cells, last = "." * self._size**2, None
        for entry in entries:
            point, _comma, field = entry.rpartition(",")
            if field.strip() not in ("1", "2") or "," not in point:
                raise DuelError(f"{quoted(entry)} is not x,y,1 or x,y,2")
            last = self._index(point)
            if cells[last] != ".":
                raise DuelError(f"{point} is given twice")
            cells = with_cell(cells, last, OWN if field.strip() == "1" else OPPONENTS)
        return self._move(cells, last if last is not None and cells[last] == OPPONENTS else None)

    def _take_back(self, argument: str) -> str:
        index = self._index(argument)
        if self._cells[index] == ".":
            raise DuelError(f"there is no stone on {argument}")
        self._cells, self._last = with_cell(self._cells, index, "."), None
        return "OK"

    def _note(self, argument: str) -> None:
        """INFO is never answered: what cannot be met is reported when a move is asked for."""
        key, _, value = argument.lower().partition(" ")
        if re.fullmatch(r"-?\d{1,18}", value, re.ASCII):
            if key == "time_left":
                self._time_left = int(value) / 1000
            elif key in self._info:
                self._info[key] = int(value)

    def _about(self, _: str) -> str:
        return f'name="Duel", version="{version("duelhall")}", level="{self._level}"'

    def _move(self, cells: str, last: int | None) -> str:
        started = time.monotonic()
        if self._info["rule"] not in (0, 1):
            raise DuelError(
                f"rule {self._info['rule']} is not supported, only 0 (five or more) and 1 (exact)"
            )
        if 0 < self._info["max_memory"] < MEMORY_NEEDED:
            raise DuelError(f"max_memory is too small: this engine needs {MEMORY_NEEDED} bytes")
        if "." not in cells:
            raise DuelError("the board is full")
        state = State(cells, self._size, 5, self._info["rule"] == 1, last=last)
        action = load_brain("gomoku").choose(state, "X", self._level, self._random, Budget(self._seconds()))
        index = self._last = cell_index(action, self._size)
        self._cells = with_cell(cells, index, OWN)
        spent = time.monotonic() - started
        self._used += spent
        if self._time_left is not None:
            self._time_left -= spent
        return f"{index % self._size},{index // self._size}"

    def _seconds(self) -> float:
        seconds, left = self._info["timeout_turn"] / 1000, self._time_left
        if left is None and self._info["timeout_match"] > 0:
            left = self._info["timeout_match"] / 1000 - self._used
        if left is not None:
            seconds = min(seconds, left / MOVES_TO_PLAN_FOR)
        return max(0.0, seconds - RESERVE_SECONDS)

    def _index(self, point: str) -> int:
        self._require_board()
        numbers = _numbers(point, "a point x,y")
        if len(numbers) != 2 or not all(0 <= number < self._size for number in numbers):
            raise DuelError(f"{quoted(point)} is not a point x,y from 0 to {self._size - 1}")
        return numbers[1] * self._size + numbers[0]

    def _require_board(self) -> None:
        if not self._size:
            raise DuelError("START must come first")


def serve(level: Level, lines: Iterable[str], say: Callable[[str], None]) -> None:
    """Answers commands until END, or until there are no more."""
    filled = (" ".join(line.split()) for line in lines if line.strip())
    commands = takewhile(lambda line: line.upper() != "END", filled)
    session = Session(level, commands, say)
    for line in commands:
        word, _, argument = line.partition(" ")
        if answer := session.answer(word, argument):
            say(answer.encode("ascii", "replace").decode())


def _numbers(text: str, wanted: str) -> list[int]:
    if not _NUMBERS.fullmatch(text.strip()):
        raise DuelError(f"{quoted(text)} is not {wanted}")
    return [int(part) for part in text.split(",")]

"""Our gomoku bot as a Gomocup engine: a line in, perhaps a line out."""

import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from itertools import takewhile
from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.game import GAME
from duelhall_server.games.gomoku.rules import Stage, State, is_stuck
from duelhall_server.games.gomoku.swap2 import CHOICES, TAKE_X
from duelhall_server.games.registry import load_brain
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.cells import cell_index, with_cell
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.levels import Level
from duelhall_shared.errors import DuelError
from duelhall_shared.text import quoted

SMALLEST, LARGEST = 5, 20
MEMORY_NEEDED = 200 * 1024 * 1024
RESERVE_SECONDS, RESERVE_SHARE = 0.002, 0.02  # for the pipe and the manager's own clock
MOVES_TO_PLAN_FOR = 20
LOADING_SHARE = 0.8  # of a move's time, the most that is spent waiting for the engine to load
OWN, OPPONENTS = "X", "O"  # as the board is kept, whichever colour the engine has
EXACT, RENJU = 1, 4  # bits of INFO rule
SWAP2_DECISIONS = 3  # the most that one answer takes: three stones, or a choice and two
_OTHER_COLOUR = str.maketrans("XO", "OX")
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
        self._timed = False  # the manager has named a time limit
        self._commands: dict[str, Callable[[str], str | None]] = {
            "START": self._start,
            "RECTSTART": self._start,
            "RESTART": self._restart,
            "BEGIN": self._begin,
            "TURN": self._turn,
            "BOARD": self._board,
            "SWAP2BOARD": self._swap2,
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
        except EOFError:  # in the middle of a board
            return None

    def _start(self, argument: str) -> str:
        size, *height = _numbers(argument, "a size, like 15")
        if height not in ([], [size]) or not SMALLEST <= size <= LARGEST:
            raise DuelError(f"the board must be square, of size {SMALLEST} to {LARGEST}")
        if self._level not in GAME.light_levels:
            engine_loading()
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
        index = self._free_index(self._cells, argument, "is taken")
        return self._move(with_cell(self._cells, index, OPPONENTS), index)

    def _entries(self) -> list[str]:
        """The lines up to DONE: all of them first, so that after an error none is taken for a command."""
        entries: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                self._require_board()
                return entries
            entries.append(line)
        raise EOFError

    def _board(self, _: str) -> str:
        entries = self._entries()
        cells, last = "." * self._size**2, None
        for entry in entries:
            point, _comma, field = entry.rpartition(",")
            if field.strip() not in ("1", "2") or "," not in point:
                raise DuelError(f"{quoted(entry)} is not x,y,1 or x,y,2")
            last = self._free_index(cells, point, "is given twice")
            cells = with_cell(cells, last, OWN if field.strip() == "1" else OPPONENTS)
        return self._move(cells, last if last is not None and cells[last] == OPPONENTS else None)

    def _swap2(self, _: str) -> str:
        """Places the first three stones, or after three or five takes X ("SWAP"), moves as O, or adds two."""
        entries = self._entries()
        if len(entries) not in (0, 3, 5):
            raise DuelError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(entries)}")
        cells = "." * self._size**2
        for number, point in enumerate(entries):
            cells = with_cell(cells, self._free_index(cells, point, "is given twice"), "XO"[number % 2])
        stage: Stage = "choice" if len(entries) == 5 else "offer" if entries else "three"
        state = replace(self._state(cells), stage=stage)
        placed = []
        with self._thinking() as choose:
            while True:
                action = choose(state, SWAP2_DECISIONS)
                before, state = state, GAME.apply(state, state.mover, action, KeyedChance(b"")).state
                if before.stage not in CHOICES:
                    placed.append(self._point(cell_index(action, self._size)))
                if action == TAKE_X or before.stage == "play" or state.stage in CHOICES:
                    break
        # Unless it has just moved as O, the next stone that it is sent is an O.
        self._cells = state.cells.translate(_OTHER_COLOUR) if before.stage == "play" else state.cells
        self._last = None
        return " ".join(placed) or "SWAP"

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
            self._timed |= key in ("time_left", "timeout_turn", "timeout_match")
            if key == "time_left":
                self._time_left = int(value) / 1000
            elif key in self._info:
                self._info[key] = int(value)

    def _about(self, _: str) -> str:
        return f'name="Duel", version="{version("duelhall")}", level="{self._level}"'

    def _move(self, cells: str, last: int | None) -> str:
        state = replace(self._state(cells), last=last)
        if state.renju and cells.count(OWN) < cells.count(OPPONENTS):  # they began, so they are Black
            state = replace(state, cells=cells.translate(_OTHER_COLOUR), mover="O")
        if is_stuck(state):
            raise DuelError("only forbidden points are left" if "." in cells else "the board is full")
        with self._thinking() as choose:
            action = choose(state, 1)
        index = self._last = cell_index(action, self._size)
        self._cells = with_cell(cells, index, OWN)
        return self._point(index)

    def _state(self, cells: str) -> State:
        rule = self._info["rule"]
        return State(cells, self._size, 5, rule == EXACT, renju=bool(rule & RENJU))

    @contextmanager
    def _thinking(self) -> Iterator[Callable[[State, int], str]]:
        """One turn on the clock. Gives a function of a position and of how many decisions share the turn."""
        started = time.monotonic()
        if (rule := self._info["rule"]) not in (0, EXACT, RENJU, RENJU | EXACT):
            raise DuelError(f"rule {rule} is not supported, only 0 (five or more), 1 (exact) and 4 (Renju)")
        if 0 < self._info["max_memory"] < MEMORY_NEEDED:
            raise DuelError(f"max_memory is too small: this engine needs {MEMORY_NEEDED} bytes")
        level, seconds = self._ready_level()
        brain = load_brain("gomoku")
        yield lambda state, parts: brain.choose(
            state, state.mover, level, self._random, Budget(seconds / parts)
        )
        spent = time.monotonic() - started
        self._used += spent
        if self._time_left is not None:
            self._time_left -= spent

    def _ready_level(self) -> tuple[Level, float]:
        """Who plays this turn, and for how long. A weaker move is better than a loss on time."""
        started, seconds = time.monotonic(), self._seconds()
        if self._level in GAME.light_levels:
            return self._level, seconds
        loading = engine_loading()
        if not wait([loading], seconds * LOADING_SHARE if self._timed else None).done:
            self._say("MESSAGE The engine is still loading, so Amateur plays this move. Run: duel warm")
            return "amateur", 0.0
        loading.result()
        return self._level, max(0.0, seconds - (time.monotonic() - started) * self._timed)

    def _point(self, index: int) -> str:
        return f"{index % self._size},{index // self._size}"

    def _seconds(self) -> float:
        seconds, left = self._info["timeout_turn"] / 1000, self._time_left
        if left is None and self._info["timeout_match"] > 0:
            left = self._info["timeout_match"] / 1000 - self._used
        if left is not None:
            seconds = min(seconds, left / MOVES_TO_PLAN_FOR)
        return max(0.0, seconds * (1 - RESERVE_SHARE) - RESERVE_SECONDS)

    def _index(self, point: str) -> int:
        self._require_board()
        numbers = _numbers(point, "a point x,y")
        if len(numbers) != 2 or not all(0 <= number < self._size for number in numbers):
            raise DuelError(f"{quoted(point)} is not a point x,y from 0 to {self._size - 1}")
        return numbers[1] * self._size + numbers[0]

    def _free_index(self, cells: str, point: str, otherwise: str) -> int:
        index = self._index(point)
        if cells[index] != ".":
            raise DuelError(f"{point} {otherwise}")
        return index

    def _require_board(self) -> None:
        if not self._size:
            raise DuelError("START must come first")


@cache
def engine_loading() -> Future[None]:
    """Loads from the first call on, while the manager is answered. On a daemon thread, so END never waits."""
    loaded: Future[None] = Future()
    brain = load_brain("gomoku")

    def load() -> None:
        try:
            brain.warm()
        except Exception as error:
            loaded.set_exception(error)
        else:
            loaded.set_result(None)

    threading.Thread(target=load, daemon=True).start()
    return loaded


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

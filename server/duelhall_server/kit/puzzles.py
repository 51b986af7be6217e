"""Puzzles, and the exact solver that a game offers as `SOLVER` in a package `puzzles` beside its own module.

The attacker is the side that must win. A turn is all that one side does before the other acts.
"""

import gzip
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from random import Random
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct

from duelhall_server.kit.actions import check_action
from duelhall_server.kit.chance import GivenChance
from duelhall_server.kit.game import Game, S
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.levels import Level
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.options import Options
from duelhall_shared.scene import Side

FILE_NAME = "puzzles.jsonl.gz"  # those that a game ships, in that package: gzipped JSON, one to a line
HARDEST = 5  # grades go from 1
Turn = tuple[str, ...]


class Puzzle(Struct, frozen=True, array_like=True):
    state: Any  # as JSON values, with the attacker to move
    turns: int  # the attacker's: no win is quicker
    grade: int
    line: tuple[Turn, ...]  # one solution, against the best defence. No verdict rests on it.

    @property
    def name(self) -> str:
        """Progress is stored under it, so it depends on the position alone."""
        return sha256(msgspec.json.encode(self.state)).hexdigest()[:12]


class Defence(Struct, frozen=True):
    turn: Turn
    holds: bool  # the attacker can no longer force the win in time


class Solver(ABC, Generic[S]):
    """The server's own process imports it, and calls only `goal` and `options`."""

    most_turns: ClassVar[int]
    shipped: ClassVar[dict[int, int]]  # how many puzzles of each grade the finder looks for
    needs_engine: ClassVar[bool] = False  # as `Brain.warm` gets it ready

    @abstractmethod
    def goal(self, state: S, attacker: Side, turns: int) -> tuple[str, ...]:
        """What a win is with `turns` left, and all that is needed to find it and is not on the table."""

    def options(self, state: S) -> Options:
        """Those of the game that the state has in force, where they are not the usual ones."""
        return {}

    def bots_game(self, random: Random) -> tuple[Options, Level, Level]:
        """The options and players of a game to look for puzzles in."""
        return {}, random.choice(("amateur", "pro")), random.choice(("amateur", "pro"))

    @abstractmethod
    def pose(self, state: S) -> S | None:
        """A position at the start of a turn, as a puzzle would set it. None where nothing could be proved."""

    @abstractmethod
    def attack(self, state: S, turns: int) -> Turn | None:
        """A turn of the side to move that is proved to win within `turns`, this one included."""

    @abstractmethod
    def defend(self, state: S, turns: int) -> Defence:
        """The best turn of the side to move, after which the attacker has `turns` more. Exact."""

    @abstractmethod
    def grade(self, state: S, line: tuple[Turn, ...]) -> int:
        """Up to HARDEST, or 0 for a win that is too plain to ship."""


def solver_of(game: Game[S]) -> Solver[S] | None:
    module = optional_module(game, "puzzles")
    return module.SOLVER if module else None


def quickest_win(solver: Solver[S], state: S, most_turns: int) -> tuple[int, Turn] | None:
    for turns in range(1, most_turns + 1):
        if turn := solver.attack(state, turns):
            return turns, turn
    return None


def play_turn(game: Game[S], state: S, turn: Turn) -> S:
    for action in turn:
        side = game.to_move(state)[0]
        check_action(game, state, side, action)
        state = game.apply(state, side, action, GivenChance()).state
    return state


def make_puzzle(game: Game[S], solver: Solver[S], state: S) -> Puzzle | None:
    """Where the side to move has a proved win."""
    posed = solver.pose(state)
    if posed is None or (found := quickest_win(solver, posed, solver.most_turns)) is None:
        return None
    turns, line, state = found[0], [found[1]], play_turn(game, posed, found[1])
    for left in reversed(range(turns)):
        if game.result(state) is None:
            line.append(solver.defend(state, left).turn)
            state = play_turn(game, state, line[-1])
        if game.result(state) is None:
            found = quickest_win(solver, state, left)
            assert found is not None, "the solver's attack and its defence disagree"
            line.append(found[1])
            state = play_turn(game, state, line[-1])
    return Puzzle(plain(posed), turns, solver.grade(posed, tuple(line)), tuple(line))


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    return gzip.compress(msgspec.json.Encoder().encode_lines(puzzles), mtime=0)


def unpack(data: bytes) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(gzip.decompress(data))


def has_puzzles(game: Game[Any]) -> bool:
    return optional_module(game, "puzzles") is not None


@cache
def shipped_puzzles(game: Game[Any]) -> dict[str, Puzzle]:
    """By name."""
    package = optional_module(game, "puzzles")
    if package is None or not (file := files(package) / FILE_NAME).is_file():
        return {}
    return {puzzle.name: puzzle for puzzle in unpack(file.read_bytes())}

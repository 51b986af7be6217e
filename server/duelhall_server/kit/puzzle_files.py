"""The puzzles that a game ships: gzipped JSON, one puzzle to a line, in its package `puzzles`."""

import gzip
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from duelhall_server.kit.game import Game
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.puzzles import Puzzle

FILE_NAME = "puzzles.jsonl.gz"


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

"""Files of openings: a CSV in Gomocup's coordinates, or one opening a line in ours."""

import codecs
import csv
import re
from collections.abc import Iterator
from typing import Any

from duelhall_server.kit import referee
from duelhall_server.kit.cells import cell_name
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.referee import Position
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

_POINT = re.compile(r"(\d{1,3}),(\d{1,3})", re.ASCII)


def read_openings(data: bytes, game: Game[Any], setup: Setup, name: str) -> tuple[tuple[str, ...], ...]:
    """Every opening of the file, checked against the rules."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    lines = data.decode("utf-16" if wide else "utf-8-sig", errors="replace").splitlines()
    openings = []
    for number, text, gomocup in _entries(lines):
        try:
            actions = _points(text) if gomocup else _actions(text)
            _check(game, setup, actions)
        except Refusal as refusal:
            raise Refusal(Code.BAD_FILE, f"{name}, line {number}: {refusal.reason}") from None
        openings.append(actions)
    if not openings:
        raise Refusal(Code.BAD_FILE, f"{name} holds no openings")
    return tuple(openings)


def _entries(lines: list[str]) -> Iterator[tuple[int, str, bool]]:
    """Line number, the opening's text, and whether it is in Gomocup's coordinates."""
    filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip() and line.strip()[0] != "#"]
    for delimiter in ",;\t":
        header = [fold(field).strip('"') for field in filled[0][1].split(delimiter)] if filled else []
        if "moves" in header:
            column = header.index("moves")
            for number, line in filled[1:]:
                try:
                    fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                except csv.Error:
                    fields = []
                if len(fields) > len(header) == column + 1:  # the last column's commas were not quoted
                    fields[column] = delimiter.join(fields[column:])
                yield number, fields[column] if column < len(fields) else "", True
            return
    for number, line in filled:
        yield number, line, False


def _actions(text: str) -> tuple[str, ...]:
    if "|" in text:
        return tuple(part.strip() for part in text.split("|") if part.strip())
    return tuple(
        word.strip(",;") for word in re.sub(r"(?<=\d)\s*([,;])\s*(?=\d+(?![\d,;]))", r"\1", text).split()
    )


def _points(text: str) -> tuple[str, ...]:
    cells = []
    for word in _actions(text) or ("",):
        point = _POINT.fullmatch(word)
        if point is None:
            raise Refusal(Code.BAD_FILE, f"{quoted(word)} is not a point x,y counted from 0")
        cells.append(cell_name(int(point[2]) + 1, int(point[1]) + 1))
    return tuple(cells)


def _check(game: Game[Any], setup: Setup, actions: tuple[str, ...]) -> None:
    chance = KeyedChance(b"")
    position = Position(game.start(setup, chance).state)
    for entry in actions:
        side, action = referee.read_entry(game, position, entry)
        position, _ = referee.play(game, position, side, action, chance)
    if position.result:
        raise Refusal(Code.BAD_FILE, "the opening ends the game")

"""Piskvork's .psq, after `savePsq` in plastovicka/Piskvork.

A header, then "x,y,milliseconds" from 1 for each stone, then perhaps the two players and an error code.
Gomocup's archives add a last line with the winner and the rule.
"""

import re

from duelhall_server.games.gomoku.formats.transcript import (
    Cell,
    Transcript,
    bad_file,
    check_size,
    read_rule,
    to_record,
    transcribe,
)
from duelhall_server.kit.record import Record
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.spreadsheet import bad_line, decode_text
from duelhall_shared.text import quoted

_HEADER = re.compile(r"piskvorky ?(\d{1,3}) ?x ?(\d{1,3})(?: ?, ?\d+:\d+ ?, ?([01]))?[ ,]*", re.I | re.ASCII)
_STONE = re.compile(r"(-?\d{1,3}) ?, ?(-?\d{1,3})(?: ?, ?-?\d+)?[ ,]*", re.ASCII)
_RULE = re.compile(r"-?\d ?, ?([a-z]{3}.*)", re.I | re.ASCII)
_ERROR_CODE = re.compile(r"-?\d+[ ,]*", re.ASCII)


def read_psq(data: bytes, _number: int) -> tuple[Record, int] | None:
    text = decode_text(data)
    return (to_record(_transcript(text)), 1) if text.lstrip()[:9].lower() == "piskvorky" else None


def _transcript(text: str) -> Transcript:
    filled = ((number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1))
    (number, first), *lines = ((number, line) for number, line in filled if line.strip(" ,"))
    header = _HEADER.fullmatch(first)
    if header is None:
        raise bad_line(number, f'{quoted(first)} is not a header like "Piskvorky 20x20, 11:11, 0"')
    stones: list[Cell | None] = []
    names: list[str] = []
    exact = ending = None
    for number, line in lines:
        if stone := _STONE.fullmatch(line):
            if ending:
                raise ending
            stones.append((int(stone[2]), int(stone[1])))
            continue
        ending = ending or bad_line(number, f"{quoted(line)} is not a move like 10,11,0")
        if rule := _RULE.fullmatch(line):
            exact = read_rule(rule[1])
        elif _ERROR_CODE.fullmatch(line):
            continue
        elif re.match(r"\d+ ?[,;]", line):
            raise bad_line(number, f"{quoted(line)} is not a move like 10,11,0")
        else:
            names.append(line)
    x, o = names if len(names) == 2 else ("", "")
    second_began = header[3] == "1"
    size = check_size(int(header[1]), int(header[2]))
    return Transcript(size, stones, BySide(o, x) if second_began else BySide(x, o), exact)


def write_psq(record: Record) -> str:
    game = transcribe(record)
    lines = [f"Piskvorky {game.size}x{game.size}, 0:0, 0"]
    for stone in game.stones:
        if stone is None:
            raise bad_file("a .psq file cannot hold a pass: save this game as SGF")
        lines.append(f"{stone[1]},{stone[0]},0")
    if game.names.x or game.names.o:
        lines += [_name(game.names.x or "X"), _name(game.names.o or "O")]
    lines.append("-1")
    if game.exact:
        winner = game.result.winner if game.result else None
        lines.append(f"{(None, 'X', 'O').index(winner)},Standard")
    return "".join(f"{line}\r\n" for line in lines)


def _name(name: str) -> str:
    """A line that starts like a number would be read as a move."""
    return f"_{name}" if re.match(r"[\s,]*([-+\d]|$)", name) else name

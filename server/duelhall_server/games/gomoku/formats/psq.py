"""Piskvork's .psq, after `savePsq` in plastovicka/Piskvork.

A header, then "x,y,milliseconds" from 1 for each stone, then perhaps the two players and an error code.
Gomocup's archives add a last line with the winner and the rule.
"""

import re

from duelhall_server.games.gomoku.formats import transcript
from duelhall_server.games.gomoku.formats.transcript import Cell, Transcript
from duelhall_server.kit.record import Record
from duelhall_server.kit.referee import ruled
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.kit.text_files import bad_file, bad_line, decode_text
from duelhall_shared.text import quoted

_HEADER = re.compile(r"piskvorky ?(\d{1,3}) ?x ?(\d{1,3})(?: ?, ?\d+:\d+ ?, ?([01]))?[ ,]*", re.I | re.ASCII)
_STONE = re.compile(r"(-?\d{1,3}) ?, ?(-?\d{1,3})(?: ?, ?-?\d+)?[ ,]*", re.ASCII)
_RULE = re.compile(r"(-?\d) ?, ?([a-z]{3}.*)", re.I | re.ASCII)
_PERSON = re.compile(r"^homo-\d* ?", re.I)
_ERROR_CODE = re.compile(r"-?\d+[ ,]*", re.ASCII)


def read_psq(data: bytes, _number: int) -> tuple[Record, int] | None:
    text = decode_text(data)
    return (transcript.to_record(_read(text)), 1) if text.lstrip()[:9].lower() == "piskvorky" else None


def _read(text: str) -> Transcript:
    filled = ((number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1))
    (number, first), *lines = ((number, line) for number, line in filled if line.strip(" ,"))
    header = _HEADER.fullmatch(first)
    if header is None:
        raise bad_line(number, f'{quoted(first)} is not a header like "Piskvorky 20x20, 11:11, 0"')
    stones: list[Cell | None] = []
    names: list[str] = []
    rule = ending = None
    winner = ""  # "1" or "2": the first or the second of the players
    for number, line in lines:
        if stone := _STONE.fullmatch(line):
            if ending:
                raise ending
            stones.append((int(stone[2]), int(stone[1])))
            continue
        ending = ending or bad_line(number, f"{quoted(line)} is not a move like 10,11,0")
        if closing := _RULE.fullmatch(line):
            winner, rule = closing[1], transcript.read_rule(closing[2])
        elif _ERROR_CODE.fullmatch(line):
            continue
        elif re.match(r"\d+ ?[,;]", line):
            raise bad_line(number, f"{quoted(line)} is not a move like 10,11,0")
        else:
            names.append(_PERSON.sub("", line))
    sides = SIDES[::-1] if header[3] == "1" else SIDES  # of the two players
    named = dict(zip(sides, names if len(names) == 2 else ("", ""), strict=True))
    result = ruled(sides[int(winner) - 1], Ending.FORFEIT) if winner in ("1", "2") else None
    size = transcript.check_size(int(header[1]), int(header[2]))
    return Transcript(size, stones, BySide(named["X"], named["O"]), rule, result)


def write_psq(record: Record) -> str:
    game = transcript.transcribe(record)
    lines = [f"Piskvorky {game.size}x{game.size}, 0:0, 0"]
    for stone in game.stones:
        if stone is None:
            raise bad_file("a .psq file cannot hold a pass: save this game as SGF")
        lines.append(f"{stone[1]},{stone[0]},0")
    # Piskvork takes any name for a program to start, unless it begins with "homo-".
    lines += [f"homo-1 {game.names.x}".strip(), f"homo-2 {game.names.o}".strip(), "-1"]
    winner = game.result.winner if game.result else None
    if winner or game.rule != "Freestyle":
        lines.append(f"{(None, *SIDES).index(winner)},{game.rule}")
    return "".join(f"{line}\r\n" for line in lines)

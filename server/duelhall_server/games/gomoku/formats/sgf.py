"""SGF, version 4, in which gomoku is game 4. Black is X, and a point is its column and row as letters."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from sgfmill import sgf_grammar

from duelhall_server.games.gomoku.formats import transcript
from duelhall_server.games.gomoku.formats.transcript import Cell, Transcript
from duelhall_server.kit.cells import read_cell
from duelhall_server.kit.game import Result
from duelhall_server.kit.record import Record
from duelhall_server.kit.referee import ruled
from duelhall_server.kit.rulings import Ending
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.text_files import bad_file, decode_text
from duelhall_shared.errors import Refusal
from duelhall_shared.text import quoted

Node = dict[str, list[bytes]]

_COLOURS = {"B": "Black", "W": "White"}
_GOMOCUP_RULES = {"0": "freestyle", "1": "standard", "4": "renju", "8": "caro", "9": "caro"}
_ENDINGS = {"T": Ending.TIME, "F": Ending.FORFEIT}
_LETTERS = {Ending.RULES: "", Ending.RESIGNATION: "R", Ending.TIME: "T"}  # any other win is a forfeit
_OWN_SIZES = ("15", "20")  # Go is played on 9, 13 and 19
_CHARSET = re.compile(rb"CA\[((?:gb|big5|shift|euc|iso|windows|cp|koi)[\w-]{0,12})\]", re.IGNORECASE)


def _text(data: bytes) -> str:
    """In the encoding that it declares, if that is none of Unicode's."""
    if charset := _CHARSET.search(data):
        with suppress(LookupError):
            return data.decode(charset[1].decode(), "replace")
    return decode_text(data)


def read_sgf(data: bytes, number: int) -> tuple[Record, int] | None:
    """The main line of the game with that number."""
    if (found := parse_game(data, number)) is None:
        return None
    return main_record(list(sgf_grammar.main_sequence_iter(found[0]))), found[1]


def parse_game(data: bytes, number: int) -> tuple[Any, int] | None:
    """As sgfmill's coarse tree, with how many games the file holds."""
    text = _text(data)
    if not re.search(r"\(\s*;", text) or text.lstrip()[:9].lower() == "piskvorky":
        return None
    try:
        games = sgf_grammar.parse_sgf_collection(text.encode(errors="replace"))
    except ValueError:
        raise bad_file("this SGF is cut short, or has a bracket too many or too few") from None
    return games[min(number, len(games)) - 1], len(games)


def main_record(nodes: list[Node]) -> Record:
    def field(name: str) -> str:
        value = next((node[name][0] for node in nodes if name in node), b"")
        return str(sgf_grammar.simpletext_value(value).decode(errors="replace").strip())

    return _record(nodes, field) if field("GM") == "4" else _record_if_gomoku(nodes, field)


def _record_if_gomoku(nodes: list[Node], field: Callable[[str], str]) -> Record:
    """Gomoku's apps save with Go's GM[1], another number or none, so the game itself must tell."""
    has_komi = re.search("[1-9]", field("KM"))  # some apps write Go's by habit
    if not (re.search(r"\+\d+[.,]5", field("RE")) or re.search("[2-9]", field("HA"))):  # points, a handicap
        if field("SZ") in _OWN_SIZES or not (field("GM") or has_komi):
            return _record(nodes, field)
        with suppress(Refusal):
            record = _record(nodes, field)
            if record.result and record.result.reason.endswith("in a row"):
                return record
    kind = "Go" if field("GM") in ("", "1") else "another kind"
    raise bad_file(f"it looks like a game of {kind}. If it is gomoku, give it GM[4]")


def _record(nodes: list[Node], field: Callable[[str], str]) -> Record:
    sides = re.fullmatch(r"(\d{1,3})(?::(\d{1,3}))?", field("SZ") or "15", re.ASCII)
    if sides is None:
        raise bad_file(f"its size {quoted(field('SZ'))} is not a number")
    size = transcript.check_size(int(sides[1]), int(sides[2] or sides[1]))
    rule = transcript.read_rule(_GOMOCUP_RULES.get(field("RU"), field("RU")))
    names = BySide(field("PB"), field("PW"))
    game = Transcript(size, _stones(nodes, size), names, rule, _read_result(field("RE")))
    return transcript.to_record(game)


def _stones(nodes: list[Node], size: int) -> list[Cell | None]:
    stones: list[Cell | None] = []
    for node in nodes:
        stones += node_stones(node, size, len(stones), "BW"[len(stones) % 2])
    return stones


def node_stones(node: Node, size: int, before: int, mover: str) -> list[Cell | None]:
    """After so many moves, with that colour to play. Stones that are set up count as moves, in turn."""
    if "AE" in node:
        raise bad_file("it takes stones off the board (AE), which no move of gomoku does")
    order, moves = "WB" if mover == "W" else "BW", list[tuple[str, bytes]]()
    for both in zip_longest(*(node.get(f"A{colour}", ()) for colour in order)):
        moves += [(colour, point) for colour, point in zip(order, both, strict=True) if point]
    moves += [(name, point) for name in node if name in _COLOURS for point in node[name]]
    for index, (colour, _) in enumerate(moves):
        if colour != order[index % 2]:
            whose = f"move {before + index + 1} is {_COLOURS[colour]}'s"
            raise bad_file(f"{whose}, out of turn: Black starts, and turns alternate")
    numbered = enumerate(moves, before + 1)
    return [read_point(point.decode(errors="replace"), size, number) for number, (_, point) in numbered]


def read_point(point: str, size: int, number: int) -> Cell | None:
    point = point.strip().lower()
    if not point or (point == "tt" and size < 20):
        return None
    if re.fullmatch("[a-z]{2}", point):
        return ord(point[1]) - ord("a") + 1, ord(point[0]) - ord("a") + 1
    if point[0].isalpha() and (cell := read_cell(point)):
        return size + 1 - cell[0], cell[1]  # a label, like h8
    raise bad_file(f"move {number} is {quoted(point)}, not a point like hh")


def _read_result(text: str) -> Result | None:
    text = text.upper()
    if text in ("0", "DRAW", "JIGO"):
        return ruled(None, Ending.AGREEMENT)
    if text[:2] not in ("B+", "W+"):
        return None
    return ruled("X" if text[0] == "B" else "O", _ENDINGS.get(text[2:3], Ending.RESIGNATION))


def write_sgf(record: Record) -> str:
    game = transcript.transcribe(record)
    moves = "".join(f"\n;{'BW'[index % 2]}[{write_point(stone)}]" for index, stone in enumerate(game.stones))
    return f"(;{root_properties(game)}{moves})\n"


def root_properties(game: Transcript) -> str:
    fields = {
        "FF": "4",
        "GM": "4",
        "CA": "UTF-8",
        "SZ": str(game.size),
        "RU": game.rule or "",
        "PB": game.names.x,
        "PW": game.names.o,
        "RE": _result_text(game.result) if game.result else "",
    }
    return "".join(text_property(name, value) for name, value in fields.items())


def text_property(name: str, value: str) -> str:
    return value and f"{name}[{sgf_grammar.escape_text(value.encode()).decode()}]"


def write_point(stone: Cell | None) -> str:
    return "".join(chr(ord("a") + number - 1) for number in reversed(stone or ()))


def _result_text(result: Result) -> str:
    if result.winner is None:
        return "Void" if result.ending is Ending.ABORTED else "0"
    return f"{'B' if result.winner == 'X' else 'W'}+{_LETTERS.get(result.ending, 'F')}"

"""Files of openings: one a line, or a spreadsheet with a column of them."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from duelhall_server.kit import referee
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.referee import Position
from duelhall_server.kit.spreadsheet import heading, read_rows, split_lines
from duelhall_server.kit.text_files import bad_file, bad_line, decode_text
from duelhall_server.tools.arena.notation import (
    MEANINGS,
    Notation,
    Pair,
    Written,
    likeliest,
    read_actions,
    read_stones,
)
from duelhall_shared.errors import Code, Refusal

FLAG = "--openings-format"
_HEADINGS = ("moves", "move list", "stones", "opening", "position", "openings")  # the likeliest first
_HASH = re.compile(r"#(?![A-Z/0]{3,6}[!?]|N/A)")  # a spreadsheet's error, such as #NAME?, is no comment
_COMMENT = re.compile(rf'[\s"]*+{_HASH.pattern}(?!"?[,;\t])')  # and "#" alone may head a column
_NUMBERED = re.compile(r'(?:\d++[,;\t])++"-?\d++, ?-?\d')  # 2025,1,"7,7 8,6": the first numbers are no cell


def read_openings(
    data: bytes, game: Game[Any], setup: Setup, name: str, notation: Notation | None = None
) -> tuple[tuple[str, ...], ...]:
    """Every opening of the file, checked against the rules."""
    try:
        openings = tuple(_read(data, game, setup, notation))
    except Refusal as refusal:
        raise bad_file(f"{name}, {refusal.reason}") from None
    if not openings:
        raise bad_file(f"{name} holds no openings")
    return openings


def _read(data: bytes, game: Game[Any], setup: Setup, given: Notation | None) -> Iterator[tuple[str, ...]]:
    start = Position(game.start(setup, KeyedChance(b"")).state)
    size = setup.options.get("size", 0)  # only gomoku has one, and so a centre to count from
    if given is Notation.OFFSETS and not size:
        raise Refusal(Code.BAD_OPTION, f"{FLAG} offsets is for gomoku, not {game.name}")
    column, texts = _texts(split_lines(decode_text(data)))
    usual = [Notation.POINTS] if column == "moves" else [Notation.CELLS, *[Notation.POINTS] * bool(column)]
    split = read_stones if size or (given or usual[0]) is Notation.POINTS else read_actions
    entries = [(line, written) for line, text in texts if (written := split(text)).moves or column]
    if not column:
        entries = list(dropwhile(lambda entry: _is_title(game, start, entry[1]), entries))
    notation = given or (_settle(entries, usual, size) if size else usual[0])
    for line, written in entries:
        for pair in written.pairs() if size else ():
            if not pair.fits(notation, size):
                cause = f"{pair.first},{pair.second} is off the {size}×{size} board as {MEANINGS[notation]}"
                raise bad_line(line, f"{cause}. Check --set size and {FLAG}")
        actions = written.actions(notation, size)
        try:
            _check(game, setup, actions)
        except Refusal as refusal:
            raise bad_line(line, refusal.reason) from None
        yield actions


def _texts(lines: list[str]) -> tuple[str, list[tuple[int, str]]]:
    """The heading of the openings' column, if there is one, and each opening's line number and text."""
    lines = ["\n" if _COMMENT.match(line) else line for line in lines]
    if _has_header(lines):
        rows = read_rows(lines, _likeness)
        header = next(rows)[1]
        name, column = _column(header)
        last = column + 1 == len(header)  # then its commas may not have been quoted
        return name, [
            (line, ",".join(cells[column : None if last else column + 1]))
            for line, cells in rows
            if cells != header
        ]
    texts = [(line, _HASH.split(text, 1)[0]) for line, text in enumerate(lines, 1) if text.strip()]
    for line, text in texts:
        if _NUMBERED.match(text):
            raise bad_line(line, 'the row has several columns. Add a header that calls the right one "moves"')
    return "", texts


def _has_header(lines: list[str]) -> bool:
    try:
        return _likeness(next(read_rows(lines, _likeness), (0, []))[1]) > 0
    except Refusal:  # no table at all
        return False


def _column(cells: list[str]) -> tuple[str, int]:
    headings = [heading(cell) for cell in cells]
    return next(((name, headings.index(name)) for name in _HEADINGS if name in headings), ("", 0))


def _likeness(cells: list[str]) -> int:
    """A word such as "Openings" alone on its line is a title."""
    name = _column(cells)[0]
    several = sum(bool(cell.strip()) for cell in cells) > 1
    return bool(name) * (2 * (name == "moves") + several)


def _is_title(game: Game[Any], start: Position, written: Written) -> bool:
    def is_move(move: Pair | str) -> bool:
        try:
            return isinstance(move, Pair) or bool(referee.read_entry(game, start, move))
        except Refusal:
            return False

    moves = [is_move(move) for move in written.moves]
    has_words = any(isinstance(move, str) and any(map(str.isalpha, move)) for move in written.moves)
    broken = str(written.moves[0]).startswith("#")
    return has_words and not broken and not moves[0] and 2 * sum(moves) < len(moves)


def _settle(entries: list[tuple[int, Written]], usual: list[Notation], size: int) -> Notation:
    notations = likeliest([written for _, written in entries], usual, size)
    if len(notations) > 1:
        line, pair = next((line, written.pairs()[0]) for line, written in entries if written.pairs())
        ways = " or ".join(f"{FLAG} {notation} ({MEANINGS[notation]})" for notation in notations)
        raise bad_line(line, f"{pair.first},{pair.second} is ambiguous. Add {ways}")
    return notations[0]


def _check(game: Game[Any], setup: Setup, actions: tuple[str, ...]) -> None:
    if not actions:
        raise bad_file("the row has no moves")
    chance = KeyedChance(b"")
    position = Position(game.start(setup, chance).state)
    for entry in actions:
        side, action = referee.read_entry(game, position, entry)
        position, _ = referee.play(game, position, side, action, chance)
    if position.result:
        raise bad_file("the opening ends the game")

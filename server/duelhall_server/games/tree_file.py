"""What somebody brings to be analysed: any file of a game, with its variations, or a line of moves."""

import re
from typing import Any

from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.file_formats import formats_of
from duelhall_server.kit.game import Game
from duelhall_server.kit.move_lines import read_moves
from duelhall_server.kit.options import Options
from duelhall_server.kit.text_files import bad_file, decode_text, is_json
from duelhall_server.kit.variations import MOST_MOVES, ROOT, Tree, too_many_moves
from duelhall_shared.errors import Refusal

_STARTS_A_FILE = re.compile(r"\(\s*;|^\s*(?:piskvorky|\[[a-z]{2})", re.IGNORECASE)
_HEAD = 4096


def read_tree(
    data: bytes, name: str, game: Game[Any] | None, options: Options, number: int = 1
) -> tuple[Tree, int]:
    """With how many games the file holds. A bare line of moves is one of `game`, with these options."""
    text = _text_or_nothing(data)
    if not text.strip() or is_json(text) or _STARTS_A_FILE.search(text[:_HEAD]):
        return _from_file(data, name, number, is_json(text))
    try:
        if game is None:
            raise bad_file("it is no record, SGF or .psq. For a line of moves, name its game with --as")
        tree = Tree.at_start(game, options)
        read_moves(tree, ROOT, text, KeyedChance(b""))
        return tree, 1
    except Refusal as refusal:
        try:
            return _from_file(data, name, number)  # a plug-in may know it
        except Refusal:
            raise refusal from None


def _text_or_nothing(data: bytes) -> str:
    """A file may declare an encoding of its own."""
    try:
        return decode_text(data)
    except Refusal:
        return ""


def file_endings() -> list[str]:
    return list(
        dict.fromkeys(["json", *(kind for name in GAME_NAMES for kind in formats_of(load_game(name)))])
    )


def _from_file(data: bytes, name: str, number: int, is_record: bool = False) -> tuple[Tree, int]:
    try:
        record, count = read_record(data, number, name)
    except Refusal:
        # It may set a position up, which no record of moves can.
        if not is_record and (found := _with_variations(data, number, *map(load_game, GAME_NAMES))):
            return found
        raise
    game = find_game(record.game)
    if len(record.actions) > max(MOST_MOVES, game.most_actions):
        raise too_many_moves()
    return (None if is_record else _with_variations(data, number, game)) or (Tree(game, record), count)


def _with_variations(data: bytes, number: int, *games: Game[Any]) -> tuple[Tree, int] | None:
    readers = (one.read_tree for game in games for one in formats_of(game).values() if one.read_tree)
    return next(filter(None, (read(data, number) for read in readers)), None)

"""What somebody brings to be analysed: any file of a game, with its variations, or a line of moves."""

import re
from typing import Any

from msgspec.structs import replace

from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.file_formats import formats_of
from duelhall_server.kit.game import Game
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.labels import bare_scene
from duelhall_server.kit.move_lines import read_moves
from duelhall_server.kit.options import Options
from duelhall_server.kit.text_files import bad_file, decode_text, is_json
from duelhall_server.kit.variants import variant_of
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
        tree, count = _from_file(data, name, number, is_json(text))
        return tree if is_json(text) or tree.game is not game else _as_variant(tree, options), count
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


def _as_variant(tree: Tree, options: Options) -> Tree:
    """Few files name their rules. Those of the variant that is asked for hold, if the moves allow them."""
    game, start = tree.game, tree.start
    if variant_of(game, start.options).options or not (asked := variant_of(game, options).options):
        return tree
    other = tree.copy()
    other.start = replace(start, options={**start.options, **asked})
    try:
        if start.start is not None:  # a position that was set up holds its rules
            state, empty = tree.state(ROOT), Tree.at_start(game, other.start.options).state(ROOT)
            cells = "".join(bare_scene(game, state, None).board.rows)
            other.start = replace(
                other.start, start=plain(game.arrange(empty, cells, game.to_move(state)[0]))
            )
        return Tree.load(game, other.dump())
    except Refusal:
        return tree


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

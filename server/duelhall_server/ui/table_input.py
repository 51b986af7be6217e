"""What a seated player's input means: a message, a menu answer, a command or a move.

Nothing here changes anything. The table checks whatever it is then sent.
"""

from itertools import chain
from typing import Any

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit import actions
from duelhall_server.kit.cells import cell_name, read_cell
from duelhall_server.kit.game import Game
from duelhall_server.kit.labels import bare_scene, labels_in
from duelhall_server.kit.sparring import find_bot
from duelhall_server.table import powers
from duelhall_server.table.commands import AskToCheat, Chat, Play, Prank, RaiseCurtain, UsePower
from duelhall_server.table.decide import check_seq
from duelhall_server.table.rounds import check_playing, check_turn
from duelhall_server.table.sealing import INCORRUPTIBLE
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.feature import Features
from duelhall_server.ui.intents import Ask, Intent
from duelhall_server.ui.menu import Action, Entry
from duelhall_server.ui.place import Prompt
from duelhall_server.ui.table_menus import READY, REPLAY, RESET, end_menu, open_menu
from duelhall_shared.errors import Refusal, invalid_move
from duelhall_shared.text import fold, is_quit, quoted

WEAK_CELL, POWER_CELL = (99, 99), (49, 3)
PRANK = "rickrollhim"


def read_action(features: Features, table: Table, seat: int, action: str, seq: int) -> Intent:
    """One of a view's `legal`. An old one goes to the table too, which knows whether it is a repeat."""
    game = load_game(table.spec.game)
    if seq == table.seq and table.stage == "playing":
        if table.round.curtain and action == READY:
            return RaiseCurtain()
        try:
            return Play(actions.read_action(game, _state(table), table.side_of(seat), action), True)
        except Refusal:
            check_turn(table, game, seat)
            raise
    if seq == table.seq and table.stage == "over":
        return _read_end_action(features, table, seat, action)
    if seq > table.seq:
        check_seq(table, seq)
    try:
        return _read_rematch(action) or Play(game.parse(action), True)
    except Refusal:
        return Play(action, True)  # of the game before, perhaps. It is old, and so is never played.


def _read_rematch(action: str) -> Rematch | None:
    word, _, argument = fold(action).partition(" ")
    if not argument:
        return REPLAY if word == "replay" else RESET if word == "reset" else None
    if word == "game":
        return Rematch(game=find_game(argument).name)
    return Rematch(bot=find_bot(argument)) if word == "difficulty" else None


def _read_end_action(features: Features, table: Table, seat: int, action: str) -> Intent:
    menu, legal = open_menu(features, table, seat, None), end_menu(features, table, seat)[1]
    if entry := menu.entries.get(action) or menu.entries.get(fold(action)):
        return entry.intent
    if fold(action).partition(" ")[0] in legal and (rematch := _read_rematch(action)):
        return rematch
    raise invalid_move(f"The game is over, and {quoted(action)} is none of {', '.join(legal)}")


def read_message(text: str) -> Intent:
    return Prank() if fold(text) == PRANK else Chat(text)


def read_chat_box(features: Features, table: Table, seat: int, text: str) -> Intent:
    """From a box that only chats: nothing in it is a move or a menu's answer."""
    if text.startswith("/") or (read_cell(text) in (WEAK_CELL, POWER_CELL) and ";" in text):
        return features.commands.read(text) or read_line(features, table, seat, None, text, None)
    return read_message(text) if text else Ask(None)


def read_line(
    features: Features,
    table: Table,
    seat: int,
    prompt: Prompt | None,
    text: str,
    seq: int | None,
    words_are_chat: bool = False,
    offered: tuple[Action, ...] = (),
) -> Intent:
    asked = prompt.kind if prompt else None
    if not text:
        return RaiseCurtain() if table.round.curtain and prompt is None else Ask(None)
    if asked == "message":
        if not (is_quit(text) or text.startswith("/")):
            return read_message(text)
        asked = None
    if asked is None and (action := _spelled_action(table, seat, text)):
        check_seq(table, seq)
        return Play(action)
    if prompt and asked == "column" and text.isdigit():
        text = f"{prompt.row},{text}"
    menu = open_menu(features, table, seat, asked, offered)
    entry = menu.find(text)
    if fold(text) == PRANK or (words_are_chat and _is_only_words(table, seat, entry, text)):
        return read_message(text)
    if entry and isinstance(entry.intent, UsePower):
        return entry.intent
    if command := features.commands.read(text):
        return command
    if read_cell(text) == WEAK_CELL:
        return Ask("weak")
    if entry:
        if table.stage == "over" and asked != "weak" and entry.intent != Ask(None):
            check_seq(table, seq)
        return entry.intent
    if table.stage in ("waiting", "over"):
        check_seq(table, seq)
        raise menu.refuse(text)
    check_playing(table)
    return _read_move(table, seat, text, seq)


def _state(table: Table) -> Any:
    assert table.round.position is not None
    return table.round.position.state


def _spelled_action(table: Table, seat: int, text: str) -> str | None:
    """A legal action comes before any other meaning of its words: "pass", "quit", "yes" or a bare number."""
    game = load_game(table.spec.game)
    if table.stage != "playing" or table.round.curtain or text.startswith("/"):
        return None
    state, side = _state(table), table.side_of(seat)
    if side not in game.to_move(state):
        return None
    return actions.Spellings(game, state, side).find(text)


def _is_only_words(table: Table, seat: int, entry: Entry | None, text: str) -> bool:
    """A near miss is no message: it should get its error."""
    folded = fold(text)
    if text.startswith("/") or folded == "quit" or read_cell(text) == WEAK_CELL:
        return False
    if entry and folded in (entry.button.key, entry.button.id):
        return False
    position = table.round.position
    if position is None:
        return not actions.looks_like_cells(text)
    game, side = load_game(table.spec.game), table.side_of(seat)
    is_over = table.stage != "playing"
    seen = position.state if is_over else game.observe(position.state, side)
    labels = labels_in(bare_scene(game, seen, side, is_over))
    if is_over:
        return not actions.looks_like_cells(text, labels)  # a late move, or a key that the menu has lost
    is_to_move = side in game.to_move(position.state)
    if folded in game.choice_words:
        return not (is_to_move and game.is_legal(position.state, side, game.parse(text)))
    # Only the player's own actions: the opponent's would tell of their hand.
    known = [move.action for move in table.round.moves if move.seat == seat]
    known += [move.notation for move in table.round.moves if move.notation and move.seq < table.seq]
    if is_to_move:
        spellings = actions.Spellings(game, position.state, side)
        known += chain(spellings.legal, *spellings.by_action.values())
    return not actions.looks_like_action(game, filter(None, known), text, labels)


def _is_lone_row(game: Game[Any], state: Any, text: str) -> bool:
    """A bare number is a row, unless the game has its own use for one here."""
    if not (text.isascii() and text.isdigit() and len(text) <= 3):
        return False
    return any(read_cell(action) for side in game.to_move(state) for action in game.legal(state, side)[:9])


def _read_move(table: Table, seat: int, text: str, seq: int | None) -> Intent:
    game, state, cell = load_game(table.spec.game), _state(table), read_cell(text)
    if cell == POWER_CELL:
        if table.rung in INCORRUPTIBLE:
            return AskToCheat()
        powers.check_power(table, seat)
        return Ask("power")
    if _is_lone_row(game, state, text):
        return Ask("column", text)
    check_seq(table, seq)
    check_turn(table, game, seat)
    if cell is not None:  # a bare cell stands for "SOMETHING@cell", where just one such action is legal
        fitting = [a for a in game.legal(state, table.side_of(seat)) if a.endswith(f"@{cell_name(*cell)}")]
        text = fitting[0] if len(fitting) == 1 else text
    return Play(actions.read_action(game, state, table.side_of(seat), text))


def next_prompt(table: Table, prompt: Prompt | None, intent: Intent, id: int | None) -> Prompt | None:
    """The prompt that is open once a line's intent has been carried out."""
    if isinstance(intent, Ask):
        return intent.kind and Prompt(intent.kind, intent.row, table.round.number, table.stage, id or 0)
    return None if prompt is None or prompt.takes_one_line or isinstance(intent, Rematch) else prompt

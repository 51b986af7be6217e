"""What a typed line means at a table: a message, a menu answer, a command or a move."""

from duelhall_server.kit.cells import cell_name, read_cell
from duelhall_server.kit.rulings import POWERS, Ruling
from duelhall_server.table import endmenu, rounds, seating, talk, tricks
from duelhall_server.table.commands import read_command
from duelhall_server.table.dialogs import open_entries
from duelhall_server.table.draft import Draft
from duelhall_server.table.inputs import Typed
from duelhall_server.table.menus import find_entry, pick_entry
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.text import fold, is_quit

WEAK_CELL, POWER_CELL = (99, 99), (49, 3)


def take_line(draft: Draft, seat: int, typed: Typed) -> None:
    table = draft.table
    text, dialog = typed.text.strip(), table.seats[seat].dialog
    entries = open_entries(table, seat)
    if dialog in ("message", "column", "weak", "power"):
        row = table.seats[seat].row
        draft.change_seat(seat, dialog="", row="")
        if dialog == "message" and not is_quit(text):
            if text:
                talk.send_message(draft, seat, text, typed.may_chat)
            return
        if dialog == "column" and text.isdigit():
            text = f"{row},{text}"
    word = find_entry(entries, text)
    if dialog == "power" and word in [power.value for power in POWERS]:
        assert word is not None
        tricks.use_power(draft, seat, word)
    elif word == "back" or not text:
        draft.change_seat(seat, dialog="")
    elif command := read_command(word if word and word[0] == "/" else text, table, seated=True):
        _run_command(draft, seat, *command, typed)
    elif fold(text) == talk.PRANK:
        talk.send_message(draft, seat, text, typed.may_chat)
    elif read_cell(text) == WEAK_CELL:
        draft.change_seat(seat, dialog="weak")
    elif table.stage == "playing":
        _in_game(draft, seat, word, text, typed.seq)
    elif table.stage == "over":
        check_seq(table, typed.seq)
        word = word or pick_entry(entries, text)
        endmenu.choose(draft, seat, f"{dialog} {word}" if dialog else word)
    elif table.stage == "waiting":
        _while_waiting(draft, seat, word or pick_entry(entries, text))
    else:
        raise invalid_move("The game has not started yet")


def check_seq(table: Table, seq: int | None) -> None:
    if seq is not None and seq != table.seq:
        raise Refusal(Code.STALE, "The table has moved on since you saw it. Look again.")


def take_action(draft: Draft, seat: int, text: str) -> None:
    game = draft.game
    if draft.table.side_of(seat) not in game.to_move(draft.position.state):
        raise invalid_move(f"It is not your turn: {draft.name(1 - seat)} is to move")
    rounds.advance(draft, seat, game.parse(text))


def _in_game(draft: Draft, seat: int, word: str | None, text: str, seq: int | None) -> None:
    if word:
        check_seq(draft.table, seq)
        tricks.answer_offer(draft, seat, accepted=word == "yes")
    elif read_cell(text) == POWER_CELL:
        tricks.open_powers(draft, seat)
    elif _is_lone_row(draft, text):
        draft.change_seat(seat, dialog="column", row=text)
    else:
        check_seq(draft.table, seq)
        take_action(draft, seat, _completed(draft, seat, text))


def _completed(draft: Draft, seat: int, text: str) -> str:
    """A bare cell stands for "SOMETHING@cell", where just one such action is legal."""
    game, state, side, cell = draft.game, draft.position.state, draft.table.side_of(seat), read_cell(text)
    if cell is None or side not in game.to_move(state):
        return text
    fitting = [action for action in game.legal(state, side) if action.endswith(f"@{cell_name(*cell)}")]
    return fitting[0] if len(fitting) == 1 else text


def _is_lone_row(draft: Draft, text: str) -> bool:
    """A bare number is a row, unless the game has its own use for one here."""
    if not (text.isascii() and text.isdigit() and len(text) <= 3):
        return False
    game, state = draft.game, draft.position.state
    return any(read_cell(action) for side in game.to_move(state) for action in game.legal(state, side)[:9])


def _while_waiting(draft: Draft, seat: int, word: str) -> None:
    if word == "bot":
        seating.leave(draft, seat)
        draft.service = ("bot", draft.table.game)
    else:
        draft.change_seat(seat, dialog=word)


def _run_command(draft: Draft, seat: int, name: str, argument: str, typed: Typed) -> None:
    match name:
        case "msg" if argument:
            talk.send_message(draft, seat, argument, typed.may_chat)
        case "msg":
            draft.change_seat(seat, dialog="message")
        case "mute" | "unmute":
            talk.set_muting(draft, seat, name == "mute" and not draft.table.seats[seat].muting)
        case "draw":
            tricks.offer_draw(draft, seat)
        case "pass":
            check_seq(draft.table, typed.seq)
            tricks.skip_turn(draft, seat)
        case "resign":
            rounds.advance(draft, seat, Ruling.RESIGN)
        case "claim":
            tricks.claim_win(draft, seat)
        case "fairplay":
            tricks.switch_cheats_off(draft, seat)
        case _:
            if name in ("quit", "menu"):
                seating.leave(draft, seat)
            elif name == "block":
                draft.change_seat(seat, muting=True)
            draft.service = (name, argument)

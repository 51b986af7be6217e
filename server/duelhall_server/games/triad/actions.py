"""Actions: how they may be typed, and why one is refused."""

import re

from duelhall_server.games.triad.cards import HAND
from duelhall_server.games.triad.state import CELL_NAMES, EMPTY, Move, State, slot_label, slots
from duelhall_server.kit.cells import CELL, cell_index, parse_cell, read_cell
from duelhall_shared.errors import invalid_move
from duelhall_shared.text import fold, quoted

_ACTION = re.compile(rf"(?:card ?)?(\d{{1,3}})(?: ?[@:,;] ?| at | on | |(?=[a-z(\[]))({CELL})", re.ASCII)


def parse_action(text: str) -> str:
    if found := _ACTION.fullmatch(fold(text)):
        return f"{int(found[1])}@{parse_cell(found[2])}"
    problem = "needs a card as well as a cell" if read_cell(text) else "is not a move"
    raise invalid_move(f"{quoted(text)} {problem}. Type the card's number, then the cell, like 2 1,3")


def why_not_playable(state: State, number: int) -> str:
    """For a card of the side to move."""
    if number in state.board:
        return (
            f"Card {slot_label(number)} is already on the board, at {CELL_NAMES[state.board.index(number)]}"
        )
    if number in state.playable():
        return ""
    rule = "Order" if "order" in state.rules else "Chaos"
    return f"{rule} makes you play card {slot_label(state.playable()[0])} now"


def read_move(state: State, action: str) -> Move:
    """The move that an action names, if it is legal."""
    slot, cell_name = parse_action(action).split("@")
    if not 1 <= int(slot) <= HAND:
        raise invalid_move(f"There is no card {slot}: cards go from 1 to {HAND}")
    number, cell = slots(state.mover)[int(slot) - 1], cell_index(cell_name, 3)
    if why := why_not_playable(state, number):
        raise invalid_move(why)
    if state.board[cell] != EMPTY:
        raise invalid_move(f"{cell_name} is taken by {state.owners[cell]}")
    return number, cell

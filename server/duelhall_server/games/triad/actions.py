"""Actions: how they may be typed, and why one is refused."""

import re

from duelhall_server.games.triad.cards import HAND
from duelhall_server.games.triad.state import CELL_NAMES, Move, State, slot_label, slots
from duelhall_server.kit.cells import CELL, parse_cell, read_cell, why_taken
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
    slot, cell = action.split("@")
    return slots(state.mover)[int(slot) - 1], CELL_NAMES.index(cell)


def why_illegal(state: State, action: str) -> str:
    if action == "pass":
        return "There is no passing in Triple Triad"
    slot, cell = parse_action(action).split("@")
    if not 1 <= int(slot) <= HAND:
        return f"There is no card {slot}: cards go from 1 to {HAND}"
    return why_not_playable(state, slots(state.mover)[int(slot) - 1]) or why_taken(state.owners, 3, cell)

"""Reading what a person types: "2,3", "bomb 2,3", "hold 1", "pick 2", or a bare number."""

import re

from duelhall_server.kit.cells import CELL, cell_name, parse_cell, read_cell
from duelhall_shared.errors import invalid_move
from duelhall_shared.text import fold, quoted

_BOMB = re.compile(rf"(?:bombe?[ :]*|b )({CELL})", re.ASCII)
_CHOICE = re.compile(r"(hold|h|pick|play|p|straw)?[ :]*(\d{1,3})\.?", re.ASCII)
_STRAW = re.compile(r"(?:pick )?(?:the )?(pale|light|dark)(?: straw| one)?")


def parse_action(text: str) -> str:
    """A bare number stays bare: what it means depends on the window that is open."""
    folded = fold(text)
    if bomb := _BOMB.fullmatch(folded):
        return f"bomb {parse_cell(bomb[1])}"
    if choice := _CHOICE.fullmatch(folded):
        verb = "" if choice[1] is None else "hold " if choice[1].startswith("h") else "pick "
        return f"{verb}{int(choice[2])}"
    if straw := _STRAW.fullmatch(folded):
        return "dark" if straw[1] == "dark" else "pale"
    if cell := read_cell(folded):
        return cell_name(*cell)
    if folded.startswith("bomb"):
        raise invalid_move("A bomb needs an empty cell to fall on, like bomb 2,3")
    raise invalid_move(
        f"{quoted(text)} is not a move. Type a cell like 2,3 or c2, or bomb 2,3; "
        "for a straw or an object, its number"
    )

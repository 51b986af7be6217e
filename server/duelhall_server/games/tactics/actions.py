"""Actions: how people type them, and how `legal` spells them."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from duelhall_server.games.tactics.grid import NAMES, SIZE
from duelhall_server.games.tactics.numbers import POWERS, Power
from duelhall_server.kit.cells import CELL, cell_index, parse_cell, read_cell
from duelhall_shared.errors import invalid_move
from duelhall_shared.text import fold, quoted

END = "end"
Kind = Literal[Power, "place", "end"]
_POWERS: dict[str, Power] = {power: power for power in POWERS}
_POWER = re.compile(rf"/?({'|'.join(POWERS)})[ :]*(.*)")
_TWO_CELLS = re.compile(rf"({CELL})(?:\s*(?:to|->|[>→,;-])\s*|\s+|(?<=[)\]]))({CELL})", re.ASCII)


class Action(NamedTuple):
    kind: Kind
    cell: int = -1
    to: int = -1  # where a push ends

    def __str__(self) -> str:
        if self.kind == "place":
            return NAMES[self.cell]
        if self.kind == "push":
            return f"push {NAMES[self.cell]} {NAMES[self.to]}"
        return END if self.kind == END else f"{self.kind} {NAMES[self.cell]}"


action_name = cache(Action.__str__)


def spell(text: str) -> str:
    """What a person typed, as `legal` would list it. Its cells may be off the board."""
    typed = fold(text)
    if typed.removeprefix("/") in (END, "end turn"):
        return END
    named = _POWER.fullmatch(typed)
    if named is None:
        cell = typed.removeprefix("place ")
        if read_cell(cell) is None:
            raise invalid_move(
                f"{quoted(text)} is not an action. Type a cell like 5,5, a card like wall 5,5, or end"
            )
        return parse_cell(cell)
    power, rest = named.groups()
    if power == "push":
        if cells := _TWO_CELLS.fullmatch(rest):
            return f"push {parse_cell(cells[1])} {parse_cell(cells[2])}"
        raise invalid_move("Push takes the stone's cell and the one it goes to, like push 5,5 5,6")
    if read_cell(rest) is None:
        raise invalid_move(f"{power.title()} takes one cell, like {power} 5,5")
    return f"{power} {parse_cell(rest)}"


@lru_cache(maxsize=2048)
def read_action(text: str) -> Action:
    first, *cells = spell(text).split()
    if first == END:
        return Action("end")
    if not cells:
        return Action("place", cell_index(first, SIZE))
    return Action(_POWERS[first], *(cell_index(cell, SIZE) for cell in cells))

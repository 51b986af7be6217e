"""What players see of a game of gomoku."""

from functools import lru_cache

from duelhall_server.games.gomoku.coordinates import column_labels, middle, row_labels
from duelhall_server.games.gomoku.renju import forbidden_points
from duelhall_server.games.gomoku.rules import State
from duelhall_server.games.gomoku.swap2 import ADD_TWO, CHOICES, TAKE_O, TAKE_X
from duelhall_server.kit.cells import cell_names, split_rows
from duelhall_server.kit.game import Scene
from duelhall_server.kit.scenes import landing
from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Board, Item, Mark, Panel, Side

_DETAILS = {TAKE_X: "they move next", TAKE_O: "you move next", ADD_TWO: "they choose"}
_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


def in_a_row(count: int) -> str:
    return f"{_NUMBERS.get(count, count)} in a row"


def forbidden_marks(cells: str, size: int) -> tuple[Mark, ...]:
    return tuple(
        Mark(cell_names(size)[index], badge="!", words=f"forbidden to X: {foul}")
        for index, foul in forbidden_points(cells, size).items()
    )


def _goal(state: State) -> str:
    if state.renju:
        return "Five in a row wins. Points marked ! are forbidden to X"
    goal = in_a_row(state.k)
    return f"Exactly {goal} wins" if state.exact else f"{goal.capitalize()} wins"


@lru_cache(maxsize=1024)  # for each viewer, and again when the next move is put in words
def _board(state: State) -> Board:
    cells = cell_names(state.size)
    return Board(
        split_rows(state.cells, state.size),
        "stones",
        last=() if state.last is None else (cells[state.last],),
        line=tuple(cells[index] for index in state.line),
        marks=forbidden_marks(state.cells, state.size) if state.renju and not state.line else (),
        column_labels=column_labels(state.size),
        row_labels=row_labels(state.size),
    )


def scene(state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    board = _board(state)
    like, info = f"(like {middle(state.size)})", _goal(state)
    if over or state.stage == "play":
        tap = "Tap an empty cell"
        return Scene(board, f"Your move {like}", info=info, tap_prompt=tap, previews=landing(state.mover))
    if state.stage not in CHOICES:
        number, total = (state.stones + 1, 3) if state.stage == "three" else (state.stones - 2, 2)
        prompt = f"Place an {state.next_stone}, stone {number} of {total} {like}"
        tap = f"Tap a cell for an {state.next_stone} ({number} of {total}). Your opponent then picks a side"
        status = f"{names[state.mover]} places the opening"
        return Scene(board, prompt, status, info, tap_prompt=tap, previews=landing(state.next_stone))
    choices = CHOICES[state.stage]
    items = tuple(Item(choice, _DETAILS[choice], action=choice) for choice in choices)
    panels = (Panel("Choose a side", items=items),) if viewer == state.mover else ()
    prompt = f"Type {', '.join(choices[:-1])} or {choices[-1]}"
    tap = "Tap the side that you want" + ", or add two stones" * (ADD_TWO in choices) + ". O moves next"
    return Scene(board, prompt, f"{names[state.mover]} chooses a side", info, panels, tap_prompt=tap)

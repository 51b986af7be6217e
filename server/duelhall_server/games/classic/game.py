"""Three in a row on 3×3. A board is nine characters, along the rows."""

from functools import cache, lru_cache

from msgspec import Struct

from duelhall_server.kit.cells import cell_names, empty_cells, parse_cell, split_rows, why_taken, with_cell
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.game import Game, Result, Scene, Setup, Step
from duelhall_server.kit.options import Options
from duelhall_server.kit.scenes import landing
from duelhall_server.kit.sides import BySide, other
from duelhall_shared.scene import Board, Mark, Passage, Side

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
NAMES = cell_names(3)
_COVER = Board(("X.O", "OXO", "..X"), line=("1,1", "2,2", "3,3"))
_RULES = (
    Passage(
        "Goal",
        "Take turns to mark an empty cell. X moves first. Three of your marks in a row, a column or a "
        "diagonal win. A full board without a line is a draw.",
        board=Board(("X.O", "OX.", "..X"), line=("1,1", "2,2", "3,3")),
    ),
    Passage(
        "Forks",
        "Two marks in a line must be blocked. Threaten two lines at once, and only one can be.",
        board=Board(("XOX", ".X.", ".O."), marks=(Mark("3,1", ghost="X"), Mark("3,3", ghost="X"))),
    ),
    Passage("Typing", "2,3 is row 2, column 3. So are 2 3, (2;3) and c2.", typed=True),
)


class State(Struct, frozen=True, array_like=True, gc=False):
    cells: str = "." * 9
    mover: Side = "X"
    turn: int = 1
    last: int | None = None


class Classic(Game[State]):
    name = "classic"
    title = "TicTacToe 2.0"
    blurb = "Three in a row, and a few secrets."
    cover = _COVER
    most_actions = 9
    has_labels = False
    cheats_by_default = hack_by_default = True
    bots_answer_in_place = True
    ladder_styles = (
        "Clément plays beside your last move.",
        "Yacine plays anywhere at all.",
        "Kates and Douglas block, but walk into forks.",
        "The Hacker rarely slips, and may break in.",
        "The GOAT never loses: a draw clears this rung.",
    )
    unbeatable_levels = ("legend",)

    def explain(self, options: Options) -> tuple[Passage, ...]:
        return _RULES

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(State())

    def is_sound(self, state: State) -> bool:
        return len(state.cells) == 9 and set(state.cells) <= set("XO.") and state.last in (None, *range(9))

    def arrange(self, state: State, cells: str, mover: Side) -> State:
        return State(cells, mover, 10 - cells.count("."))

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return _legal(state.cells)

    def parse(self, text: str) -> str:
        return parse_cell(text)

    def why_not(self, seen: State, side: Side, action: str) -> str:
        return why_taken(seen.cells, 3, action)

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        index = NAMES.index(action)
        cells = with_cell(state.cells, index, side)
        return Step(State(cells, other(side), state.turn + (_result(cells) is None), index))

    def skip(self, state: State, side: Side, chance: Chance) -> Step[State]:
        return Step(State(state.cells, other(side), state.turn + 1, state.last))

    def result(self, state: State) -> Result | None:
        return _result(state.cells)

    def buttons(self, seen: State, side: Side, scene: Scene) -> tuple[str, ...]:
        return ()

    def scene(self, state: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        return _scene(state.cells, state.last, state.mover)


@cache
def winning_line(cells: str) -> tuple[int, ...]:
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return a, b, c
    return ()


@cache
def _legal(cells: str) -> tuple[str, ...]:
    return tuple(NAMES[index] for index in empty_cells(cells))


@cache
def _result(cells: str) -> Result | None:
    if line := winning_line(cells):
        return Result("X" if cells[line[0]] == "X" else "O", "three in a row")
    return None if "." in cells else Result(None, "a full board")


@lru_cache(maxsize=16_384)
def _scene(cells: str, last: int | None, mover: Side) -> Scene:
    board = Board(
        split_rows(cells, 3),
        last=() if last is None else (NAMES[last],),
        line=tuple(NAMES[index] for index in winning_line(cells)),
    )
    return Scene(
        board, prompt="Your move (row,column)", tap_prompt="Tap an empty cell", previews=landing(mover)
    )


GAME = Classic()

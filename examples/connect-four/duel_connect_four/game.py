"""Connect Four: seven columns of six, and a column for an action."""

from itertools import product

from duelhall_kit import (
    Board,
    BySide,
    Chance,
    Game,
    Preview,
    Result,
    Scene,
    Setup,
    Side,
    Step,
    Struct,
    cell_name,
    other,
)

ROWS, COLUMNS = 6, 7
ACTIONS = tuple(str(column + 1) for column in range(COLUMNS))
FOURS = [
    slice(start := row * COLUMNS + column, start + 3 * (step := down * COLUMNS + right) + 1, step)
    for row, column in product(range(ROWS), range(COLUMNS))
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    if row + 3 * down < ROWS and 0 <= column + 3 * right < COLUMNS
]
# Four cells in a row are worth something to a side for as long as the other has none of them.
WORTH = {
    four: (four.count("X") ** 2 - four.count("O") ** 2) * ("X" not in four or "O" not in four)
    for four in map("".join, product("XO.", repeat=4))
}


class State(Struct, frozen=True):
    cells: str = "." * ROWS * COLUMNS  # along the rows, from the top left
    mover: Side = "X"
    last: int | None = None
    line: tuple[int, ...] = ()  # the cells that won


def landing(cells: str, action: str) -> int:
    """The lowest empty cell of a column."""
    column = int(action) - 1
    return cells[column::COLUMNS].rindex(".") * COLUMNS + column


def line_through(cells: str, index: int) -> tuple[int, ...]:
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        line = [index]
        for way in (1, -1):
            row, column = divmod(index, COLUMNS)
            while 0 <= (row := row + way * down) < ROWS and 0 <= (column := column + way * right) < COLUMNS:
                if cells[row * COLUMNS + column] != cells[index]:
                    break
                line.append(row * COLUMNS + column)
        if len(line) >= 4:
            return tuple(sorted(line))
    return ()


def names_of(*indexes: int | None) -> tuple[str, ...]:
    return tuple(cell_name(at // COLUMNS + 1, at % COLUMNS + 1) for at in indexes if at is not None)


class ConnectFour(Game[State]):
    """Take turns to drop a stone into a column. Four of yours in a row, a column or a diagonal win.
    A full board without a line is a draw."""

    name = "connect-four"
    blurb = "Drop stones into columns, and line up four."

    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        return Step(State())

    def to_move(self, state: State) -> tuple[Side, ...]:
        return (state.mover,)

    def legal(self, state: State, side: Side) -> tuple[str, ...]:
        return tuple([action for action, top in zip(ACTIONS, state.cells, strict=False) if top == "."])

    def apply(self, state: State, side: Side, action: str, chance: Chance) -> Step[State]:
        index = landing(state.cells, action)
        cells = state.cells[:index] + side + state.cells[index + 1 :]
        return Step(State(cells, other(side), index, line_through(cells, index)))

    def result(self, state: State) -> Result | None:
        if state.line:
            return Result(other(state.mover), "four in a row")
        return None if "." in state.cells else Result(None, "a full board")

    def evaluate(self, state: State) -> float:
        return sum([WORTH[state.cells[four]] for four in FOURS])

    def scene(self, seen: State, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
        rows = tuple(seen.cells[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS))
        columns = self.legal(seen, seen.mover)
        return Scene(
            Board(rows, "stones", last=names_of(seen.last), line=names_of(*seen.line)),
            prompt="Your column (1 to 7)",
            tap_prompt="Tap a column",
            taps={f"*,{column}": column for column in columns},
            previews={one: Preview(names_of(landing(seen.cells, one)), seen.mover) for one in columns},
        )

    def why_not(self, seen: State, side: Side, action: str) -> str:
        return f"Column {action} is full" if action in ACTIONS else ""


GAME = ConnectFour()

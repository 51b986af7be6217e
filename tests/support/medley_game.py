"""A plug-in that uses every part of a layout. Its option says which board is played on."""

from duelhall_kit import (
    CARD_BACK,
    DICE,
    Arrow,
    BySide,
    Game,
    Item,
    Layout,
    Mark,
    OneOf,
    Panel,
    Piece,
    Place,
    Preview,
    Result,
    Scene,
    Step,
    Struct,
    caption,
    hexagons,
    lattice,
    line,
    other,
    place_pieces,
    playing_card,
    side_by_side,
    squares,
    svg,
)

TOWER = '<svg viewBox="0 0 10 10"><path d="M2 9h6L7 4h1V1H2v3h1z" {}/></svg>'
CROWN = '<svg viewBox="0 0 10 10"><polygon points="2,9 8,9 9,2 6.5,5 5,1 3.5,5 1,2" {}/></svg>'
WHITE, BLACK = (f'fill="{fill}" stroke="#111" stroke-width=".4"' for fill in ("white", "#333"))
PIECES = (
    Piece("white tower", "♜", "T", svg(TOWER.format(WHITE)), "X", "#ffffff"),
    Piece("black tower", "♜", "t", svg(TOWER.format(BLACK)), "O", "#000000"),
    Piece("white crown", "♛", "C", svg(CROWN.format(WHITE)), "X", "#ffffff"),
    Piece("black crown", "♛", "c", svg(CROWN.format(BLACK)), "O", "#000000"),
    Piece("red stone", "●", "R", side="X", colour="#d23b2b"),
    Piece("blue stone", "●", "B", side="O", colour="#1f63c6"),
    *DICE,
    playing_card("10", "hearts"),
    CARD_BACK,
)


def _track():
    points = [
        Place(f"{row},{n}", n + (n > 6), y, shape, ("#b5482f", "#3d4a3d")[(n + row) % 2], 1, 5, str(label))
        for row, y, shape in ((1, 0, "down"), (2, 6, "up"))
        for n in range(1, 13)
        for label in [12 + n if row == 1 else 13 - n]
    ]
    pits = [Place(f"4,{n + 1}", 15, 2 * n + 2, "circle", "brown", label=f"pit{n + 1}") for n in range(2)]
    return (
        Place("", 7, 3, colour="#e9c88c", width=13, height=11),
        *points,
        *(caption(point.label, point.x, -3 if point.y == 0 else 9) for point in points),
        Place("3,1", 7, 3, colour="#7d4f26", height=11, label="bar"),
        Place("3,2", 10.5, 3, width=4, label="dice"),
        Place("3,3", 3.5, 3, width=4, label="cards"),
        line(*pits, "grey"),
        *pits,
    )


SEA = squares(10, 10, ("#8fc1e3",))
LAYOUTS = {
    "squares": Layout(squares(8, 8, ("#f0d9b5", "#b58863"), "abcdefgh", "87654321"), PIECES),
    "track": Layout(_track(), PIECES[4:]),
    "hexagons": Layout(hexagons(11, 11, borders=("#d23b2b", "#1f63c6")), PIECES[4:]),
    "lattice": Layout(lattice(4, 4), PIECES[4:]),
    "two": Layout(
        side_by_side({"Near": SEA, "Far": squares(10, 10, ("#8fc1e3",), "klmnopqrst")}), PIECES[4:]
    ),
}
STARTS = {
    "squares": (("8,1", "T"), ("2,5", "T"), ("1,8", "t"), ("7,4", "t")),
    "track": (("2,1", "R" * 7), ("2,5", "RR"), ("1,1", "BBB"), ("1,12", "B")),
}
RESERVE = Layout(SEA, PIECES[4:])
MOVES = 8


class State(Struct, frozen=True):
    board: str
    stacks: tuple[tuple[str, str], ...]
    mover: str = "X"
    last: tuple[str, ...] = ()
    moves: int = 0


def _steps(state, cell, letter):
    row, column = map(int, cell.split(","))
    if state.board == "track":
        return [f"{cell} {row},{to}" for to in (column - 1, column + 1, column + 2) if 1 <= to <= 12]
    ends = [(row + down, column + right) for down, right in ((1, 0), (-1, 0), (-3, 0), (0, 1), (0, -1))]
    words = {end: (" crown", " tower") if end[0] == 1 and letter == "T" else ("",) for end in ends}
    return [f"{cell} {y},{x}{word}" for y, x in ends if 1 <= y <= 8 and 1 <= x <= 8 for word in words[y, x]]


class Medley(Game[State]):
    """Move or place a piece. The game is drawn after eight moves."""

    name = "medley"
    sides = BySide("White", "Black")
    options = (OneOf("board", "Which", "squares", dict.fromkeys(LAYOUTS, "A board")),)

    def start(self, setup, chance):
        return Step(State(setup.options["board"], STARTS.get(setup.options["board"], ())))

    def to_move(self, state):
        return (state.mover,)

    def legal(self, state, side):
        layout, stacks = LAYOUTS[state.board], dict(state.stacks)
        if state.board not in STARTS:
            free = (place for place in layout.cells.values() if place.cell not in stacks)
            return tuple(place.cell for place in free if state.board != "lattice" or place.shape != "square")
        own = [(cell, stack[-1]) for cell, stack in state.stacks if layout.piece(stack[-1]).side == side]
        return (*(step for piece in own for step in _steps(state, *piece)), "drop 2,2", "wait")

    def apply(self, state, side, action, chance):
        stacks, cells = dict(state.stacks), tuple(word for word in action.split() if "," in word)
        letter = LAYOUTS[state.board].piece(side).letter
        if len(cells) == 2:
            stacks[cells[0]], letter = stacks[cells[0]][:-1], stacks[cells[0]][-1]
        if cells:
            below = stacks.get(cells[-1], "") * (state.board == "track")
            stacks[cells[-1]] = below + ("C" if action.endswith("crown") else letter)
        kept = tuple(pair for pair in stacks.items() if pair[1])
        return Step(State(state.board, kept, other(side), cells, state.moves + 1))

    def result(self, state):
        return Result(None, "eight moves") if state.moves >= MOVES else None

    def scene(self, seen, viewer, names, over):
        layout, stacks, more = LAYOUTS[seen.board], dict(seen.stacks), {}
        legal = self.legal(seen, viewer) if viewer == seen.mover and not over else ()
        previews = {one: Preview(mark=one.split()[2][0].upper()) for one in legal if one.count(" ") == 2}
        panels = ()
        if seen.board in STARTS:
            drop = Item("Drop", prefix="drop " * bool(legal), piece=seen.mover)
            panels = (Panel("Reserve", items=(drop, Item("Card", piece="10H"))),)
        if seen.board == "squares":
            more = {"marks": [Mark("1,8", colour="red", words="in danger")]}
            more["arrows"] = [Arrow(("5,2", "3,4"), "1"), Arrow(("5,7",), "2", "blue")]
        elif seen.board == "track":
            stacks |= {"3,2": "35", "3,3": ["10H", "??"], "4,1": "RRR"}
        elif seen.board == "hexagons":
            panels = (Panel("Fleet", board=place_pieces(RESERVE, {"2,2": "R", "2,3": "R"})),)
            previews = {"": Preview(mark=seen.mover)}
        board = place_pieces(
            layout, stacks, turned=viewer == "O" and seen.board in STARTS, last=seen.last, **more
        )
        return Scene(board, panels=panels, previews=previews)


GAME = Medley()

"""A board, as large as its room allows, with the cursor and any effect on it.

Nothing depends on colour alone: the cursor has [], the last move (), a winning line *, a target +,
a hint <>, a move on its way ~~, and a stone that is not there (yet) is a small letter.
"""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from duelhall_client.signs import pieces_at, top_of
from duelhall_client.tui.actions import Cell
from duelhall_client.tui.arrows import draw_arrows
from duelhall_client.tui.canvas import FRAME_SECONDS, Box, Canvas
from duelhall_client.tui.colours import mixed
from duelhall_client.tui.display import Display
from duelhall_client.tui.pictures import CARD_SIZES, draw_card, large_mark
from duelhall_client.tui.places import CLEARED, CellState, cell_box, draw_places, first_sign
from duelhall_client.wording import cell_words
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Card, Mark
from duelhall_shared.text_layout import TextLayout, fit_layout

_SIZES = {
    "marks": (*((2 * rows + 2, rows) for rows in range(9, 2, -1)), (5, 1), (3, 1)),
    "stones": ((6, 3), (4, 2), (3, 1), (2, 1)),
    "cards": (*CARD_SIZES, (3, 1)),
}
_LABELS = 3
GLIDE_SECONDS = 0.2


class Grid(NamedTuple):
    cell_width: int
    cell_height: int
    gap: int
    rows: int
    columns: int

    @property
    def width(self) -> int:
        return _LABELS + self.columns * (self.cell_width + self.gap) - self.gap + (self.cell_width == 2)

    @property
    def height(self) -> int:
        return 1 + self.rows * (self.cell_height + self.gap) - self.gap

    def cell(self, origin: Box, row: int, column: int) -> Box:
        x = origin.x + _LABELS + column * (self.cell_width + self.gap)
        return Box(x, origin.y + 1 + row * (self.cell_height + self.gap), self.cell_width, self.cell_height)


def fit_grid(board: Board, width: int, height: int) -> Grid | TextLayout:
    if board.layout:
        return fit_layout(board.layout, width, height)
    shape = len(board.rows), max(map(len, board.rows), default=0)
    grids = [Grid(*size, int(board.style == "marks"), *shape) for size in _SIZES[board.style]]
    return next((grid for grid in grids if grid.width <= width and grid.height <= height), grids[-1])


def _letter(column: int) -> str:
    return chr(ord("a") + column) if column < 26 else ""


def _ghosts(display: Display, targets: dict[str, str]) -> dict[str, str]:
    """The move that is on its way, or else what the cell under the cursor would do."""
    position, (kind, cell) = display.position, display.focus or ("", "")
    if position is None or not (display.pending or (kind == "cell" and cell in targets)):
        return {}
    cell, previews = display.pending or cell, position.previews or {}
    action = targets.get(cell, "")
    preview = previews.get(action) or (previews.get("") if action == cell else None)
    if preview:
        return dict.fromkeys(preview.cells or (cell,), preview.mark or CLEARED)
    side = display.table.you if display.table and not (position.board and position.board.layout) else None
    return {cell: side} if display.pending and side else {}


def _describe(board: Board, row: int, column: int, mark: Mark) -> str:
    about, place = cell_words(board, mark), board.label(mark.at)
    place += f" ({_letter(column - 1)}{row})" * (not (board.column_labels or board.layout))
    return f"{place}{': ' * bool(about)}{about}"


def _offer_cells(
    canvas: Canvas, board: Board, boxes: dict[str, Box], display: Display
) -> dict[str, CellState]:
    choosing = display.takes_moves and not display.playing
    targets = display.targets() if choosing else {}
    chosen = display.prefix.split() * choosing
    ghosts = _ghosts(display, targets) if choosing else {}
    marks, cells = {mark.at: mark for mark in board.marks}, {}
    for name, box in boxes.items():
        row, column = map(int, name.split(","))
        mark = marks.get(name) or Mark(name)
        about = _describe(board, row, column, mark) if canvas.focus == ("cell", name) else ""
        cells[name] = CellState(
            board.label(name),
            board.rows[row - 1][column - 1],
            mark,
            focused=(choosing and canvas.offer(("cell", name), box, Cell(name), about)) or name in chosen,
            last=name in board.last,
            winning=name in board.line,
            target=bool(display.prefix) and name in targets,
            hinted=mark.hinted,
            pending=choosing and name == display.pending,
            ghost=ghosts.get(name) or mark.ghost,
        )
    return cells


def draw_board(canvas: Canvas, room: Box, board: Board, display: Display) -> None:
    grid = fit_grid(board, room.width, room.height)
    origin = room.centred(grid.width, grid.height)
    if isinstance(grid, TextLayout):
        _draw_by_layout(canvas, origin, board, grid, display)
        return
    _draw_frame(canvas, origin, board, grid, origin.y + grid.height < room.y + room.height)
    boxes = {
        f"{row + 1},{column + 1}": grid.cell(origin, row, column)
        for row, holders in enumerate(board.rows)
        for column in range(len(holders))
    }
    playing = display.playing
    progress = _progress(playing.cue, display.now - playing.since) if playing and playing.cue.effect else {}
    for name, cell in _offer_cells(canvas, board, boxes, display).items():
        if playing and name in progress:
            _draw_effect(canvas, boxes[name], board.style, cell, playing.cue, progress[name])
        else:
            _draw_cell(canvas, boxes[name], board.style, cell)
    draw_arrows(canvas, board.arrows, boxes, {})
    if playing and playing.cue.effect == "glitch":
        dice = Random(int(display.now * 14))
        for _ in range(grid.height // 2):
            noise = "".join(dice.choice("01#%&$@!?") for _ in range(dice.randrange(4, 14)))
            x, y = dice.randrange(max(1, grid.width - 13)), dice.randrange(grid.height)
            canvas.write(origin.x + x, origin.y + y, noise, "green")


def _draw_by_layout(canvas: Canvas, origin: Box, board: Board, text: TextLayout, display: Display) -> None:
    places = text.layout.cells
    boxes = {name: cell_box(origin, text, place) for name, place in places.items()}
    progress = (display.now - display.glides_at) / GLIDE_SECONDS
    glides = display.glides if progress < 1 and board is display.board else []
    if glides:
        canvas.changes_in(FRAME_SECONDS / 2)
    draw_places(canvas, origin, board, text, _offer_cells(canvas, board, boxes, display), glides, progress)
    arrowed = (places[cell] for arrow in board.arrows for cell in arrow.cells if cell in places)
    tops = {place.cell: top_of(text, place, len(pieces_at(board, place.cell))) for place in arrowed}
    draw_arrows(
        canvas, board.arrows, boxes, {cell: (origin.x + x, origin.y + y) for cell, (x, y) in tops.items()}
    )


def _draw_frame(canvas: Canvas, origin: Box, board: Board, grid: Grid, room_below: bool) -> None:
    """A column with no label can be typed as its letter or its number. Large cells show their own."""
    numbers_below = room_below and not board.column_labels
    for index in range(grid.columns):
        x = grid.cell(origin, 0, index).x + max(1, (grid.cell_width - 1) // 2)
        canvas.write(
            x, origin.y, board.column_labels[index] if board.column_labels else _letter(index), "dim"
        )
        if numbers_below and grid.cell_height < 4 and (grid.cell_width > 2 or index < 9 or index % 2 == 0):
            canvas.write(x - 1, origin.y + grid.height, f"{index + 1:>2}", "faint")
    for index in range(grid.rows):
        y = grid.cell(origin, index, 0).y + (grid.cell_height - 1) // 2
        canvas.write(origin.x, y, f"{board.row_labels[index] if board.row_labels else index + 1:>2}", "dim")
    if grid.gap:
        for y in range(1, grid.height):
            across, joint = "─┼" if y % (grid.cell_height + 1) == 0 else " │"
            line = joint.join([across * grid.cell_width] * grid.columns)
            canvas.write(origin.x + _LABELS, origin.y + y, line, "faint")


def _draw_cell(canvas: Canvas, box: Box, style: str, cell: CellState) -> None:
    if style == "stones" or box.height == 1:
        if cell.mark.colour:
            canvas.fill(box, mixed("paper", cell.mark.colour, 0.3))
        _draw_stone(canvas, box, cell)
    elif style == "cards" and cell.holder != ".":
        label = f"({cell.holder})" if cell.last else cell.holder
        draw_card(canvas, box, cell.mark.card or Card(), label=label, strong=cell.focused)
    elif style == "cards":
        ink = "green" if cell.target else "faint"
        canvas.frame(box, "yellow" if cell.focused else ink, strong=cell.focused)
        canvas.centre(box, box.height // 2, f"+{cell.label}+" if cell.target else cell.label, ink)
    else:
        _draw_large(canvas, box, cell)
    if style != "stones" and box.height > 1 and (cell.hinted or cell.ghost):
        badge = cell.mark.badge if cell.mark.ghost else ""
        if style == "marks" and canvas.colour and cell.ghost in ("X", "O") and not (badge or cell.hinted):
            return  # the large, faint mark says it
        sign = f" {(cell.ghost.lower() + badge) or '?'} "
        ink = "red" if cell.ghost == CLEARED else "purple" if cell.hinted else cell.ghost
        middle = (box.height - (style != "cards")) // 2
        canvas.centre(box, middle, f"<{sign}>" if cell.hinted else sign, ink, bold=True)


def _draw_large(canvas: Canvas, box: Box, cell: CellState) -> None:
    ground = mixed("paper", cell.mark.colour, 0.3) if cell.mark.colour else "paper"
    ground = "X-tint" if cell.ghost == CLEARED else "lit" if cell.focused and canvas.colour else ground
    canvas.fill(box, "gold" if cell.winning else ground)
    is_held, middle = cell.holder != ".", (box.height - 1) // 2
    if not is_held and cell.ghost not in ("X", "O"):
        ink = "green" if cell.target else "plain" if cell.focused else "faint"
        canvas.centre(box, middle, f"+{cell.label}+" if cell.target else cell.label, ink)
    elif is_held or canvas.colour:
        holder, ink = (cell.holder, cell.holder) if is_held else (cell.ghost, "faint")
        for row, line in enumerate(large_mark(holder, box.height, canvas.as_ascii)):
            canvas.centre(box, row, line, ink, bold=is_held)
    if cell.mark.badge and not cell.mark.ghost:
        canvas.centre(box, middle, f" ({cell.mark.badge}) ", "red", bold=True)
    if edges := first_sign({"~~": cell.pending, "[]": cell.focused, "**": cell.winning, "()": cell.last}):
        canvas.write(box.x, box.y + middle, edges[0], "yellow", bold=True)
        canvas.write(box.right - 1, box.y + middle, edges[1], "yellow", bold=True)


def _draw_stone(canvas: Canvas, box: Box, cell: CellState) -> None:
    x, y = box.x + max(1, (box.width - 1) // 2), box.y + (box.height - 1) // 2
    mark, is_stone = cell.mark, cell.holder in "XO"
    signs = {"~~": cell.pending, "[]": cell.focused, "**": cell.winning, "++": cell.target and is_stone}
    edges = first_sign(signs | {"<>": cell.hinted, "{}": mark.guarded, "()": cell.last})
    if cell.ghost == CLEARED:
        canvas.write(x, y, cell.holder.lower() if is_stone else CLEARED, "red", "X-tint", bold=True)
    elif cell.ghost and cell.holder == ".":
        ink = cell.ghost if cell.ghost in ("X", "O") else "brown"
        canvas.write(x, y, mark.badge if mark.ghost and mark.badge else cell.ghost.lower(), ink, "lit")
    elif is_stone and canvas.colour and not canvas.as_ascii and box.width > 2:
        ink = "yellow" if cell.winning else cell.holder
        canvas.write(x - 1, y, "▐ ▌", ink)
        canvas.write(x, y, cell.holder, "paper", ink, bold=True)
        edges = "" if cell.winning else edges  # the gold says it
    elif cell.holder == "." and mark.badge:
        canvas.write(x, y, mark.badge, "red", "lit" if cell.focused else None, bold=True)
    elif cell.holder == ".":
        sign, ink = ("+", "green") if cell.target else ("·", "dim")
        canvas.write(x, y, sign, ink, "lit" if cell.focused else None)
    else:
        canvas.write(x, y, cell.holder, cell.holder if is_stone else "brown", bold=True)
    if edges:
        ink = "green" if edges in ("++", "{}") else "purple" if edges == "<>" else "yellow"
        canvas.write(x - 1, y, edges[0], ink, bold=True)
        canvas.write(x + 1, y, edges[1], ink, bold=True)
    if cell.focused and cell.target and is_stone and box.width > 3:
        canvas.write(x + 2, y, "+", "green", bold=True)
    elif mark.badge and cell.holder != "." and not mark.ghost and (box.width > 3 or not edges):
        canvas.write(x + 1 + bool(edges), y, mark.badge, "dim")


def _progress(cue: Cue, seconds: float) -> dict[str, float]:
    """How far the effect has come at each of its cells: below 0 before it, above 1 after it."""
    through = seconds * 1000 / max(1, cue.ms) * (len(cue.waves) + 1)
    return {name: (through - index) / 2 for index, wave in enumerate(cue.waves) for name in wave}


def _draw_effect(canvas: Canvas, box: Box, style: str, cell: CellState, cue: Cue, progress: float) -> None:
    during = 0 <= progress < 1
    if cue.effect in ("blast", "crumble") and progress >= 1:
        _draw_cell(canvas, box, style, cell._replace(holder=".", mark=Mark(""), last=False))
    elif cue.effect == "blast" and during:
        line = "█▓▒░"[int(progress * 4)] * box.width
        canvas.write_lines(box.x, box.y, [line] * box.height, "yellow" if progress < 0.4 else "red")
    elif cue.effect == "crumble" and during:
        _draw_cell(canvas, box, style, cell)
        dice = Random(cell.mark.at)
        for row in range(box.height):
            for column in range(box.width):
                if (age := progress * 1.6 - dice.random() * 0.5 - row / box.height * 0.4) > 0:
                    canvas.write(box.x + column, box.y + row, "▓▒░. "[min(4, int(age * 5))], "brown")
    elif cue.effect == "slide" and progress < 1:
        width = round(box.width * max(0, progress))
        canvas.fill(box)
        canvas.write_lines(box.x, box.y, ["░" * width] * box.height, "green")
    elif cue.effect == "flip" and progress < 1 and cell.mark.card and box.height > 1:
        card, turned = cell.mark.card, max(0.0, progress)
        face = card if turned > 0.5 else replace(card, owner="X" if card.owner == "O" else "O", badge="")
        canvas.fill(box)
        draw_card(canvas, box.centred(max(2, round(box.width * abs(1 - 2 * turned))), box.height), face)
    else:
        _draw_cell(canvas, box, style, cell._replace(winning=int(progress * 4) % 2 == 0) if during else cell)

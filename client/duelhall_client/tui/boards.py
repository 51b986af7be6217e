"""A board, as large as its room allows, with the cursor and any effect on it.

Nothing depends on colour alone: the cursor has [], the last move (), a winning line *, a target +.
"""

from random import Random
from typing import NamedTuple

from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.cards import CARD_SIZES, draw_card
from duelhall_client.tui.display import Display
from duelhall_client.tui.glyphs import large_mark
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Card, Mark

_SIZES = {
    "marks": (*((2 * rows + 2, rows) for rows in range(9, 2, -1)), (5, 1), (3, 1)),
    "stones": ((6, 3), (4, 2), (3, 1), (2, 1)),
    "cards": (*CARD_SIZES, (3, 1)),
}
_LABELS = 3


class Grid(NamedTuple):
    cell_width: int
    cell_height: int
    gap: int
    size: int

    @property
    def width(self) -> int:
        return _LABELS + self.size * (self.cell_width + self.gap) - self.gap + (self.cell_width == 2)

    @property
    def height(self) -> int:
        return 1 + self.size * (self.cell_height + self.gap) - self.gap

    def cell(self, origin: Box, row: int, column: int) -> Box:
        x = origin.x + _LABELS + column * (self.cell_width + self.gap)
        return Box(x, origin.y + 1 + row * (self.cell_height + self.gap), self.cell_width, self.cell_height)


def fit_grid(board: Board, width: int, height: int) -> Grid:
    grids = [Grid(*size, int(board.style == "marks"), len(board.rows)) for size in _SIZES[board.style]]
    return next((grid for grid in grids if grid.width <= width and grid.height <= height), grids[-1])


class _Cell(NamedTuple):
    name: str
    holder: str
    mark: Mark | None
    focused: bool
    last: bool
    winning: bool
    target: bool


def draw_board(canvas: Canvas, room: Box, board: Board, display: Display) -> None:
    grid = fit_grid(board, room.width, room.height)
    origin = room.centred(grid.width, grid.height)
    _draw_frame(canvas, origin, grid)
    view, playing = display.view, display.playing
    choosing = view is not None and view.phase == "playing" and view.you is not None and not playing
    targets = display.targets() if display.prefix and choosing else {}
    chosen = display.prefix.split()
    marks = {mark.at: mark for mark in board.marks}
    progress = _progress(playing.cue, display.now - playing.since) if playing and playing.cue.effect else {}
    for row, holders in enumerate(board.rows):
        for column, holder in enumerate(holders):
            name, box = f"{row + 1},{column + 1}", grid.cell(origin, row, column)
            if choosing:
                canvas.spots["cell", name] = box
            focused = choosing and (display.focus == ("cell", name) or name in chosen)
            cell = _Cell(
                name,
                holder,
                marks.get(name),
                focused,
                name in board.last,
                name in board.line,
                name in targets,
            )
            if playing and name in progress:
                _draw_effect(canvas, box, board.style, cell, playing.cue, progress[name])
            else:
                _draw_cell(canvas, box, board.style, cell)
    if playing and playing.cue.effect == "glitch":
        dice = Random(int(display.now * 14))
        for _ in range(grid.height // 2):
            noise = "".join(dice.choice("01#%&$@!?") for _ in range(dice.randrange(4, 14)))
            canvas.write(
                origin.x + dice.randrange(max(1, grid.width - 13)),
                origin.y + dice.randrange(grid.height),
                noise,
                "green",
            )


def _draw_frame(canvas: Canvas, origin: Box, grid: Grid) -> None:
    for index in range(grid.size):
        box = grid.cell(origin, index, index)
        if grid.cell_width == 2:
            label = str(index + 1) if index < 9 or index % 2 == 0 else ""  # two digits need two columns
            canvas.write(box.x + 1, origin.y, label, "dim")
        else:
            label = str(index + 1)
            canvas.write(box.x + (grid.cell_width - 1) // 2 - len(label) + 1, origin.y, label, "dim")
        canvas.write(origin.x, box.y + (grid.cell_height - 1) // 2, f"{index + 1:>2}", "dim")
    if grid.gap:
        for y in range(1, grid.height):
            between = y % (grid.cell_height + 1) == 0
            line = ("┼" if between else "│").join([("─" if between else " ") * grid.cell_width] * grid.size)
            canvas.write(origin.x + _LABELS, origin.y + y, line, "faint")


def _draw_cell(canvas: Canvas, box: Box, style: str, cell: _Cell) -> None:
    if style == "stones" or box.height == 1:
        _draw_stone(canvas, box, cell)
    elif style == "cards" and cell.holder != ".":
        card = cell.mark.card if cell.mark and cell.mark.card else Card()
        draw_card(
            canvas, box, card, label=f"({cell.holder})" if cell.last else cell.holder, strong=cell.focused
        )
    elif style == "cards":
        canvas.frame(
            box, "yellow" if cell.focused else "green" if cell.target else "faint", strong=cell.focused
        )
        canvas.centre(
            box,
            box.height // 2,
            f"+{cell.name}+" if cell.target else cell.name,
            "green" if cell.target else "faint",
        )
    else:
        _draw_large(canvas, box, cell)


def _draw_large(canvas: Canvas, box: Box, cell: _Cell) -> None:
    canvas.fill(box, "gold" if cell.winning else "lit" if cell.focused else "paper")
    if cell.holder == ".":
        ink = "green" if cell.target else "plain" if cell.focused else "faint"
        canvas.centre(box, (box.height - 1) // 2, f"+{cell.name}+" if cell.target else cell.name, ink)
    else:
        rows = box.height - (box.height > 3)
        for row, line in enumerate(large_mark(cell.holder, rows, canvas.as_ascii, box.height)):
            canvas.centre(box, row, line, cell.holder, bold=True)
    if cell.mark and cell.mark.badge:
        canvas.centre(box, (box.height - 1) // 2, f" ({cell.mark.badge}) ", "red", bold=True)
    edges = "[]" if cell.focused else "**" if cell.winning else "()" if cell.last else ""
    if edges:
        middle = box.y + (box.height - 1) // 2
        canvas.write(box.x, middle, edges[0], "yellow", bold=True)
        canvas.write(box.x + box.width - 1, middle, edges[1], "yellow", bold=True)


def _draw_stone(canvas: Canvas, box: Box, cell: _Cell) -> None:
    x, y = box.x + max(1, (box.width - 1) // 2), box.y + (box.height - 1) // 2
    mark, is_stone = cell.mark, cell.holder in "XO"
    guarded = mark is not None and mark.guarded
    edges = "[]" if cell.focused else "**" if cell.winning else "++" if cell.target and is_stone else ""
    edges = edges or ("{}" if guarded else "()" if cell.last else "")
    if is_stone and canvas.fancy and box.width > 2:
        ink = "yellow" if cell.winning else cell.holder
        canvas.write(x - 1, y, "▐ ▌", ink)
        canvas.write(x, y, cell.holder, "paper", ink, bold=True)
        edges = "" if cell.winning else edges  # the gold says it
    elif cell.holder == ".":
        canvas.write(
            x,
            y,
            "+" if cell.target else "·",
            "green" if cell.target else "dim",
            "lit" if cell.focused else None,
        )
    else:
        canvas.write(x, y, cell.holder, cell.holder if is_stone else "brown", bold=True)
    if edges:
        ink = "green" if edges in ("++", "{}") else "yellow"
        canvas.write(x - 1, y, edges[0], ink, bold=True)
        canvas.write(x + 1, y, edges[1], ink, bold=True)
    if cell.focused and cell.target and is_stone and box.width > 3:
        canvas.write(x + 2, y, "+", "green", bold=True)
    elif mark and mark.badge and (box.width > 3 or not edges):
        canvas.write(x + 1 + bool(edges), y, mark.badge, "dim")


def _progress(cue: Cue, seconds: float) -> dict[str, float]:
    """How far the effect has come at each of its cells: below 0 before it, above 1 after it."""
    through = seconds * 1000 / max(1, cue.ms) * (len(cue.waves) + 1)
    return {name: (through - index) / 2 for index, wave in enumerate(cue.waves) for name in wave}


def _draw_effect(canvas: Canvas, box: Box, style: str, cell: _Cell, cue: Cue, progress: float) -> None:
    def shade(letters: str, ink: str) -> None:
        for row in range(box.height):
            canvas.write(box.x, box.y + row, letters[int(progress * len(letters))] * box.width, ink)

    during = 0 <= progress < 1
    if cue.effect in ("blast", "crumble") and progress >= 1:
        _draw_cell(canvas, box, style, cell._replace(holder=".", mark=None, last=False, name=""))
    elif cue.effect == "blast" and during:
        shade("█▓▒░", "yellow" if progress < 0.4 else "red")
    elif cue.effect == "crumble" and during:
        _draw_cell(canvas, box, style, cell)
        dice = Random(cell.name)
        for row in range(box.height):
            for column in range(box.width):
                if (age := progress * 1.6 - dice.random() * 0.5 - row / box.height * 0.4) > 0:
                    canvas.write(box.x + column, box.y + row, "▓▒░. "[min(4, int(age * 5))], "brown")
    elif cue.effect == "slide" and progress < 1:
        width = round(box.width * max(0, progress))
        canvas.fill(box)
        for row in range(box.height):
            canvas.write(box.x, box.y + row, "░" * width, "green")
    elif cue.effect == "flip" and progress < 1 and cell.mark and cell.mark.card and box.height > 1:
        card, turned = cell.mark.card, max(0.0, progress)
        face = (
            card
            if turned > 0.5
            else Card(card.name, card.stars, card.values, card.kind, "X" if card.owner == "O" else "O")
        )
        canvas.fill(box)
        draw_card(canvas, box.centred(max(2, round(box.width * abs(1 - 2 * turned))), box.height), face)
    else:
        _draw_cell(canvas, box, style, cell._replace(winning=int(progress * 4) % 2 == 0) if during else cell)

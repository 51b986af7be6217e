"""Laying a page out: its parts in a column that scrolls, or two, beside its diagram if it has one."""

from collections.abc import Sequence
from dataclasses import dataclass

from duelhall_client.tui import analysis, feeds, forms, lists, panels
from duelhall_client.tui.boards import draw_board, fit_grid
from duelhall_client.tui.canvas import TALL, Box, Canvas
from duelhall_client.tui.display import Display, diagram_of
from duelhall_client.tui.pictures import draw_logo, draw_small_logo
from duelhall_client.tui.prose import draw_grid, draw_prose
from duelhall_client.wording import credited
from duelhall_shared import pages
from duelhall_shared.pages import AnySection, Diagram, Page
from duelhall_shared.text_layout import ROOM

COLUMN = 92  # wider text is hard to read
TWO_COLUMNS = 116
SIDE, PANELS = 29, 14  # the least widths beside a diagram
LINES = 46  # for an engine's lines, where the board can be drawn smaller
ROOMY = 32  # rows of the terminal
_Titled = pages.Buttons | pages.Tiles | pages.Rows | pages.Ladder | pages.Cards | pages.Grid


def draw_page(canvas: Canvas, body: Box, page: Page, display: Display) -> None:
    if diagram := diagram_of(page):
        _draw_with_diagram(canvas, body, page, diagram, display)
        return
    kinds = pages.Rows if page.home else pages.Rows | pages.Tiles
    aside = [part for part in page.parts if isinstance(part, kinds)]
    main = [part for part in page.parts if part not in aside]
    in_two = (page.home or page.wide) and body.width >= TWO_COLUMNS and bool(aside and main)
    has_cards = any(isinstance(part, pages.Cards) for part in page.parts)
    widest = 150 if in_two or has_cards else TWO_COLUMNS - 10 if page.home else COLUMN
    width = min(body.width - 2, body.width if page.wide else widest)
    room = _above_log(canvas, body.centred(width, body.height), display)

    def draw(box: Box, tight: bool) -> int:
        rest = box.below(canvas.height >= 30)
        rest = rest.below(_draw_title(canvas, rest, page) + (not tight))
        column = _Column(canvas, page, display, tight)
        if not in_two:
            return rest.y - box.y + column.draw(rest, page.parts)
        half = rest.width // 2
        left = column.draw(rest._replace(width=half - 1), main)
        return rest.y - box.y + max(left, column.draw(rest.beside(half + 2), aside))

    # A page that is too long for a low terminal does without its blank rows.
    tight = canvas.height < ROOMY and canvas.measure_rows(width, lambda box: draw(box, False)) > body.height
    canvas.draw_scrolled(room, display.scroll, lambda box: draw(box, tight))


def _above_log(canvas: Canvas, room: Box, display: Display, spare: int = TALL) -> Box:
    most = min(3 if canvas.height < ROOMY else 6, max(0, spare))
    rows = feeds.log_rows(canvas, display, room.width - 1, most, "chat", "note")
    height = min(most, len(rows))
    feeds.draw_rows(canvas, room.below(room.height - height).beside(1), rows, display)
    return room._replace(height=room.height - height)


def _draw_title(canvas: Canvas, box: Box, page: Page) -> int:
    top = box.y
    if page.home and canvas.height >= 36:
        box = box.below(draw_logo(canvas, box))
    elif page.home:
        box = box.beside(draw_small_logo(canvas, box.x + 1, box.y) + 3).below(1)
    canvas.write(box.x + 1, box.y, page.title, "yellow", bold=True, room=box.width - 1)
    subtitle = canvas.paragraphs(box.below(1).beside(1), (page.subtitle,), "grey") if page.subtitle else 0
    return box.y - top + 1 + max(subtitle, page.home and canvas.height < 36)


@dataclass
class _Column:
    canvas: Canvas
    page: Page
    display: Display
    tight: bool
    move_rows: int = TALL

    def draw(self, room: Box, parts: Sequence[AnySection]) -> int:
        """Gives the rows used."""
        y = room.y
        for part in parts:
            gap = y > room.y and not self.tight
            box = Box(room.x, y + gap, room.width, self.move_rows if isinstance(part, pages.Moves) else TALL)
            heading = self.canvas.heading(box, part.title) if isinstance(part, _Titled) else 0
            if rows := heading + self._draw_part(box.below(heading), part):
                y += gap + rows
        return y - room.y

    def _draw_part(self, box: Box, part: AnySection) -> int:
        canvas, page, display = self.canvas, self.page, self.display
        match part:
            case pages.FileBox():
                return forms.draw_file_box(canvas, box, part, display)
            case pages.SignIn():
                return forms.draw_sign_in(canvas, box)
            case pages.Text():
                return canvas.paragraphs(box.beside(1), part.lines)
            case pages.Prose():
                return draw_prose(canvas, box.beside(1), part.passages)
            case pages.Grid():
                return draw_grid(canvas, box, part)
            case pages.Buttons():
                return lists.draw_buttons(canvas, box, part, self.tight)
            case pages.Tiles():
                compact, roomy = page.home and canvas.height < 36, page.wide or canvas.height >= ROOMY
                return lists.draw_tiles(canvas, box, part, compact, all_pictures=roomy)
            case pages.Rows():
                return lists.draw_rows(canvas, box, part, display.server_now)
            case pages.Ladder():
                return lists.draw_ladder(canvas, box, part)
            case pages.Cards():
                return lists.draw_cards(canvas, box, part)
            case pages.Chart():
                return lists.draw_chart(canvas, box.beside(1), part)
            case pages.Lines():
                return analysis.draw_lines(canvas, box, part)
            case pages.Moves() if any(move.depth for move in part.moves):
                return analysis.draw_variations(canvas, box, part.moves, part.current, part.id)
            case pages.Moves():
                seats = next((other.seats for other in page.parts if isinstance(other, Diagram)), ())
                return feeds.draw_moves(
                    canvas, box, credited(part.moves, seats), display, part.current, part.id
                )
            case pages.Form():
                return forms.draw_form(canvas, box, part, display)
            case pages.Input():
                return forms.draw_input(canvas, box, part, display)
            case pages.Share():
                return forms.draw_share(canvas, box, part, display)
            case pages.Device():
                return forms.draw_device(canvas, box, display)
            case Diagram():
                return 0  # the rest is laid out around it


def _draw_with_diagram(canvas: Canvas, body: Box, page: Page, diagram: Diagram, display: Display) -> None:
    """The board stays put. Panels get a column of their own where there is room, and else follow the rest."""
    body = body.below(bool(diagram.seats))
    room = (36, 16) if diagram.board.style == "cards" else (0, 0)
    if diagram.board.layout:  # as large as at a table, since its smallest is hard to read
        room = (min(ROOM[0], body.width - SIDE - 1), min(ROOM[1], body.height))
    least = fit_grid(diagram.board, *room)
    middle = min(26, body.width - SIDE - least.width - 1) if diagram.panels else 0
    middle = min(middle, max(PANELS, body.width - 94)) * (middle >= PANELS)
    has_lines = any(isinstance(part, pages.Lines) for part in page.parts)
    wanted = max(SIDE, min(LINES * has_lines, body.width - least.width - middle - 1))
    grid = fit_grid(diagram.board, body.width - wanted - middle - 1, body.height)
    side_width = min(56, max(wanted, body.width - grid.width - middle - 3))
    stage = Box(0, body.y, body.width - side_width - middle - 1, body.height)
    if diagram.window:
        panels.draw_window(canvas, stage._replace(height=min(16, body.height)), diagram.window, display, 1e9)
    else:
        spare = min(2, stage.height - grid.height) if diagram.info else 0
        draw_board(canvas, stage._replace(height=stage.height - spare), diagram.board, display)
        canvas.paragraphs(stage.below(stage.height - spare).beside(1), (diagram.info,), "dim")
    if middle:
        panels.draw_panels(canvas, Box(stage.right, body.y, middle - 1, body.height), diagram.panels, display)
    # Buttons come first, so that they stay under the mouse while the text below them changes.
    parts = [part for part in page.parts if part is not diagram]
    parts.sort(key=lambda part: not isinstance(part, pages.Buttons | pages.Lines))
    tight = canvas.height < ROOMY

    def draw_parts(box: Box, some: Sequence[AnySection], moves: int) -> int:
        rows = _draw_title(canvas, box, page) + (not tight)
        return rows + _Column(canvas, page, display, tight, moves).draw(box.below(rows), some)

    def draw(box: Box, moves: int) -> int:
        rest = box.below(draw_parts(box, parts, moves))
        if not middle:
            rest = rest.below(panels.draw_panels(canvas, rest, diagram.panels, display))
        return rest.y - box.y

    # The log gives way to what is said of the position.
    words = [part for part in parts if isinstance(part, pages.Buttons | pages.Lines | pages.Text)]
    spare = body.height - canvas.measure_rows(side_width, lambda box: draw_parts(box, words, 1))
    side = _above_log(canvas, Box(stage.right + middle, body.y, side_width, body.height), display, spare)
    moves = max(3, side.height + 1 - canvas.measure_rows(side.width, lambda box: draw(box, 1)))
    canvas.draw_scrolled(side, display.scroll, lambda box: draw(box, moves))

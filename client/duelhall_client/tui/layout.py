"""Laying a whole screen out: two rows on top, one of status below, and a body that suits the view."""

from functools import lru_cache

from duelhall_client.tui import widgets
from duelhall_client.tui.bars import draw_header, draw_status
from duelhall_client.tui.boards import draw_board, fit_grid
from duelhall_client.tui.canvas import Box, Canvas, half_blocks
from duelhall_client.tui.cards import CARD_SIZES
from duelhall_client.tui.display import Display
from duelhall_client.tui.glyphs import logo
from duelhall_client.wording import page_text
from duelhall_shared.invitations import is_loopback
from duelhall_shared.replies import Article, View
from duelhall_shared.scene import Board, Window

SIDEBAR = 30


def draw_screen(canvas: Canvas, display: Display) -> None:
    view, playing = display.view, display.playing
    body = Box(0, 2, canvas.width, canvas.height - 3)
    if canvas.width < 50 or canvas.height < 14:
        canvas.paragraphs(body._replace(y=0, height=canvas.height), ("Duel needs 80×24, or --plain.",))
        return
    draw_header(canvas, display)
    if view is None or display.question:
        _draw_welcome(canvas, body, display)
    elif playing and playing.cue.stage:
        window = Window(playing.cue.banner, stage=playing.cue.stage)
        _draw_with_window(canvas, body, view, window, display, display.now - playing.since)
    elif view.window and not (playing and playing.cue.effect):
        _draw_with_window(canvas, body, view, view.window, display, display.now - display.window_at)
    elif board := (playing and (playing.cue.board or playing.board)) or view.board:
        (_draw_with_hands if board.style == "cards" and view.panels else _draw_with_sidebar)(
            canvas, body, view, board, display
        )
    elif view.phase == "menu":
        _draw_menu(canvas, Box(0, 1, canvas.width, canvas.height - 2), view, display)
    else:
        _draw_waiting_room(canvas, body, view, display)
    if playing and playing.cue.banner and not playing.cue.stage:
        canvas.centre(body, -2, f"  {playing.cue.banner}  ", "paper", "yellow", bold=True)
    if display.page:
        _draw_page(canvas, body, display.page)
    draw_status(canvas, display)


def _draw_logo(canvas: Canvas, box: Box) -> int:
    for row, line in enumerate(logo()):
        x = box.x + (box.width - len(line)) // 2
        canvas.write(x, box.y + row, line[:24], "X")
        canvas.write(x + 24, box.y + row, line[24:], "O")
    canvas.centre(box, 6, "Five games. Five bots. One friend at a time.", "dim")
    return 8


def _draw_welcome(canvas: Canvas, body: Box, display: Display) -> None:
    box = body.centred(min(64, body.width), 14)
    box = box.below(_draw_logo(canvas, box) + 1)
    question = display.question
    context = canvas.wrap(question.context, box.width) if question and question.context else []
    for row, line in enumerate(context):
        canvas.centre(box, row, line, "orange")
    canvas.centre(box, len(context) + 1, f"{question.prompt}?" if question else "Starting…", bold=True)


def _draw_menu(canvas: Canvas, body: Box, view: View, display: Display) -> None:
    hands = sum(6 if panel.items else 1 for panel in view.panels)
    widths = [
        widgets.menu_width(canvas, view.choices),
        *map(canvas.measure, (view.title, *view.lines)),
        56 * bool(hands),
    ]
    width = min(body.width - 2, max(widths))
    lines = sum(len(canvas.wrap(line, width)) for line in view.lines)
    needed = 2 + lines + bool(lines) + hands + len(view.choices)
    with_logo = view.home and body.height >= needed + 9
    log_rows = max(0, min(3, body.height - needed - 8 * with_logo))
    box = body._replace(height=body.height - log_rows).centred(
        width, min(body.height, needed + 8 * with_logo)
    )
    if with_logo:
        box = box.below(_draw_logo(canvas, box))
    canvas.write(box.x + 1, box.y, view.title, "yellow", bold=True, room=box.width)
    box = box.below(2)
    for group, panel in enumerate(view.panels):
        box = box.below(widgets.draw_hand(canvas, box, group, panel, display, CARD_SIZES[-1]))
    box = box.below(canvas.paragraphs(box._replace(x=box.x + 1), view.lines) + bool(lines))
    widgets.draw_menu(canvas, box, view.choices, display)
    widgets.draw_log(canvas, Box(1, body.y + body.height - log_rows, body.width - 2, log_rows), display)


def _draw_with_sidebar(canvas: Canvas, body: Box, view: View, board: Board, display: Display) -> None:
    grid = fit_grid(board, body.width - SIDEBAR - 1, body.height)
    width = min(max(SIDEBAR, body.width - grid.width - 5), 56)
    margin = max(0, body.width - grid.width - width - 9) // 2
    draw_board(canvas, Box(margin, body.y, body.width - width - 1 - 2 * margin, body.height), board, display)
    side = Box(body.width - width - margin, body.y, width - 1, body.height)
    if view.phase == "menu":
        canvas.write(side.x, side.y, view.title, "yellow", bold=True)
        side = side.below(2)
        side = side.below(canvas.paragraphs(side, view.lines) + 1)
    elif view.info:
        side = side.below(canvas.paragraphs(side._replace(height=2), (view.info,), "dim"))
    if not view.choices or side.height >= 30:
        for group, panel in enumerate(view.panels):
            side = side.below(widgets.draw_panel(canvas, side, group, panel, display))
    if view.choices:
        side = side.below(widgets.draw_menu(canvas, side, view.choices, display))
    if side.height:
        canvas.write(side.x, side.y, "─" * side.width, "faint")
        widgets.draw_log(canvas, side.below(1), display)


def _draw_with_hands(canvas: Canvas, body: Box, view: View, board: Board, display: Display) -> None:
    fitting = (
        size for size in CARD_SIZES if 7 * size[0] + 3 <= body.width and 3 * size[1] + 5 <= body.height
    )
    width, height = size = next(fitting, CARD_SIZES[-1])
    top = body._replace(height=3 * height + 1).centred(7 * width + 3, 3 * height + 1)
    draw_board(canvas, Box(top.x + 2 * width - 1, top.y, 3 * width + 3, top.height), board, display)
    for group, panel in enumerate(view.panels[:2]):
        hand = Box(top.x + group * (5 * width + 3), top.y, 2 * width, top.height)
        widgets.draw_hand(canvas, hand, group, panel, display, size)
    rest = Box(top.x + 1, body.y, top.width - 2, body.height).below(top.height)
    if view.info and (not view.choices or rest.height > 6):
        canvas.centre(rest, 0, view.info, "dim")
        rest = rest.below(1)
    _draw_footer(canvas, rest, view, display)


def _draw_with_window(
    canvas: Canvas, body: Box, view: View, window: Window, display: Display, seconds: float
) -> None:
    height = min(body.height, widgets.window_height(window))
    box = body._replace(height=height).centred(min(body.width, 78), height)
    widgets.draw_window(canvas, box, window, display, seconds * 1000)
    rest = Box(box.x, body.y, box.width, body.height).below(height)
    if view.invitation:
        rest = rest.below(_draw_invitation(canvas, rest, view.invitation, display))
    _draw_footer(canvas, rest, view, display)


def _draw_footer(canvas: Canvas, room: Box, view: View, display: Display) -> None:
    widgets.draw_log(canvas, room.below(widgets.draw_chips(canvas, room, view.choices, display)), display)


def _draw_invitation(canvas: Canvas, room: Box, link: str, display: Display) -> int:
    lines = canvas.wrap(link, room.width)
    canvas.spots["copy", link] = room._replace(height=len(lines))
    for row, line in enumerate(lines):
        canvas.write(
            room.x, room.y + row, line, "green", "lit" if display.focus == ("copy", link) else None, bold=True
        )
    return len(lines)


@lru_cache(maxsize=4)
def _qr_code(link: str) -> list[str]:
    """The light modules, so that it also reads on a dark terminal without colour."""
    import segno

    return half_blocks([[not dark for dark in row] for row in segno.make_qr(link, "l").matrix_iter(border=2)])


def _draw_waiting_room(canvas: Canvas, body: Box, view: View, display: Display) -> None:
    room = body._replace(y=body.y - 1, height=body.height + 1) if len(view.seats) < 2 else body
    room = room.centred(min(room.width - 2, 110), room.height)
    link = view.invitation
    if link and not canvas.as_ascii and not is_loopback(link):
        code = _qr_code(link)
        if len(code) <= room.height and len(code[0]) + 40 <= room.width:
            for row, line in enumerate(code):
                canvas.write(room.x + room.width - len(line), room.y + 1 + row, line, "white", "black")
            room = room._replace(width=room.width - len(code[0]) - 1)
    room = room.below(1)
    if link:
        canvas.write(room.x, room.y, "Send this invitation (a click copies it):", bold=True, room=room.width)
        room = room.below(1)
        room = room.below(_draw_invitation(canvas, room, link, display) + 1)
        room = room.below(canvas.paragraphs(room, view.lines, "dim") + 1)
    else:
        canvas.write(room.x, room.y, view.status, bold=True, room=room.width)
        room = room.below(2)
    room = room.below(
        widgets.draw_menu(canvas, room._replace(width=min(room.width, 50)), view.choices, display)
    )
    widgets.draw_log(canvas, room.below(1), display)


def _draw_page(canvas: Canvas, body: Box, page: Article) -> None:
    text = page_text(page)
    width = min(body.width, 4 + max(map(canvas.measure, (page.title + " " * 12, *text))))
    lines = sum(len(canvas.wrap(line, width - 4)) for line in text)
    box = body.centred(width, min(body.height, lines + 4))
    canvas.fill(box, "bar")
    canvas.frame(box, "yellow", page.title)
    padding = int(box.height == lines + 4)
    canvas.paragraphs(Box(box.x + 2, box.y + 1 + padding, width - 4, box.height - 2), text)
    canvas.write(box.x + width - 15, box.y + box.height - 1, " Esc closes ", "dim")
    canvas.spots.clear()

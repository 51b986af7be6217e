"""Laying a whole screen out: two rows on top, two below, and a body that suits the view."""

from functools import lru_cache

from duelhall_client.tui import feeds, panels
from duelhall_client.tui.actions import Copy
from duelhall_client.tui.bars import draw_header, draw_line, draw_status
from duelhall_client.tui.boards import draw_board, fit_grid
from duelhall_client.tui.buttons import chip_of, draw_chips, draw_entries, draw_menu
from duelhall_client.tui.canvas import Box, Canvas, half_blocks
from duelhall_client.tui.display import Display
from duelhall_client.tui.pictures import CARD_SIZES, draw_logo
from duelhall_client.wording import credited
from duelhall_shared.invitations import is_loopback
from duelhall_shared.replies import View
from duelhall_shared.scene import Board, Window

SIDEBAR = 30
LEAST_WIDTH, LEAST_HEIGHT = 50, 15


def draw_screen(canvas: Canvas, display: Display) -> None:
    view, playing = display.view, display.playing
    body, whole = Box(0, 2, canvas.width, canvas.height - 4), Box(0, 1, canvas.width, canvas.height - 3)
    if canvas.width < LEAST_WIDTH or canvas.height < LEAST_HEIGHT:
        advice = ("Duel needs 80×24, or plain lines:", display.plain_command)
        canvas.paragraphs(Box(0, 0, canvas.width, canvas.height), advice)
        return
    if display.page and not display.question:
        from duelhall_client.tui.page_layout import draw_page  # the first prompt does not wait for it

        draw_page(canvas, whole, display.page, display)
    elif view is None or display.question:
        _draw_welcome(canvas, body, display)
    elif playing and playing.cue.stage:
        window = Window(playing.cue.banner, stage=playing.cue.stage)
        _draw_with_window(canvas, body, view, window, display, display.now - playing.since)
    elif view.window and not (playing and playing.cue.effect):
        _draw_with_window(canvas, body, view, view.window, display, display.now - display.window_at)
    elif board := (playing and (playing.cue.board or playing.board)) or view.board:
        draw = _draw_with_hands if board.style == "cards" and view.panels else _draw_with_sidebar
        draw(canvas, body, view, board, display)
    else:
        _draw_waiting_room(canvas, body, view, display)
    draw_header(canvas, display)
    if display.dialog:
        from duelhall_client.tui.dialogs import draw_dialog

        draw_dialog(canvas, whole, display.dialog)
    draw_status(canvas, display)
    draw_line(canvas, display)


def _draw_welcome(canvas: Canvas, body: Box, display: Display) -> None:
    box = body.centred(min(64, body.width), 14)
    box = box.below(draw_logo(canvas, box) + 1)
    question = display.question
    context = canvas.wrap(question.context, box.width) if question and question.context else ()
    for row, line in enumerate(context):
        canvas.centre(box, row, line, "orange")
    canvas.centre(box, len(context) + 1, f"{question.prompt}?" if question else "Starting…", bold=True)
    for row, line in enumerate(canvas.wrap(question.hint, box.width) if question else (), len(context) + 3):
        canvas.centre(box, row, line, "dim")


def _draw_result(canvas: Canvas, room: Box, view: View) -> int:
    """Gives the rows used."""
    if view.result is None:
        return 0
    winner = next((seat for seat in view.seats if seat.side == view.result.winner), None)
    if winner and winner.side == view.you and not view.one_screen:
        text, ground = "★ Solved ★" if view.exercise else "★ You win! ★", "green"
    elif winner and not view.exercise:
        text, ground = f"{winner.name} wins", winner.side
    else:
        text, ground = "Not solved" if view.exercise else "No winner", "grey"
    canvas.write(room.x, room.y, " " * room.width, "paper", ground)
    canvas.centre(room, 0, text, "paper", bold=True)
    return 1


def _draw_with_sidebar(canvas: Canvas, body: Box, view: View, board: Board, display: Display) -> None:
    grid = fit_grid(board, body.width - SIDEBAR - 1, body.height)
    width = min(max(SIDEBAR, body.width - grid.width - 5), 56)
    margin = max(0, body.width - grid.width - width - 9) // 2
    draw_board(canvas, Box(margin, body.y, body.width - width - 1 - 2 * margin, body.height), board, display)
    side = Box(body.width - width - margin, body.y, width - 1, body.height)
    side = side.below(_draw_result(canvas, side, view))
    side = side.below(canvas.paragraphs(side._replace(height=side.height // 2), view.lines, "orange"))
    if view.info:
        side = side.below(canvas.paragraphs(side._replace(height=2), (view.info,), "dim"))
    rows = canvas.measure_rows(side.width, lambda box: panels.draw_panels(canvas, box, view.panels, display))
    if not view.choices or rows + len(view.choices) + 5 * bool(view.result) <= side.height:
        side = side.below(panels.draw_panels(canvas, side, view.panels, display))
    side = side.below(draw_menu(canvas, side, view.choices))
    feeds.draw_feeds(canvas, side, display, credited(view.moves, view.seats))


def _draw_with_hands(canvas: Canvas, body: Box, view: View, board: Board, display: Display) -> None:
    widest, tallest = (body.width - 3) // 7, (body.height - 5) // 3
    fitting = (size for size in CARD_SIZES if size[0] <= widest and size[1] <= tallest)
    width, height = size = next(fitting, CARD_SIZES[-1])
    top = body._replace(height=3 * height + 1).centred(7 * width + 3, 3 * height + 1)
    draw_board(canvas, Box(top.x + 2 * width - 1, top.y, 3 * width + 3, top.height), board, display)
    left, right = (Box(top.x + at * (5 * width + 3), top.y, 2 * width - 1 + at, top.height) for at in (0, 1))
    rest = Box(top.x + 1, body.y, top.width - 2, body.height).below(top.height)
    if view.result:  # what is left of the hands is listed, and the menu takes their place
        panels.draw_panels(canvas, left, view.panels, display)
        draw_menu(canvas, right.below(_draw_result(canvas, right, view)), view.choices)
    else:
        for group, (panel, hand) in enumerate(zip(view.panels, (left, right), strict=False)):
            panels.draw_hand(canvas, hand._replace(width=2 * width), group, panel, display, size)
        rest = rest.below(draw_chips(canvas, rest, map(chip_of, view.choices)))
    rest = rest.below(canvas.paragraphs(rest, view.lines, "orange"))
    if view.info and rest.height:
        canvas.centre(rest, 0, view.info, "dim")
        rest = rest.below(1)
    feeds.draw_feeds_across(canvas, rest, display, credited(view.moves, view.seats))


def _draw_with_window(
    canvas: Canvas, body: Box, view: View, window: Window, display: Display, seconds: float
) -> None:
    height = min(body.height, panels.window_height(window))
    beside = view.panels if window is view.window and window.items else ()
    aside = min(36, body.width - 80) * (bool(beside) and body.width >= 104)
    box = body._replace(height=height, width=body.width - aside).centred(min(body.width, 78), height)
    panels.draw_window(canvas, box, window, display, seconds * 1000)
    rest = Box(box.x, body.y, box.width, body.height).below(height)
    if aside:
        panels.draw_panels(canvas, Box(box.right + 1, body.y, aside - 1, body.height), beside, display)
    else:
        rest = rest.below(panels.draw_actions(canvas, rest, beside))
    if view.invitation:
        rest = rest.below(_draw_invitation(canvas, rest, view.invitation))
    else:
        rest = rest.below(canvas.paragraphs(rest, view.lines, "orange"))
    rest = rest.below(draw_chips(canvas, rest, map(chip_of, view.choices)))
    feeds.draw_feeds_across(canvas, rest, display)


def _draw_invitation(canvas: Canvas, room: Box, link: str) -> int:
    lines = canvas.wrap(link, room.width)
    focused = canvas.offer(("copy", link), room._replace(height=len(lines)), Copy(link), "Enter copies it")
    for row, line in enumerate(lines):
        canvas.write(room.x, room.y + row, line, "green", "lit" if focused else None, bold=True)
    return len(lines)


@lru_cache(maxsize=4)
def _qr_code(link: str) -> list[str]:
    """The light modules, so that it also reads on a dark terminal without colour."""
    import segno

    return half_blocks([[not dark for dark in row] for row in segno.make_qr(link, "l").matrix_iter(border=2)])


def _draw_waiting_room(canvas: Canvas, body: Box, view: View, display: Display) -> None:
    """The link has the whole width, so that it stays in one piece. The QR code goes beside the rest."""
    room = body._replace(y=body.y - 1, height=body.height + 1) if len(view.seats) < 2 else body
    room = room.centred(min(room.width - 2, 110), room.height).below(canvas.height >= 30)
    link = view.invitation
    heading = "Send this invitation (a click copies it):" if link else view.status
    canvas.write(room.x, room.y, heading, bold=True, room=room.width)
    room = room.below(1)
    room = room.below(_draw_invitation(canvas, room, link) if link else 0)
    code = _qr_code(link) if link and not canvas.as_ascii and not is_loopback(link) else []
    if code and len(code) <= room.height and len(code[0]) + 36 <= room.width:
        canvas.write_lines(room.right - len(code[0]), room.y, code, "white", "black")
        room = room._replace(width=room.width - len(code[0]) - 2)
    room = room.below(1)

    def draw(box: Box) -> int:
        rows = draw_entries(canvas, box._replace(width=min(box.width, 76)), [*map(chip_of, view.choices)]) + 1
        return rows + canvas.paragraphs(box.below(rows), view.lines, "grey")

    height = min(canvas.measure_rows(room.width, draw), room.height - 2 * bool(display.log))
    canvas.draw_scrolled(room._replace(height=height), display.scroll, draw)
    feeds.draw_feeds(canvas, room.below(height), display)

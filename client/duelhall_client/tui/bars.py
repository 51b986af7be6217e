"""The rows that frame every screen: title and seats on top, the status and the typed line below."""

import math
from collections.abc import Sequence

from duelhall_client.tui.buttons import Chip, control_chip, draw_chip
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.colours import ink_on
from duelhall_client.tui.display import NOTICE_SECONDS, REFUSAL_SECONDS, Display, diagram_of
from duelhall_client.tui.feeds import cue_banner, status_caption
from duelhall_client.wording import clock_text, rating_text, seat_clock, spectators_in_words
from duelhall_shared.pages import AGENDA
from duelhall_shared.replies import Call, SeatView, View
from duelhall_shared.scene import Control

SLOW_SECONDS = 0.3  # after which a message is said to be on its way
LEAST_NAME = 6  # columns of a challenger's name in the banner
_EDITING, _CHOOSING = "Enter takes it, Esc cancels", "Arrows and Enter, a click, or type a key"
_PLAYING = "Type a move, click it, or Tab to the board and use the arrows"
_HELP = Chip(("control", "/help"), Control("/help", "Help"), "F1", "Help")
_SIGN_IN = Chip(("control", "/login"), Control("/login", "Sign in"), "/login", "Sign in")
_MENU = Chip(("menu", ""), "menu", "F2", "Menu")


def draw_header(canvas: Canvas, display: Display) -> None:
    view, frame, row = display.table, display.page or display.view, Box(0, 0, canvas.width, 1)
    canvas.fill(row, "bar")
    if display.trouble:
        warning = f" ! {display.trouble}".ljust(row.width)
        canvas.write(0, 0, warning, "paper", "red", bold=True, room=row.width)
    elif frame and display.call:
        _draw_call(canvas, display.call, frame.call_count - 1, display)
    elif (notice := display.notice) and not display.question:
        canvas.fill(row, "gold")
        canvas.changes_in(max(0.01, display.noticed_at + NOTICE_SECONDS - display.now))
        chips = [*map(control_chip, notice.controls), Chip(("close", ""), "close", "Esc", "Close")]
        end = _draw_to_the_right(canvas, chips, "bar")
        canvas.write(1, 0, notice.text, "yellow", bold=True, room=end - 2)
    else:
        _draw_title(canvas, view, display)
    diagram = diagram_of(display.page)
    seats = view.seats if view else diagram.seats if diagram else ()
    if len(seats) == 2 and not display.question:
        # Each name stands above its hand. With no hands, the player is on the left.
        left = view and next((panel.side for panel in view.panels if panel.side), view.you)
        _draw_seats(canvas, seats[::-1] if seats[1].side == left else seats, view, display)


def _draw_to_the_right(canvas: Canvas, chips: Sequence[Chip], ground: str) -> int:
    """Gives the column where they begin."""
    start = x = canvas.width - sum(chip.width(canvas) for chip in chips)
    for chip in chips:
        draw_chip(canvas, Box(x, 0, chip.width(canvas), 1), chip, ground)
        x += chip.width(canvas)
    return start


def _call_chip(call: Call, control: Control) -> Chip:
    """It shows what to type in its place."""
    chip, command = control_chip(control), control.command.split()[0]
    if call.kind == "challenge":
        return chip._replace(label=command, ink="yellow", bold=True)
    return chip._replace(key="/next") if control is call.controls[0] else chip


def _draw_call(canvas: Canvas, call: Call, others: int, display: Display) -> None:
    """It takes the title's row, so that nothing below moves. Names give way to what is asked."""
    chips = [_call_chip(call, control) for control in call.controls]
    if others > 0:
        chips.append(control_chip(Control(AGENDA, f"+{others} more")))
    left = "" if call.deadline is None else canvas.countdown(call.deadline - display.server_now)
    name = call.names if call.kind == "challenge" and call.title.startswith(call.names) else call.title
    asked = call.title.removeprefix(name)
    spare = canvas.width - canvas.measure(f" {asked}  {call.detail} {left} ")
    spare -= sum(chip.width(canvas) for chip in chips)
    if display.table and display.table.controls and spare >= canvas.measure(name) + _MENU.width(canvas):
        chips.append(_MENU)
    canvas.fill(Box(0, 0, canvas.width, 1), "gold")
    end = _draw_to_the_right(canvas, chips, "bar") - len(left) - 1
    canvas.write(end, 0, left, bold=True)
    x = canvas.write(1, 0, name, "yellow", bold=True, room=max(spare, LEAST_NAME * bool(asked)))
    x = canvas.write(x, 0, asked, "yellow", bold=True, room=end - x - 1)
    canvas.write(x + 2, 0, call.detail, room=end - x - 3)


def _draw_title(canvas: Canvas, view: View | None, display: Display) -> None:
    x = canvas.write(0, 0, " DUEL ", "paper", "yellow", bold=True) + 1
    if display.question or not (view or display.page):
        return
    if view is None:
        chips = [_SIGN_IN] * bool(display.is_guest and display.page and display.page.home) + [_HELP]
        canvas.write(x, 0, display.player, "grey", room=_draw_to_the_right(canvas, chips, "bar") - x)
        return
    progress = (f"game {view.round}, " * (view.round > 1) + f"turn {view.turn}") * bool(view.board)
    about = (
        "watching" if view.you is None else spectators_in_words(view),
        view.terms,
        "✓ fair" * display.dice_checked,
        progress,
        view.code,
    )
    chips = [_MENU if view.controls else _HELP]
    essentials = "  ".join(filter(None, (view.title, *about[:2], progress)))
    spare = canvas.width - x - canvas.measure(essentials) - 11
    for chip in (control_chip(control) for control in view.controls if control.main):
        spare -= chip.width(canvas)
        chips[-1:-1] = [chip._replace(ink="grey")] * (spare >= 0)
    end = _draw_to_the_right(canvas, chips, "bar")
    x = canvas.write(x, 0, view.title, bold=True, room=end - x)
    for words in filter(None, about):
        if x + 2 + canvas.measure(words) < end:
            x = canvas.write(x + 2, 0, words, "dim")


def _draw_seats(canvas: Canvas, seats: Sequence[SeatView], view: View | None, display: Display) -> None:
    """The game's own score stands in the middle where it has one, and the table's beside the names."""
    first, second = seats
    has_points = first.points is not None and second.points is not None
    counts_wins = view is not None and not view.exercise
    if has_points:
        score = f" {first.points} - {second.points} "
    elif view and counts_wins:
        score = f" {first.wins} - {second.wins} " + f"({view.draws} drawn) " * bool(view.draws)
    else:
        score = " - "
    half = (canvas.width - len(score)) // 2
    canvas.write(half, 1, score, *(("paper", "yellow") if has_points else ("plain", None)), bold=True)
    for x, seat in ((0, first), (half + len(score) + 1, second)):
        wins = f" won {seat.wins}" if has_points and counts_wins and (first.wins or second.wins) else ""
        _draw_seat(canvas, Box(x, 1, half - 1, 1), view, seat, wins, display)


def _draw_seat(
    canvas: Canvas, box: Box, view: View | None, seat: SeatView, wins: str, display: Display
) -> None:
    left = seat_clock(seat, display.server_now) if view else None
    if left is not None and left > 0 and seat.clock_ends is not None:
        canvas.changes_in(left % 1 + 0.01)
    clock = "" if left is None else f" {clock_text(left)} "
    is_own = view is not None and seat.side == view.you and not view.one_screen
    words = ["bot" * bool(seat.bot or seat.program), "you" * is_own]
    words += ("weak for now" * seat.warming_up, "AWAY" * seat.away, "muted" * seat.muted, rating_text(seat))
    about = "".join(f" {word}" for word in words if word) + wins
    board, side = display.board, f" {seat.side_name or seat.side} "
    token = board.layout.piece(seat.side) if board and board.layout else None
    ground = token.colour if token and token.colour and canvas.colour else ""
    spare = box.width - 3 - canvas.measure(side) - len(clock) - bool(clock)
    name = seat.name * (seat.name != seat.side_name)
    name_room = min(canvas.measure(name), max(spare // 2, spare - len(about)))
    about_room = min(len(about), spare - name_room)
    x = box.x + (spare - name_room - about_room) * (box.x == 0)
    x = canvas.write(x, box.y, "▶ " if view and seat.side in view.to_move else "  ", "yellow")
    x = canvas.write(x, box.y, side, ink_on(ground) if ground else "paper", ground or seat.side, bold=True)
    x = canvas.write(x + 1, box.y, name, seat.side, bold=True, room=name_room)
    ink = "red" if seat.away else "yellow" if seat.warming_up else "dim"
    x = canvas.write(x, box.y, about, ink, room=about_room)
    ink = "red" if left is not None and left < 20 else "plain"
    canvas.write(x + 1, box.y, clock, *(("paper", ink) if seat.clock_ends else (ink, "bar")), bold=True)


def _status(canvas: Canvas, display: Display) -> tuple[str, str]:
    view, playing = display.table, display.playing
    if display.refusal and (left := display.refused_at + REFUSAL_SECONDS - display.now) > 0:
        canvas.changes_in(left)
        return f"! {display.refusal}", "red"
    if playing and (playing.caption or playing.cue.banner):
        return status_caption(canvas, display), "plain"
    if display.sending_since is not None:
        if (left := display.sending_since + SLOW_SECONDS - display.now) <= 0 or display.pending:
            return "Waiting for the connection…" if display.trouble else "Sending…", "grey"
        canvas.changes_in(left)
    if display.prefix and not display.dialog:
        may_stop = ", or the last again to stop" * bool(display.further_choices(display.prefix))
        return f"Now choose a cell marked +{may_stop}. Esc goes back.", "yellow"
    return (view.status, "yellow" if view.awaiting else "plain") if view else ("", "plain")


def _deadline_words(canvas: Canvas, display: Display) -> str:
    view = display.table
    if view is None or view.deadline is None or display.playing:
        return ""
    left = view.deadline - display.server_now
    what = f"{view.deadline_for}:" if view.deadline_for else "■" * min(math.ceil(left), 12)
    return f"{what} {canvas.countdown(left)}"


def draw_status(canvas: Canvas, display: Display) -> None:
    y = canvas.height - 2
    text, ink = _status(canvas, display)
    spot = canvas.spots.get(display.focus) if display.focus and not display.playing else None
    aside = spot.about if spot and ink != "red" else ""
    if display.page and not text and not display.question:
        hint = _EDITING if display.editing else _PLAYING if display.taps else _CHOOSING
        text, ink, aside = (aside, "grey", "") if aside and not display.editing else (hint, "dim", "")
    elif display.question and not display.refusal:
        text, ink, aside = "Esc goes back" * display.question.optional, "dim", ""
    due, banner = _deadline_words(canvas, display), cue_banner(display)
    # A long one grows upward.
    lines = canvas.wrap(text, canvas.width - 2 - canvas.measure(due) - 2 * bool(due))[:3] or ("",)
    canvas.fill(Box(0, y + 1 - len(lines), canvas.width, len(lines)), "bar")
    x = start = canvas.write(0, y, banner, "paper", "yellow", bold=True) + 1
    for row, line in enumerate(lines, y + 1 - len(lines)):
        x = canvas.write(start, row, line, ink, bold=ink not in ("grey", "dim"))
    room = canvas.width - x - 3
    if due:
        canvas.write(canvas.width - 1 - canvas.measure(due), y, due, "orange")
    elif room > 8:
        canvas.write(canvas.width - 1 - min(room, canvas.measure(aside)), y, aside, "grey", room=room)


def _prompt(display: Display) -> str:
    screen = display.page or display.view
    if display.editing:
        return display.editing.label
    if display.question or screen is None or (display.dialog and display.dialog.options):
        return ""
    return "Any key skips" if display.playing and display.playing.caption else screen.prompt


def _can_chat(view: View | None) -> bool:
    return view is not None and view.you is not None and len(view.seats) == 2


def draw_line(canvas: Canvas, display: Display) -> int:
    """The last row, which alone changes while the player types. Gives the cursor's column."""
    y, line, prompt = canvas.height - 1, display.line, _prompt(display)
    canvas.fill(Box(0, y, canvas.width, 1))
    room = canvas.width - 4 - min(canvas.width // 2, canvas.measure(line.text) + 8)
    x = canvas.write(1, y, prompt, "yellow", room=room)
    x = canvas.write(x, y, " › " if prompt else "› ", "yellow")
    text = line.shown
    before = text[max(0, line.cursor - canvas.width) : line.cursor]
    while before and x + canvas.measure(before) >= canvas.width - 1:
        before = before[1:]
    cursor = canvas.write(x, y, before)
    end = canvas.write(cursor, y, text[line.cursor : line.cursor + 1] or " ", "paper", "plain")
    end = canvas.write(end, y, text[line.cursor + 1 : line.cursor + canvas.width])
    if line.secret:
        hint = f"Ctrl-R {'hides' if line.revealed else 'shows'} it"
        canvas.write(end + 1, y, hint * (end + len(hint) + 2 < canvas.width), "faint")
    elif not display.editing and (found := line.completions(display.commands)):
        canvas.write(end + 1, y, f"Tab: {' '.join(found)}", "dim", room=canvas.width - end - 2)
    elif not (text or display.editing or display.dialog or display.question) and _can_chat(display.table):
        hint = "or chat" if prompt else "type to chat"
        canvas.write(end + 1, y, hint * (end + len(hint) + 2 < canvas.width), "faint")
    return cursor

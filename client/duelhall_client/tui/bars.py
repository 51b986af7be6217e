"""The rows that frame every screen: title and seats on top, the status below."""

import math

from duelhall_client.tui import widgets
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.display import Display
from duelhall_client.wording import card_text, clock_text, seat_clock
from duelhall_shared.replies import SeatView, View


def draw_header(canvas: Canvas, display: Display) -> None:
    view = display.view
    canvas.fill(Box(0, 0, canvas.width, 1), "bar")
    x = canvas.write(0, 0, " DUEL ", "paper", "yellow", bold=True)
    right = f"{view.code}  /help " if view and view.code else "/help "
    canvas.write(canvas.width - len(right), 0, right, "dim")
    if view is None or view.phase == "menu":
        return
    x = canvas.write(x + 1, 0, view.title, bold=True)
    progress = f"  game {view.round}, turn {view.turn}" * bool(view.board) + "  (watching)" * (
        view.you is None
    )
    canvas.write(x, 0, progress, "dim")
    if len(view.seats) == 2:
        score = f" {view.seats[0].wins} - {view.seats[1].wins} " + f" draws {view.draws} " * bool(view.draws)
        half = (canvas.width - len(score)) // 2
        canvas.write(half, 1, score, bold=True)
        _draw_seat(canvas, Box(0, 1, half - 1, 1), view, view.seats[0], display, to_the_right=True)
        _draw_seat(
            canvas,
            Box(half + len(score) + 1, 1, half - 1, 1),
            view,
            view.seats[1],
            display,
            to_the_right=False,
        )


def _draw_seat(
    canvas: Canvas, box: Box, view: View, seat: SeatView, display: Display, to_the_right: bool
) -> None:
    left = seat_clock(seat, display.server_now)
    canvas.moving |= seat.clock_ends is not None
    clock = "" if left is None else f" {clock_text(left)}"
    about = " bot" * bool(seat.bot) + " you" * (seat.side == view.you) + " AWAY" * seat.away
    name_room = min(canvas.measure(seat.name), box.width - 6 - len(clock) - len(about))
    x = box.x + (box.width - 6 - name_room - len(clock) - len(about)) * to_the_right
    x = canvas.write(x, box.y, "▶ " if seat.side in view.to_move else "  ", "yellow")
    x = canvas.write(x, box.y, f" {seat.side} ", "paper", seat.side, bold=True)
    x = canvas.write(x + 1, box.y, seat.name, seat.side, bold=True, room=name_room)
    x = canvas.write(x, box.y, about, "red" if seat.away else "dim")
    canvas.write(x, box.y, clock, "red" if left is not None and left < 20 else "plain", bold=True)


def draw_status(canvas: Canvas, display: Display) -> None:
    view, y = display.view, canvas.height - 1
    text, ink = view.status if view else "", "yellow" if view and view.awaiting else "plain"
    if display.trouble or display.refusal:
        text, ink = f"! {display.trouble or display.refusal}", "red"
    elif display.playing and (display.playing.caption or display.playing.cue.banner):
        text, ink = widgets.status_caption(canvas, display), "plain"
    elif display.prefix:
        text = "Now choose a cell marked +. Esc goes back."
    lines = canvas.wrap(text, canvas.width - 2)[:3]  # a long reason grows upward
    canvas.fill(Box(0, y + 1 - max(1, len(lines)), canvas.width, max(1, len(lines))), "bar")
    x = 0
    for row, line in enumerate(lines, y + 1 - len(lines)):
        x = canvas.write(1, row, line, ink, bold=True)
    aside = _focus_words(display)
    if view and view.deadline and not display.playing:
        canvas.moving = True
        left = max(0, math.ceil(view.deadline - display.server_now))
        aside = f"{'■' * min(left, 12)} {left} s"
    room = canvas.width - x - 3
    canvas.write(
        canvas.width - 1 - min(room, canvas.measure(aside)), y, aside, "grey", room=room if room > 8 else 0
    )


def _focus_words(display: Display) -> str:
    view, focus = display.view, display.focus
    if view is None or focus is None or display.playing:
        return ""
    if focus[0] == "cell" and view.board:
        mark = next((mark for mark in view.board.marks if mark.at == focus[1]), None)
        about = (card_text(mark.card) if mark.card else mark.words) if mark else "arrows + Enter, or click"
        return f"{focus[1]}: {about}"
    item = widgets.items_of(view).get(focus)
    return card_text(item.card) if item and item.card else ""

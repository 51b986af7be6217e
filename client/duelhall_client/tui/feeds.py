"""What has happened at a table, in three lists that never push each other away: moves, notes and chat."""

import math
from collections.abc import Sequence
from itertools import dropwhile

from duelhall_client.tui.actions import SetValue
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.display import Display, Entry
from duelhall_client.wording import side_initials
from duelhall_shared.scene import Move


def cue_banner(display: Display) -> str:
    """It leads the status row. A stage has it as its title."""
    cue = display.playing.cue if display.playing else None
    return f" {cue.banner} " if cue and cue.banner and not cue.stage else ""


def status_caption(canvas: Canvas, display: Display) -> str:
    """A cue's text stands in the status row if it fits there, and else in the log at once."""
    caption = display.playing.caption if display.playing else ""
    return caption if canvas.measure(f"{cue_banner(display)} {caption}") <= canvas.width - 2 else ""


def log_rows(canvas: Canvas, display: Display, width: int, most: int, *kinds: str) -> list[Entry]:
    """The last rows of these kinds, wrapped: up to about `most`, and those scrolled past."""
    rows: list[Entry] = []
    for entry in reversed(display.log[: len(display.log) - bool(status_caption(canvas, display))]):
        if len(rows) >= most + display.scrolled:
            break
        if entry.kind in kinds:
            who = entry.who
            text = f"{who} {entry.text}" if who else entry.text
            first, *rest = canvas.wrap(text, width - bool(who)) or [""]
            # Chat's later lines are indented, so that none can pass for a line of the server's.
            later = (Entry(entry.kind, " " * bool(who) + line, entry.ink, continued=True) for line in rest)
            rows[:0] = [entry._replace(text=first), *later]
    return rows


def draw_rows(canvas: Canvas, room: Box, rows: list[Entry], display: Display) -> None:
    if room.height <= 0:
        return
    scrolled = max(0, min(display.scrolled, len(rows) - room.height))
    canvas.log_scrolled = max(canvas.log_scrolled, scrolled)
    rows = rows[: len(rows) - scrolled][-room.height :]
    if not scrolled:  # the tail of an entry would only puzzle
        rows = list(dropwhile(lambda row: row.continued, rows)) or rows
    for y, row in enumerate(rows, room.y):
        canvas.write(room.x, y, row.text, "plain" if row.kind == "chat" else row.ink, room=room.width)
        canvas.write(room.x, y, row.who, row.ink, bold=True, room=room.width)


def _move_columns(canvas: Canvas, moves: Sequence[Move], width: int) -> int:
    texts = (canvas.measure(move.text) + len(move.verdict) + bool(move.verdict) for move in moves)
    return max(1, min(2 if width < 60 else 4, width // (len(str(len(moves))) + 5 + max(texts, default=0))))


def draw_moves(
    canvas: Canvas, room: Box, moves: Sequence[Move], display: Display, current: int, id: str = ""
) -> int:
    """Those around move number `current`. With an `id` they can be chosen. Gives the rows used."""
    across, digits = _move_columns(canvas, moves, room.width), len(str(len(moves)))
    initials = side_initials(position.seats if (position := display.position) else ())
    rows, width = math.ceil(len(moves) / across), room.width // across
    top = max(0, min((current - 1) // across - room.height // 2, rows - room.height))
    for index in range(top * across, min(len(moves), (top + room.height) * across)):
        move, number = moves[index], index + 1
        box = Box(room.x + index % across * width, room.y + index // across - top, width, 1)
        go = SetValue(id, str(number))
        focused = bool(id) and canvas.offer(("move", go.value), box, go, move.verdict)
        here = bool(id) and number == current
        canvas.fill(box, "lit" if focused else "gold" if here else "paper")
        x = canvas.write(box.x, box.y, "▶" if here else "▸" if focused else " ", "yellow")
        x = canvas.write(x, box.y, f"{number:>{digits}} ", "dim")
        x = canvas.write(x, box.y, initials[move.side], move.side, bold=True) + 1
        spare = box.right - x - len(move.verdict) - bool(move.verdict)
        x = canvas.write(x, box.y, move.text, "plain" if number == current else "grey", room=max(6, spare))
        canvas.write(x + 1, box.y, move.verdict, "orange", bold=True, room=box.right - x - 1)
    return min(rows, room.height)


def _share(rows: int, needs: list[int]) -> list[int]:
    """Rows in turn to each that still needs one. The last goes first."""
    shares = [0] * len(needs)
    while rows and shares != needs:
        for index in reversed(range(len(needs))):
            if rows and shares[index] < needs[index]:
                shares[index], rows = shares[index] + 1, rows - 1
    return shares


def draw_feeds(canvas: Canvas, room: Box, display: Display, moves: Sequence[Move] = ()) -> None:
    """One above the other. Where the moves have no room, the latest are told among the notes."""
    moves = moves if room.height >= 8 else ()
    notes = log_rows(canvas, display, room.width, room.height, "note", "" if moves else "move")
    chat = log_rows(canvas, display, room.width, room.height, "chat")
    titled = room.height >= 5
    needs = [math.ceil(len(moves) / _move_columns(canvas, moves, room.width)), len(notes), len(chat)]
    shares = _share(max(0, room.height - titled * sum(map(bool, needs))), needs)
    for title, rows, share in zip(("Moves", "Notes", "Chat"), (None, notes, chat), shares, strict=True):
        if share:
            room = room.below(canvas.heading(room, title * titled, "dim"))
            if rows is None:
                draw_moves(canvas, room._replace(height=share), moves, display, len(moves))
            else:
                draw_rows(canvas, room._replace(height=share), rows, display)
            room = room.below(share)


def draw_feeds_across(canvas: Canvas, room: Box, display: Display, moves: Sequence[Move] = ()) -> None:
    """Side by side, for a strip that is wide and low."""
    if moves and room.width >= 100 and room.height >= 3:
        draw_moves(canvas, room._replace(width=32), moves, display, len(moves))
        room = room.beside(34)
    else:
        moves = ()
    if any(entry.kind == "chat" for entry in display.log):
        talk = room.beside(room.width * 9 // 20 + 2)
        canvas.write_lines(talk.x - 2, room.y, "│" * room.height, "faint")
        draw_rows(canvas, talk, log_rows(canvas, display, talk.width, room.height, "chat"), display)
        room = room._replace(width=talk.x - room.x - 3)
    notes = log_rows(canvas, display, room.width, room.height, "note", "" if moves else "move")
    draw_rows(canvas, room, notes, display)

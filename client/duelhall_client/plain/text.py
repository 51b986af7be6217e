"""A view as lines of text."""

import re
import textwrap
from collections import Counter

from duelhall_client.charset import displayable
from duelhall_client.signs import Sign, piece_of, pieces_at, signs_on, top_of
from duelhall_client.wording import (
    card_text,
    clock_text,
    page_text,
    rating_text,
    seat_clock,
    spectators_in_words,
    time_left,
)
from duelhall_shared.layouts import Layout, Piece
from duelhall_shared.prose import WIDTH
from duelhall_shared.replies import Article, SeatView, View
from duelhall_shared.scene import Board, Choice, Item, Panel
from duelhall_shared.text_layout import ROOM, fit_layout, is_text


def _grid_lines(board: Board, frames: dict[str, str]) -> list[str]:
    columns = board.column_labels or range(1, len(board.rows[0]) + 1)
    lines = ["   " + "".join(f"{column:>2} " for column in columns).rstrip()]
    for row, holders in enumerate(board.rows, 1):
        cells = (holder.join(frames.get(f"{row},{column}", "  ")) for column, holder in enumerate(holders, 1))
        lines.append(f"{board.row_labels[row - 1] if board.row_labels else row:>2} {''.join(cells)}".rstrip())
    return lines


def _layout_lines(board: Board, layout: Layout, frames: dict[str, str]) -> list[str]:
    text = fit_layout(layout, *ROOM, tallest=1)
    signs = [Sign(point, place.label) for point, place in text.texts]
    for place in layout.places:
        pieces = pieces_at(board, place.cell) if place.cell else []
        signs += () if is_text(place) else signs_on(text, place, pieces, in_colour=False)
    for cell in (cell for cell in frames if cell in layout.cells):
        pieces, frame = pieces_at(board, cell), frames[cell]
        x, y = top_of(text, layout.cells[cell], len(pieces))
        width = len(pieces[-1].letter) if pieces else 1
        signs += (Sign((x - (width + 1) // 2, y), frame[0]), Sign((x + width // 2 + 1, y), frame[1]))
    letters = {(x + at, y): one for (x, y), letters, _ in signs for at, one in enumerate(letters)}
    lines = ("".join(letters.get((x, y), " ") for x in range(text.width + 2)) for y in range(text.height))
    return [f" {displayable(line, as_ascii=True)}".rstrip() for line in lines if line.strip()]


def _piece_lines(board: Board, layout: Layout) -> list[str]:
    """The picture in words, which is also the key to its letters."""
    places: dict[Piece, list[str]] = {piece: [] for piece in layout.pieces}
    for cell, place in layout.cells.items():
        for piece, count in Counter(pieces_at(board, cell)).items():
            about = (board.label(cell), f"({place.words})" * bool(place.words), f"x{count}" * (count > 1))
            places.setdefault(piece, []).append(" ".join(filter(None, about)))
    lines: list[str] = []
    for side in ("X", "O", None):
        told = (f"{p.letter} {p.name}: {', '.join(at)}." for p, at in places.items() if at and p.side == side)
        lines += textwrap.wrap(" ".join(told), WIDTH, initial_indent="  ", subsequent_indent="    ")
    return lines


def board_lines(board: Board) -> list[str]:
    """The last move stands in (), a winning line in **, a guarded stone in []."""
    frames = {mark.at: "[]" for mark in board.marks if mark.guarded}
    frames |= dict.fromkeys(board.last, "()") | dict.fromkeys(board.line, "**")
    if board.layout:
        lines = _layout_lines(board, board.layout, frames) + _piece_lines(board, board.layout)
    else:
        lines = _grid_lines(board, frames)
    for mark in board.marks:
        about = f"{mark.card.owner} {card_text(mark.card)}" if mark.card else mark.words
        if mark.ghost and not about:
            about = f"{piece_of(board, mark.ghost).name} could play here {mark.badge}".rstrip()
        lines += [f"  {board.label(mark.at)}: {about}"] * bool(about)
    for arrow in board.arrows:
        lines.append(f"  {arrow.label or 'Marked'}: {' to '.join(map(board.label, arrow.cells))}")
    return lines


def _in_labels(action: str, board: Board | None) -> str:
    return re.sub(r"\d+,\d+", lambda cell: board.label(cell[0]), action) if board else action


def _seat_words(seat: SeatView, view: View) -> str:
    is_own = seat.side == view.you and not view.one_screen
    about = (seat.side_name or seat.side, "bot" * bool(seat.bot or seat.program), "you" * is_own)
    return f"{seat.name} ({', '.join(filter(None, (*about, rating_text(seat))))})"


def _item_line(item: Item, board: Board | None) -> str:
    card = card_text(item.card) if item.card else ""
    if item.piece and board and (name := piece_of(board, item.piece).name).lower() != item.label.lower():
        card = name
    why = f"({item.why})" if item.why and not item.card else ""
    return f"{'*' if item.chosen else ' '} " + "  ".join(filter(None, (item.label, card, item.detail, why)))


def _choice_line(choice: Choice) -> str:
    detail = f"  - {choice.detail}" if choice.detail else ""
    return f"{'*' if choice.chosen else ' '}{choice.key:>2}. {choice.label}{detail}"


def _panel_lines(panel: Panel, board: Board | None) -> list[str]:
    meters = [f"{meter.label} {meter.value}/{meter.most}" for meter in panel.meters]
    heading = f"{panel.title}: {', '.join([*meters, *panel.lines])}".rstrip()
    if panel.items and all(item.card and not item.card.values for item in panel.items):
        return [f"{heading} {len(panel.items)} face down"]
    return [
        heading,
        *(board_lines(panel.board) if panel.board else ()),
        *(_item_line(item, board) for item in panel.items),
    ]


def page_lines(page: Article) -> list[str]:
    text = page_text(page)
    width = max(len(line) for line in (page.title + "  ", *text))
    return [
        f"+-{f' {page.title} ':-<{width}}-+",
        *(f"| {line:<{width}} |" for line in text),
        f"+-{'-' * width}-+",
    ]


def _deadline_lines(view: View) -> list[str]:
    if view.deadline is None:
        return []
    left = time_left(view.deadline - (view.now or 0))
    if view.deadline_for:
        return [f"{view.deadline_for}: {left} left."]
    return [f"Time is up in {left}."] if view.awaiting else []


def sections(view: View) -> dict[str, list[str]]:
    """The parts of a view, so that only those that have changed need be printed."""
    now, window = view.now or 0, view.window
    sides = " against ".join(_seat_words(seat, view) for seat in view.seats)
    clocks = [
        f"{seat.name} {clock_text(left)}"
        for seat in view.seats
        if (left := seat_clock(seat, now)) is not None
    ]
    choices = list(map(_choice_line, view.choices))
    board = board_lines(view.board) if view.board else []
    panels = [line for panel in view.panels for line in _panel_lines(panel, view.board)]
    if view.phase == "menu":
        return {"menu": ["", view.title, *board, *view.lines, *panels, *choices]}
    return {
        "sides": [f"{view.title}: {sides}."] if view.board else [],
        "info": [view.info] if view.info else [],
        "lines": [] if view.invitation else list(view.lines),
        "board": [] if window else board,
        "panels": [] if window else panels,
        "window": [
            f"[{window.title}]",
            *window.lines,
            *(_item_line(item, view.board) for item in window.items),
        ]
        if window
        else [],
        "invitation": [f"Invitation: {view.invitation}", *view.lines] if view.invitation else [],
        "hint": [f"Hint: {_in_labels(view.hint, view.board)}"] if view.hint else [],
        "clocks": [f"Clocks: {', '.join(clocks)}."] if clocks else [],
        "deadline": _deadline_lines(view),
        "spectators": [f"{spectators_in_words(view).capitalize()}."] if view.spectators else [],
        "status": [f"Turn {view.turn}. {view.status}" if view.phase == "playing" else view.status],
        "choices": [] if view.more else choices,
    }

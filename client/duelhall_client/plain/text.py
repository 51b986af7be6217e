"""A view as lines of text."""

from duelhall_client.wording import (
    card_text,
    clock_text,
    page_text,
    rating_text,
    seat_clock,
    spectators_in_words,
    time_left,
)
from duelhall_shared.replies import Article, SeatView, View
from duelhall_shared.scene import Board, Choice, Item, Panel


def board_lines(board: Board) -> list[str]:
    """The last move stands in (), a winning line in **, a guarded stone in []."""
    frames = {mark.at: "[]" for mark in board.marks if mark.guarded}
    frames |= dict.fromkeys(board.last, "()") | dict.fromkeys(board.line, "**")
    columns = board.column_labels or range(1, len(board.rows[0]) + 1)
    lines = ["   " + "".join(f"{column:>2} " for column in columns).rstrip()]
    for row, holders in enumerate(board.rows, 1):
        cells = (holder.join(frames.get(f"{row},{column}", "  ")) for column, holder in enumerate(holders, 1))
        lines.append(f"{board.row_labels[row - 1] if board.row_labels else row:>2} {''.join(cells)}".rstrip())
    for mark in board.marks:
        about = f"{mark.card.owner} {card_text(mark.card)}" if mark.card else mark.words
        about = about or (f"{mark.ghost} could play here {mark.badge}".rstrip() if mark.ghost else "")
        lines += [f"  {board.label(mark.at)}: {about}"] * bool(about)
    return lines


def _seat_words(seat: SeatView, view: View) -> str:
    is_own = seat.side == view.you and not view.one_screen
    about = (seat.side, "bot" * bool(seat.bot or seat.program), "you" * is_own)
    return f"{seat.name} ({', '.join(filter(None, (*about, rating_text(seat))))})"


def _item_line(item: Item) -> str:
    card = card_text(item.card) if item.card else ""
    why = f"({item.why})" if item.why and not card else ""
    return f"{'*' if item.chosen else ' '} " + "  ".join(filter(None, (item.label, card, item.detail, why)))


def _choice_line(choice: Choice) -> str:
    detail = f"  - {choice.detail}" if choice.detail else ""
    return f"{'*' if choice.chosen else ' '}{choice.key:>2}. {choice.label}{detail}"


def _panel_lines(panel: Panel) -> list[str]:
    meters = [f"{meter.label} {meter.value}/{meter.most}" for meter in panel.meters]
    heading = f"{panel.title}: {', '.join([*meters, *panel.lines])}".rstrip()
    if panel.items and all(item.card and not item.card.values for item in panel.items):
        return [f"{heading} {len(panel.items)} face down"]
    return [heading, *map(_item_line, panel.items)]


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
    panels = [line for panel in view.panels for line in _panel_lines(panel)]
    if view.phase == "menu":
        return {"menu": ["", view.title, *board, *view.lines, *panels, *choices]}
    return {
        "sides": [f"{view.title}: {sides}."] if view.board else [],
        "info": [view.info] if view.info else [],
        "lines": [] if view.invitation else list(view.lines),
        "board": [] if window else board,
        "panels": [] if window else panels,
        "window": [f"[{window.title}]", *window.lines, *map(_item_line, window.items)] if window else [],
        "invitation": [f"Invitation: {view.invitation}", *view.lines] if view.invitation else [],
        "hint": [f"Hint: {view.hint}"] if view.hint else [],
        "clocks": [f"Clocks: {', '.join(clocks)}."] if clocks else [],
        "deadline": _deadline_lines(view),
        "spectators": [f"{spectators_in_words(view).capitalize()}."] if view.spectators else [],
        "status": [f"Turn {view.turn}. {view.status}" if view.phase == "playing" else view.status],
        "choices": [] if view.more else choices,
    }

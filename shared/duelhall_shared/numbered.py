"""Any page as a view of lines and numbered choices: for `--plain`, and for clients that know no pages."""

from datetime import UTC, datetime, tzinfo

from msgspec.structs import replace

from duelhall_shared import pages
from duelhall_shared.pages import Button, Page, Row, Rung
from duelhall_shared.prose import grid_lines, prose_lines
from duelhall_shared.replies import View
from duelhall_shared.scene import Board, Choice, Item, Panel

_ROOM = 70  # for a label and its detail, on a line of 80


def as_choice(button: Button) -> Choice:
    return Choice(button.key, button.label, button.detail, button.chosen, button.id, button.role)


def _row_choices(row: Row, zone: tzinfo) -> list[Choice]:
    first, *others = row.buttons
    day = "" if row.when is None else f" ({datetime.fromtimestamp(row.when, zone).date()})"
    return [Choice(first.key, first.label, first.detail + day, first.chosen), *map(as_choice, others)]


def _rung_choice(rung: Rung) -> Choice:
    """A star marks one that is cleared. The record follows where the line has room."""
    button = rung.button
    detail = f"{button.detail} ({rung.record})"
    fits = rung.record and len(button.label + detail) <= _ROOM
    return replace(as_choice(button), detail=detail if fits else button.detail, chosen=rung.cleared)


def numbered_view(page: Page, zone: tzinfo = UTC) -> View:
    """`zone` is the reader's, for dates."""
    lines: list[str] = [page.subtitle] if page.subtitle else []
    choices: list[Choice] = []
    panels: list[Panel] = []
    board: Board | None = None
    for part in page.parts:
        match part:
            case pages.Text():
                lines += part.lines
            case pages.Prose():
                lines += prose_lines(part.passages)
            case pages.Grid():
                lines += (*filter(None, [part.title]), *grid_lines([part.header, *part.rows]))
            case pages.Share():
                lines.append(f"{part.label}: {part.text}")
            case pages.Buttons():
                choices += map(as_choice, part.buttons)
            case pages.Tiles():
                choices += (as_choice(tile.button) for tile in part.tiles)
            case pages.Rows():
                choices += (choice for row in part.rows for choice in _row_choices(row, zone))
            case pages.Ladder():
                choices += map(_rung_choice, part.rungs)
            case pages.Form():
                choices += (Choice(f.key, f"{f.id}: {f.value}", f.help) for f in part.fields)
            case pages.Diagram():
                board = part.board
                panels += part.panels
            case pages.Cards():
                items = (Item(c.button.label, action=c.button.key, card=c.card) for c in part.cards)
                panels.append(Panel(part.title, items=tuple(items)))
    return View(
        code=None,
        game=None,
        seq=0,
        phase="menu",
        awaiting=not page.goodbye,
        turn=0,
        you=None,
        to_move=(),
        rows=board.rows if board else (),
        legal=(),
        result=None,
        title=page.title,
        prompt=page.prompt,
        board=board,
        panels=tuple(panels),
        lines=tuple(lines),
        choices=tuple(choices),
        tournament=page.tournament,
        home=page.home,
        goodbye=page.goodbye,
        notes=page.notes,
        more=page.more,
        id=page.id,
    )

"""Any page as a view of lines and numbered choices: for a client that has not asked for pages."""

from datetime import UTC, datetime, tzinfo
from unicodedata import east_asian_width

from msgspec.structs import replace

from duelhall_shared import pages
from duelhall_shared.pages import Button, CardButton, Page, Row, Rung
from duelhall_shared.prose import grid_lines, prose_lines
from duelhall_shared.replies import View
from duelhall_shared.scene import Board, Choice, Panel
from duelhall_shared.text import time_left

_ROOM = 70  # for a label and its detail, on a line of 80
_MOVES_AROUND = 8
_LABEL_ROOM = 34  # that a label keeps beside a long detail


def as_choice(button: Button) -> Choice:
    return Choice(button.key, button.label, button.detail, button.chosen, button.id, button.role)


def _row_choices(row: Row, zone: tzinfo, now: float) -> list[Choice]:
    first, *others = row.buttons
    day = "" if row.when is None else f" ({datetime.fromtimestamp(row.when, zone).date()})"
    left = "" if row.deadline is None else f" {time_left(row.deadline - now)}"
    label = _clipped(first.label, max(_LABEL_ROOM, _ROOM - _columns(first.detail + day + left)))
    detail = first.detail + day + left
    return [Choice(first.key, label, detail, first.chosen), *(as_choice(b) for b in others if not b.minor)]


def _card_choice(held: CardButton) -> Choice:
    card = held.card
    about = (" ".join(card.values), "★" * card.stars, card.kind, held.why and f"({held.why})")
    return replace(as_choice(held.button), detail="  ".join(filter(None, about)))


def _columns(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _clipped(text: str, room: int) -> str:
    if _columns(text) <= room:
        return text
    text = text[:room]
    while text and _columns(text) > room - 3:
        text = text[:-1]
    return f"{text}..."


def _rung_choice(rung: Rung) -> Choice:
    """A star marks one that is cleared. The record follows where the line has room."""
    button = rung.button
    detail = f"{button.detail} ({rung.record})"
    fits = rung.record and len(button.label + detail) <= _ROOM
    return replace(as_choice(button), detail=detail if fits else button.detail, chosen=rung.cleared)


def _variations(part: pages.Moves) -> str:
    """The moves around the current one, with variations in brackets."""
    words, moves = [], part.moves
    for at in range(max(0, part.current - _MOVES_AROUND), min(len(moves), part.current + _MOVES_AROUND)):
        move, after = moves[at], moves[at + 1 : at + 2]
        closed = move.depth - sum(one.depth - one.starts for one in after)
        text = f"{'>' * (at + 1 == part.current)}{move.number or at + 1}.{move.text}"
        words.append("(" * move.starts + text + ")" * closed)
    return " ".join(words)


def numbered_view(page: Page, zone: tzinfo = UTC, now: float = 0) -> View:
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
            case pages.Share() if not part.secret:
                lines.append(f"{part.label}: {part.text}")
            case pages.FileBox():
                lines.append(f"{part.label}:")
            case pages.Buttons():
                choices += (as_choice(button) for button in part.buttons if not button.minor)
            case pages.Tiles(button=Button() as button):
                choices.append(as_choice(button))
            case pages.Tiles():
                lines += filter(None, [part.title])
                choices += (as_choice(tile.button) for tile in part.tiles)
            case pages.Rows():
                choices += (choice for row in part.rows for choice in _row_choices(row, zone, now))
            case pages.Ladder():
                choices += map(_rung_choice, part.rungs)
            case pages.Form() if part.key:
                choices.append(Choice(part.key, part.title, part.summary))
            case pages.Form():
                choices += (Choice(f.key, f"{f.id}: {f.value}", f.help) for f in part.fields)
            case pages.Diagram():
                board = part.board
                panels += part.panels
            case pages.Lines():
                rated = (f"{one.score:>11}  {'  '.join(one.moves)}" for one in part.lines)
                lines += (
                    f"{part.title}.",
                    *filter(None, [part.note]),
                    *(_clipped(one, _ROOM) for one in rated),
                )
                choices.append(as_choice(part.switch))
            case pages.Moves() if any(move.depth for move in part.moves):
                lines.append(_variations(part))
            case pages.Cards():
                lines.append(part.title)
                choices += map(_card_choice, part.cards)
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
        secret=pages.asks_for_password(page.parts),
        sign_in=pages.SignIn() in page.parts,
        file_wanted=pages.file_wanted(page),
        home=page.home,
        goodbye=page.goodbye,
        notes=page.notes,
        more=page.more,
        id=page.id,
    )

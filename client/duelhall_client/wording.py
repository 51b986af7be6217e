"""Phrases that both terminal clients use."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from itertools import zip_longest

from msgspec.structs import replace

from duelhall_client.conversation import Message
from duelhall_client.passwords import masked
from duelhall_client.signs import pieces_at
from duelhall_shared.prose import grid_lines, prose_lines
from duelhall_shared.replies import Article, Chat, SeatView, View
from duelhall_shared.scene import Board, Card, Mark, Move
from duelhall_shared.text import is_quit, quoted

VERDICTS = {
    "fair": "Dice checked: the seed is as promised.",
    "unused": "Dice checked: the seed is as promised, but your entropy was not used.",
    "unfair": "UNFAIR: the seed is not the one that the server promised before the game.",
}


def spectators_in_words(view: View) -> str:
    if view.host_watches:
        return f"the host{f' and {view.spectators - 1} more' * (view.spectators > 1)} watching"
    return f"{view.spectators} watching" * bool(view.spectators)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(max(0, seconds)), 60)
    hours = minutes // 60
    if hours >= 24:
        return f"{hours // 24}d {hours % 24}h"
    return f"{hours}h {minutes % 60:02}m" if minutes >= 200 else f"{minutes}:{rest:02}"


def time_left(seconds: float) -> str:
    return f"{math.ceil(max(0, seconds))} s" if seconds < 100 else clock_text(seconds)


def credited(moves: Sequence[Move], seats: Sequence[SeatView]) -> Sequence[Move]:
    """Once the seats have exchanged sides, a side no longer says who moved, so each move gets a name."""
    both_moved = len({move.seat for move in moves}) == len(seats) == 2
    if not both_moved or all(move.side == seats[move.seat].side for move in moves):
        return moves
    return [replace(move, text=f"{seats[move.seat].name}: {move.text}") for move in moves]


def side_initials(seats: Sequence[SeatView]) -> dict[str, str]:
    """For a list of moves: X and O, unless the sides have names that begin differently."""
    initials: dict[str, str] = {seat.side: seat.side_name[:1] for seat in seats if seat.side_name}
    return initials if len(set(initials.values())) == 2 else {"X": "X", "O": "O"}


def cell_words(board: Board, mark: Mark) -> str:
    """What a cell holds beyond an X or an O, and what its mark says."""
    if mark.card:
        return card_text(mark.card)
    names = Counter(piece.name for piece in pieces_at(board, mark.at)) if board.layout else {}
    held = (name + f" x{count}" * (count > 1) for name, count in names.items())
    return ", ".join(filter(None, (*held, mark.words)))


def date_text(when: float) -> str:
    """In this computer's time zone. Today's dates give the hour."""
    moment, today = datetime.fromtimestamp(when), date.today()
    if moment.date() == today:
        return f"today {moment:%H:%M}"
    return f"{moment.day} {moment:%b}{f' {moment.year}' * (moment.year != today.year)}"


def rating_text(seat: SeatView) -> str:
    return seat.rating + ("" if seat.rating_change is None else f" {seat.rating_change:+}")


def seat_clock(seat: SeatView, now: float) -> float | None:
    return seat.clock if seat.clock_ends is None else seat.clock_ends - now


def speaker(chat: Chat) -> str:
    """The brackets keep a nickname from passing for the server's own words."""
    return f"<{chat.sender}>"


def page_text(page: Article) -> tuple[str, ...]:
    """The table in aligned columns, folded in two where it is long and narrow; then the lines."""
    rows = grid_lines(page.table)
    width = max(map(len, rows), default=0)
    if len(rows) > 10 and width <= 36:
        half = (len(rows) + 1) // 2
        rows = tuple(f"{a:{width}}   {b}" for a, b in zip_longest(rows[:half], rows[half:], fillvalue=""))
    lines = page.lines or prose_lines(page.passages)
    return (*map(str.rstrip, rows), *[""] * bool(rows and lines), *lines)


def card_text(card: Card) -> str:
    if not card.values:
        return "face down"
    values = zip(("top", "right", "bottom", "left"), card.values, strict=False)
    sides = ", ".join(f"{side} {value}" for side, value in values)
    about = ", ".join(part for part in ("★" * card.stars, card.kind, card.badge) if part)
    return f"{card.name} ({about}): {sides}"


def outage_words(view: View | None, *, stopped: bool, embedded: bool) -> str:
    """`stopped`: the server said so itself. Only then is it known that no clock runs."""
    if stopped and embedded:
        return "The host's Duel is closed: reconnecting once it is open again."
    if stopped:
        return "The server is restarting: reconnecting. The clocks wait."
    timed = view and view.you and (view.deadline or any(seat.clock_ends for seat in view.seats))
    cause = "The host's Duel is closed or out of reach" if embedded else "The connection is lost"
    return f"{cause}: reconnecting.{' Your clock may be running.' if timed else ''}"


def name_of(message: Message) -> str:
    text = message.get("text") or message.get("action") or ""
    return quoted(text, 24) if text and masked(text, bool(message.get("secret"))) == text else "Your choice"


def unsent_words(messages: Sequence[Message], view: View | None) -> str:
    """For somebody who leaves while the server is out of reach."""
    lost = [name_of(message) for message in messages if not is_quit(message.get("text", ""))]
    words = [f"The server never confirmed {', '.join(lost)}."] if lost else []
    if len(lost) < len(messages):
        in_game = view and view.you and view.phase == "playing"
        words.append(f"The server did not hear your quit{', so you have not resigned' if in_game else ''}.")
    return " ".join(words)

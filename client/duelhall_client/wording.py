"""Phrases that both terminal clients use."""

import math

from duelhall_shared.replies import Chat, SeatView
from duelhall_shared.scene import Card


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(max(0, seconds)), 60)
    return f"{minutes}:{rest:02}"


def seat_clock(seat: SeatView, now: float) -> float | None:
    return seat.clock if seat.clock_ends is None else seat.clock_ends - now


def speaker(chat: Chat) -> str:
    """The brackets keep a nickname from passing for the server's own words."""
    return f"<{chat.sender}>"


def card_text(card: Card) -> str:
    if not card.values:
        return "face down"
    sides = ", ".join(
        f"{side} {value}"
        for side, value in zip(("top", "right", "bottom", "left"), card.values, strict=False)
    )
    about = ", ".join(part for part in ("★" * card.stars, card.kind, card.badge) if part)
    return f"{card.name} ({about}): {sides}"

"""What is worth calling a player back to the terminal for, and what its title says meanwhile."""

from typing import NamedTuple

from duelhall_client.conversation import Update
from duelhall_shared.replies import Chat, View

AWAY_SECONDS = 10  # with no key for this long, a player may be looking elsewhere


class Alert(NamedTuple):
    words: str
    always: bool = False  # also for somebody who has just typed


def alert_for(update: Update, before: View | None) -> Alert | None:
    view = update.view or before
    notes = (news for news in update.news if not isinstance(news, Chat))
    if urgent := next((note for note in notes if note.urgent or note.call), None):
        return Alert(urgent.text, always=True)
    if view is None or view.you is None:
        return None
    rival = next((seat for seat in view.seats if seat.side != view.you), None)
    if rival is None:
        return None
    if before is None or before.code != view.code:  # a challenge was accepted, or a round has begun
        return Alert(f"Your game against {rival.name}") if view.phase == "playing" and not rival.bot else None
    if view.phase == "playing" and before.phase == "waiting" and not rival.bot:
        return Alert(f"{rival.name} is here", always=before.fairness is None)  # else we have only just come
    if any(isinstance(news, Chat) and not news.bot and news.sender == rival.name for news in update.news):
        return Alert(f"{rival.name} has written")
    if view.awaiting and not before.awaiting:
        return Alert(f"{rival.name} has moved" if view.played and not view.result else view.status)
    return None


def title_for(view: View | None, alert: str) -> str:
    if alert:
        return f"(!) {alert} - Duel"
    if view and view.phase == "playing" and view.awaiting:
        return "Your turn - Duel"
    return f"{view.title} - Duel" if view and view.code else "Duel"

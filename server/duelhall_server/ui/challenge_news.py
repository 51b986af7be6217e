"""Telling a player of challenges, and of what became of their own, wherever they are."""

from typing import Any

from duelhall_server.hall.challenges import terms_of
from duelhall_server.ui.challenge_terms import in_words
from duelhall_server.ui.person_names import person_name
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control

MOST_TOLD = 3  # of new challenges at once
_OUTCOMES = {
    "accepted": "{} has accepted your challenge.",
    "seated": "{} has accepted your challenge.",
    "declined": "{} has declined your challenge.",
    "expired": "Your challenge to {} has expired.",
}


async def tell_of_challenges(session: Session) -> None:
    """An open challenge is told once to each connection, and an outcome once."""
    me, known = session.player.person.id, session.challenges
    rows = await session.hall.challenges.of(session.player)
    waiting = [row for row in rows if row.challenged == me and row.state == "open"]
    session.challenges = tuple(row.code for row in waiting)
    for row in rows:
        if row.code in known and row.state == "withdrawn":
            session.tell(f"{person_name(row)} has withdrawn their challenge.")
    new = [row for row in waiting if row.code not in known]
    for row in new[:MOST_TOLD]:
        session.tell(_challenge_note(session, row, is_only=len(waiting) == 1))
    if len(new) > MOST_TOLD:
        text = f"{len(new) - MOST_TOLD} more have challenged you." + " /challenges lists them." * (
            not session.draws_pages
        )
        session.tell(Note(text=text, controls=(Control("/challenges", "See all"),)))
    if outcomes := [row for row in rows if row.challenger == me and row.is_news]:
        await session.hall.challenges.mark_told([row.code for row in outcomes])
        for row in outcomes:
            session.tell(_OUTCOMES[row.state].format(person_name(row)))


def _challenge_note(session: Session, row: Any, is_only: bool) -> Note:
    name = person_name(row)
    text = f"{name} challenges you: {in_words(terms_of(row), name, 'you')}."
    if not session.draws_pages:
        whom = "" if is_only else f" {name}"
        text += f" Type /accept{whom} or /decline{whom}."
    controls = (
        Control(f"/accept {row.code}", "Accept", main=True),
        Control(f"/decline {row.code}", "Decline"),
    )
    return Note(text=text, urgent=True, controls=controls)

"""What sending, accepting, declining and withdrawing a challenge do, for commands and buttons alike."""

from typing import Any, Literal

from duelhall_server.hall.challenges import OPEN_DAYS, has_ended
from duelhall_server.store import opponents
from duelhall_server.table.spec import TableSpec
from duelhall_server.ui.challenge_terms import in_words, last_terms
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.person_names import is_called, person_name, person_numbered
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control
from duelhall_shared.text import quoted


def stay(session: Session) -> Intent | None:
    """On the same page, drawn again if it may list what has just changed."""
    return Go(session.place.page) if session.screen is not None and session.screen.live else None


async def send(session: Session, other: Any, terms: TableSpec, then: Intent | None = None) -> Intent | None:
    """Two who challenge each other on the same terms have agreed."""
    name = person_name(other)
    if theirs := await session.hall.challenges.send(session.player, other.id, name, terms):
        return await _accept(session, theirs, name)
    text = f"You have challenged {name}: {in_words(terms, 'you', name)}."
    if not other.is_here:
        text += f" It waits for them for {OPEN_DAYS} days."
    session.tell(Note(text=text, controls=(Control(f"/unchallenge #{other.id}", "Withdraw"),)))
    return then or stay(session)


async def send_again(session: Session, opponent: int) -> Intent | None:
    other = await person_numbered(session, opponent)
    played = await session.hall.database.read(opponents.against, session.player.person.id, opponent)
    return await send(session, other, last_terms(session, played))


async def accept(session: Session, whose: str) -> Intent | None:
    challenge = await _find(session, whose, "challenged", "/accept")
    return await _accept(session, challenge, person_name(challenge))


async def _accept(session: Session, challenge: Any, name: str) -> Intent | None:
    hall, player = session.hall, session.player
    await hall.challenges.accept(player, challenge, name)
    if player.seat is not None and player.table and player.table.in_game:
        session.tell(f"You have accepted. Your table with {name} waits until you are ready.")
    else:
        await hall.seating.go_over_to(player, challenge.code)
    return None


async def decline(session: Session, whose: str) -> Intent | None:
    challenge = await _find(session, whose, "challenged", "/decline")
    await session.hall.challenges.end(challenge, "declined", person_name(challenge))
    session.tell(f"You have declined the challenge of {person_name(challenge)}.")
    return stay(session)


async def withdraw(session: Session, whom: str) -> Intent | None:
    challenge = await _find(session, whom, "challenger", "/unchallenge")
    await session.hall.challenges.end(challenge, "withdrawn", person_name(challenge))
    session.tell(f"You have withdrawn your challenge to {person_name(challenge)}.")
    return stay(session)


async def _find(session: Session, typed: str, role: Literal["challenger", "challenged"], command: str) -> Any:
    """The one open challenge that is meant: by the other's name, by its code, or as the only one."""
    me, typed = session.player.person.id, " ".join(typed.split())
    rows = [row for row in await session.hall.challenges.of(session.player) if getattr(row, role) == me]
    if typed:
        by_code = [row for row in rows if row.code == typed]
        rows = by_code or [row for row in rows if is_called(row, typed) or is_called(row, typed.strip('"“”'))]
    waiting = [row for row in rows if row.state == "open"]
    if len(waiting) == 1:
        return waiting[0]
    if waiting:
        names = ", ".join(map(person_name, waiting[:6])) + ", …" * (len(waiting) > 6)
        raise Refusal(Code.NOT_UNDERSTOOD, f"Which one? Type {command} and one of: {names}.")
    if rows:
        raise has_ended(rows[0].state, person_name(rows[0]))
    if typed:
        raise Refusal(Code.NOT_ALLOWED, f"You have no open challenge with {quoted(typed)}.")
    nobody = "Nobody has challenged you." if role == "challenged" else "You have challenged nobody."
    raise Refusal(Code.NOT_ALLOWED, nobody)

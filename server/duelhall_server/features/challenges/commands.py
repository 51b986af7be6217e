"""Sending, accepting, declining and withdrawing a challenge, for commands and buttons alike."""

from typing import Any, Literal

from duelhall_server.features.challenges import lifecycle, store
from duelhall_server.features.challenges.lifecycle import OPEN_DAYS, has_ended
from duelhall_server.features.challenges.terms import in_words, last_terms, read_challenge
from duelhall_server.games.registry import game_title, is_installed
from duelhall_server.hall.names import person_name
from duelhall_server.store import opponents
from duelhall_server.table.spec import TableSpec
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.menu import Action
from duelhall_server.ui.person_names import is_called, person_numbered, person_opposite
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted


async def send(session: Session, other: Any, terms: TableSpec, then: Intent | None = None) -> Intent | None:
    """Two who challenge each other on the same terms have agreed."""
    name = person_name(other)
    if theirs := await lifecycle.send(session, other.id, name, terms):
        return await _accept(session, theirs)
    text = f"You have challenged {name}: {in_words(terms, 'you', name)}."
    if not other.is_here:
        text += f" It waits for them for {OPEN_DAYS} days."
    session.tell(text)
    return then or session.redrawn


async def _send_again(session: Session, opponent: int) -> Intent | None:
    other = await person_numbered(session, opponent)
    played = await session.hall.database.read(opponents.against, session.player.person.id, opponent)
    return await send(session, other, last_terms(session, played))


@command("challenge", "NAME [GAME] [CLOCK] [rated]", "people")
async def challenge_typed(session: Session, text: str) -> Intent | None:
    if text:
        return await send(session, *await read_challenge(session, text))
    if session.player.is_playing:
        raise Refusal(Code.NOT_UNDERSTOOD, "Whom? Type /challenge NAME [GAME] [CLOCK].")
    opposite = person_opposite(session)
    return Go(f"/challenge/{opposite}") if opposite else Slash("who")


@command("accept", "accept a challenge", "people")
async def accept(session: Session, whose: str) -> Intent | None:
    return await _accept(session, await _find(session, whose, "challenged", "/accept"))


async def _accept(session: Session, challenge: Any) -> Intent | None:
    await lifecycle.accept(session, challenge)
    table = session.player.own_table
    if table and table.in_game and (table.is_duo or table.spec.binding):
        session.tell(
            f"You have accepted. Your table with {person_name(challenge)} waits until you are ready."
        )
    else:
        await session.hall.seating.resume(session.player, challenge.code)
    return None


async def _end(session: Session, challenge: Any, state: store.State, told: str) -> Intent | None:
    name = person_name(challenge)
    if not await lifecycle.end(session.hall, challenge, state):
        raise has_ended(await session.hall.database.read(store.state_of, challenge.code), name)
    session.tell(told.format(name))
    return session.redrawn


@command("decline", "decline a challenge", "people")
async def decline(session: Session, whose: str) -> Intent | None:
    challenge = await _find(session, whose, "challenged", "/decline")
    return await _end(session, challenge, "declined", "You have declined the challenge of {}.")


@command("unchallenge", "", "people", aliases=("retract",))
async def withdraw(session: Session, whom: str) -> Intent | None:
    challenge = await _find(session, whom, "challenger", "/unchallenge")
    return await _end(session, challenge, "withdrawn", "You have withdrawn your challenge to {}.")


async def _find(session: Session, typed: str, role: Literal["challenger", "challenged"], command: str) -> Any:
    """The one open challenge that is meant: by the other's name, by its code, or as the only one."""
    me, typed = session.player.person.id, " ".join(typed.split())
    rows = [row for row in await session.hall.database.read(store.of_player, me) if getattr(row, role) == me]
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


def again_action(session: Session, played: Any, key: str) -> Action:
    """On the terms of the last game against them."""
    terms = in_words(last_terms(session, played)) if is_installed(played.game) else game_title(played.game)
    return Action(f"again {played.id}", key, "Challenge again", Run(_send_again, (played.id,)), terms)

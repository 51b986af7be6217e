"""A person in a list: their name, the way to their profile, and finding them by what somebody typed."""

import re
from collections.abc import Sequence
from typing import Any

from duelhall_server.hall.names import shown_name
from duelhall_server.store import presence
from duelhall_server.table.namesakes import PROGRAM_MARK, skeleton, with_number
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

_NUMBERED = re.compile(r"(.*?) ?#([0-9]{1,15})")
_TYPED_A_LETTER, _ROOM_FOR_MARKS = 3, 25  # for accents typed apart, and for "#12" or " (bot)"


def profile_address(player: int) -> str:
    return f"/player/{player}"


def is_called(row: Any, typed: str) -> bool:
    """Ada, Ada#12 or #12, in any case. A program's name may come with its mark."""
    typed = _unmarked(typed) if row.program and fold(typed) != fold(row.name) else typed
    if numbered := _NUMBERED.fullmatch(typed):
        bare = shown_name(row.id, row.name).removesuffix(f"#{row.id}")
        return row.id == int(numbered[2]) and fold(numbered[1]) in ("", fold(bare))
    return fold(row.name) == fold(typed)


def _unmarked(typed: str) -> str:
    return typed[: -len(PROGRAM_MARK)] if typed.lower().endswith(PROGRAM_MARK) else typed


async def look_up(session: Session, names: Sequence[str]) -> dict[str, Sequence[Any]]:
    """For each name, those who have it or one that looks like it."""
    read, me = session.hall.database.read, session.player.person.id
    found: dict[str, Sequence[Any]] = {}
    longest = _TYPED_A_LETTER * session.hall.players.name_length + _ROOM_FOR_MARKS
    for name in names:
        if len(name) > longest:
            found[name] = []
        elif numbered := _NUMBERED.fullmatch(_unmarked(name)):
            row = await read(presence.by_number, me, int(numbered[2]))
            found[name] = [row] if row and is_called(row, name) else []
    keys = {name: {skeleton(name), skeleton(_unmarked(name))} for name in names if name not in found}
    rows = await read(presence.by_name_keys, me, list(set().union(*keys.values()))) if keys else {}
    return found | {name: [row for key in own for row in rows[key]] for name, own in keys.items()}


def nearest(rows: Sequence[Any]) -> Sequence[Any]:
    """A name means its owner, or else somebody who is here or has been played, before any stranger."""
    return [row for row in rows if row.owns_name] or [row for row in rows if row.is_near] or rows


def the_one(session: Session, typed: str, rows: Sequence[Any]) -> Any:
    """Refuses where that would be a guess."""
    rows, me = nearest(rows), session.player.person.id
    if len(rows) == 1 and is_called(rows[0], typed):
        return rows[0]
    listed = ", ".join(with_number(row.id, row.name) + " (you)" * (row.id == me) for row in rows)
    if len(rows) > 1:
        raise Refusal(
            Code.NOT_UNDERSTOOD, f"{quoted(typed)} could be {listed}. Type the name with its number."
        )
    advice = f"Did you mean {listed}?" if rows else "/who lists those who are here."
    raise Refusal(Code.NOT_UNDERSTOOD, f"Nobody is called {quoted(typed)}. {advice}")


async def find_person(session: Session, typed: str) -> Any:
    typed = " ".join(typed.split())
    return the_one(session, typed, (await look_up(session, [typed]))[typed])


async def person_numbered(session: Session, player: int) -> Any:
    row = await session.hall.database.read(presence.by_number, session.player.person.id, player)
    if row is None:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no player #{player}.")
    return row


def person_opposite(session: Session) -> int | None:
    """Whom a command without a name is about."""
    table, seat = session.player.table, session.player.seat
    person = table.seats[1 - seat].person if table and seat is not None else None
    return person.id if person else None

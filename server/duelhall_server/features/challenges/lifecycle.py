"""Challenges: making one, answering it, and opening its table exactly once.

A challenge is made with its table's code. Accepting is one change of its state, which only one can win;
opening the table under that code can then be repeated, by any node, until it is known to have happened.
"""

from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.features.challenges import store
from duelhall_server.features.challenges.terms import terms_of
from duelhall_server.games.registry import is_installed, load_game
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.names import person_name
from duelhall_server.hall.player import Limit
from duelhall_server.hall.seating import check_room
from duelhall_server.hall.tables import new_code
from duelhall_server.store import notices, opponents, people, presence
from duelhall_server.table.spec import TableSpec
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal

OPEN_DAYS = 7
OPEN_SECONDS = KEPT_SECONDS = OPEN_DAYS * 86_400
SEATING_SECONDS = 3  # after which any node opens an accepted challenge's table
MOST_SENT, MOST_RECEIVED = 20, 50  # that are open
RATE = Limit("challenges", a_minute=6)
TAKEN_FROM = "challenges"  # among a player's preferences: everyone, played or nobody
_ENDINGS = {
    "accepted": "has been accepted already",
    "seated": "has been accepted already",
    "declined": "was declined",
    "withdrawn": "was withdrawn",
    "expired": "has expired",
}


def has_ended(state: str | None, name: str) -> Refusal:
    return Refusal(Code.NOT_ALLOWED, f"The challenge with {name} {_ENDINGS.get(state or '', 'is gone')}.")


async def send(session: Session, other: int, name: str, spec: TableSpec) -> Any:
    """Gives the other's own open challenge instead, if that has the same terms. `name` is theirs."""
    hall, player = session.hall, session.player
    if other == player.person.id:
        raise Refusal(Code.NOT_ALLOWED, "You cannot challenge yourself.")
    player.quota.spend(RATE)
    spec = replace(spec, cards="")
    crossing = await hall.database.run(
        _send, hall.hooks, player.person.id, other, name, spec, hall.clock.now()
    )
    hall.alert(other)
    return crossing


async def accept(session: Session, challenge: Any) -> None:
    hall, quota = session.hall, session.player.quota
    load_game(terms_of(challenge).game)  # which refuses one that the host has removed since
    quota.check("new tables")
    await hall.database.run(_accept, hall.hooks, challenge, hall.clock.now())
    quota.charge("new tables")
    await _seat(hall, challenge)


async def end(hall: Hall, challenge: Any, state: store.State) -> bool:
    ended = await hall.database.run(_end, challenge, state, hall.clock.now())
    hall.alert(challenge.challenger)
    hall.alert(challenge.challenged)
    return ended


async def end_between(session: Session, other: int) -> None:
    """After a block. To the other it looks like any answer."""
    for challenge in await session.hall.database.read(store.open_of, session.player.person.id):
        if challenge.id == other:
            await end(session.hall, challenge, "declined" if challenge.challenger == other else "withdrawn")


def alert_others(connection: Connection, player: int) -> None:
    """Those who have a challenge open with a player who is banned, let in again or deleted."""
    for other in store.open_of(connection, player):
        people.change(connection, other.id)


async def attend_to_due(hall: Hall) -> None:
    rows = await hall.database.read(store.due, hall.clock.now())
    if ended := [row.code for row in rows if row.state not in ("open", "accepted")]:
        await hall.database.run(store.forget, ended)
    for row in rows:
        if row.state == "open":
            await end(hall, row, "expired")
        elif row.state == "accepted" and is_installed(terms_of(row).game):
            await _seat(hall, row)


async def _seat(hall: Hall, challenge: Any) -> None:
    spec, who = terms_of(challenge), (challenge.challenger, challenge.challenged)
    spec = replace(spec, cards=hall.cards_for(spec.game), reserved=who)
    await hall.seating.call(spec, who, as_code=challenge.code)
    due = hall.clock.now() + KEPT_SECONDS
    await hall.database.run(store.change, challenge.code, "accepted", state="seated", due=due)


def _send(
    connection: Connection, hooks: Hooks, me: int, other: int, name: str, spec: TableSpec, now: float
) -> Any:
    if other in people.blocked_by(connection, me):
        raise Refusal(Code.NOT_ALLOWED, f"You have blocked {name}. /me lists your blocks, to lift one.")
    terms = msgspec.json.encode(spec).decode()
    for theirs in store.open_of(connection, me):
        if theirs.challenger == other and theirs.terms == terms and spec.first not in ("me", "opponent"):
            return theirs
    if not _takes_challenges(connection, other, me):
        raise Refusal(Code.NOT_ALLOWED, f"{name} is not taking challenges just now.")
    check_room(connection, hooks, me)
    if store.count_open(connection, "challenger", me) >= MOST_SENT:
        raise Refusal(Code.NOT_ALLOWED, f"The limit is {MOST_SENT} open challenges. Withdraw one first.")
    times = {"changed_at": now, "due": now + OPEN_SECONDS}
    if not store.add(connection, challenger=me, challenged=other, code=new_code(), terms=terms, **times):
        raise Refusal(Code.NOT_ALLOWED, f"You have challenged {name} already. Withdraw that one first.")
    people.change(connection, other)
    return None


def _takes_challenges(connection: Connection, player: int, challenger: int) -> bool:
    """One answer for every cause, so that a block cannot be told from a setting."""
    (row,) = people.by_ids(connection, [player])
    taken_from = msgspec.json.decode(row.preferences or "{}").get(TAKEN_FROM)
    return not (
        taken_from == "nobody"
        or (taken_from == "played" and opponents.against(connection, player, challenger) is None)
        or people.are_blocked(connection, player, challenger)
        or store.count_open(connection, "challenged", player) >= MOST_RECEIVED
    )


def _accept(connection: Connection, hooks: Hooks, challenge: Any, now: float) -> None:
    """A refusal undoes the transaction."""
    name, values = person_name(challenge), {"changed_at": now, "due": now + SEATING_SECONDS}
    if not store.change(connection, challenge.code, "open", state="accepted", **values):
        raise has_ended(store.state_of(connection, challenge.code), name)
    if challenge.due <= now:
        raise has_ended("expired", name)
    if people.are_blocked(connection, challenge.challenger, challenge.challenged):
        raise has_ended("withdrawn", name)
    for player, who_has in ((challenge.challenged, "You have"), (challenge.challenger, f"{name} has")):
        check_room(connection, hooks, player, who_has, leaving=1)  # this one counts as promised already
    _tell(connection, challenge.challenger, challenge.challenged, "{} has accepted your challenge.")


def _end(connection: Connection, challenge: Any, state: store.State, now: float) -> bool:
    if not store.change(
        connection, challenge.code, "open", state=state, changed_at=now, due=now + KEPT_SECONDS
    ):
        return False
    people.change(connection, challenge.challenged)
    if state != "withdrawn":
        text = (
            "{} has declined your challenge." if state == "declined" else "Your challenge to {} has expired."
        )
        _tell(connection, challenge.challenger, challenge.challenged, text)
    elif people.by_ids(connection, [challenge.challenged])[0].node:  # else they may never have heard of it
        _tell(connection, challenge.challenged, challenge.challenger, "{} has withdrawn their challenge.")
    return True


def _tell(connection: Connection, player: int, about: int, text: str) -> None:
    if other := presence.by_number(connection, player, about):
        notices.add(connection, player, text.format(person_name(other)), about)

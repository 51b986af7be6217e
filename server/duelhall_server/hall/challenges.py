"""Challenges: making one, answering it, and opening its table exactly once.

A challenge is made with its table's code. Accepting is one change of its state, which only one can win;
opening the table under that code can then be repeated, by any node, until it is known to have happened.
"""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.games.registry import is_installed, load_game
from duelhall_server.hall.cluster import Cluster, player_topic
from duelhall_server.hall.player import Player
from duelhall_server.hall.seating import MOST_OPEN_TABLES, Seating
from duelhall_server.hall.tables import new_code
from duelhall_server.store import challenges, opponents, people, seats
from duelhall_server.store.challenges import State
from duelhall_server.store.database import Database
from duelhall_server.table.spec import TableSpec
from duelhall_shared.errors import Code, Refusal

OPEN_DAYS = 7
OPEN_SECONDS = KEPT_SECONDS = OPEN_DAYS * 86_400
SEATING_SECONDS = 3  # after which any node opens an accepted challenge's table
MOST_SENT, MOST_RECEIVED = 20, 50  # that are open
_ENDINGS = {
    "accepted": "has been accepted already",
    "seated": "has been accepted already",
    "declined": "was declined",
    "withdrawn": "was withdrawn",
    "expired": "has expired",
}


def terms_of(challenge: Any) -> TableSpec:
    """Without the card list, which is the host's own on the day that it is accepted."""
    return msgspec.json.decode(challenge.terms, type=TableSpec)


def has_ended(state: str | None, name: str) -> Refusal:
    return Refusal(Code.NOT_ALLOWED, f"The challenge with {name} {_ENDINGS.get(state or '', 'is gone')}.")


class Challenges:
    """A `name` is the other player's, for a refusal."""

    def __init__(
        self,
        seating: Seating,
        database: Database,
        cluster: Cluster,
        now: Callable[[], float],
        cards_for: Callable[[str], str],
        look_again: Callable[[int], None],
    ) -> None:
        self._seating = seating
        self._database = database
        self._cluster = cluster
        self._now = now
        self._cards_for = cards_for
        self._look_again = look_again

    async def of(self, player: Player) -> Sequence[Any]:
        return await self._database.read(challenges.of_player, player.person.id)

    async def mark_told(self, codes: Sequence[str]) -> None:
        await self._database.run(challenges.mark_told, codes)

    async def send(self, player: Player, other: int, name: str, spec: TableSpec) -> Any:
        """Gives the other's own open challenge instead, if that has the same terms."""
        if other == player.person.id:
            raise Refusal(Code.NOT_ALLOWED, "You cannot challenge yourself.")
        player.quota.spend("challenges")
        spec = replace(spec, cards="")
        crossing = await self._database.run(_send, player.person.id, other, name, spec, self._now())
        if crossing is None:
            self._alert(other)
        return crossing

    async def accept(self, player: Player, challenge: Any, name: str) -> None:
        load_game(terms_of(challenge).game)  # which refuses one that the host has removed since
        player.quota.check("new tables")
        await self._database.run(_accept, challenge, name, self._now())
        player.quota.charge("new tables")
        await self._seat(challenge)

    async def end(self, challenge: Any, state: State, name: str) -> None:
        if not await self._end(challenge, state):
            raise has_ended(await self._database.read(challenges.state_of, challenge.code), name)

    async def end_between(self, player: Player, other: int) -> None:
        """After a block. To the other it looks like any answer."""
        for challenge in await self._database.read(challenges.open_of, player.person.id):
            if challenge.id == other:
                await self._end(challenge, "declined" if challenge.challenger == other else "withdrawn")

    async def attend_to_due(self) -> None:
        rows = await self._database.read(challenges.due, self._now())
        if ended := [row.code for row in rows if row.state not in ("open", "accepted")]:
            await self._database.run(challenges.forget, ended)
        for row in rows:
            if row.state == "open":
                await self._end(row, "expired")
            elif row.state == "accepted" and is_installed(terms_of(row).game):
                await self._seat(row)

    async def _seat(self, challenge: Any) -> None:
        spec, who = terms_of(challenge), (challenge.challenger, challenge.challenged)
        spec = replace(spec, cards=self._cards_for(spec.game), reserved=who)
        await self._seating.call(spec, who, as_code=challenge.code)
        due = self._now() + KEPT_SECONDS
        await self._database.run(challenges.change, challenge.code, "accepted", state="seated", due=due)

    async def _end(self, challenge: Any, state: State) -> bool:
        told = challenge.challenged if state == "withdrawn" else challenge.challenger
        ended = await self._database.run(_end, challenge.code, state, told, self._now())
        if ended:
            self._alert(told)
        return ended

    def _alert(self, player: int) -> None:
        self._cluster.bus.publish(player_topic(player), 0)
        self._look_again(player)


def _send(connection: Connection, me: int, other: int, name: str, spec: TableSpec, now: float) -> Any:
    if other in people.blocked_by(connection, me):
        raise Refusal(Code.NOT_ALLOWED, f"You have blocked {name}. /me lists your blocks, to lift one.")
    terms, theirs = msgspec.json.encode(spec).decode(), challenges.between(connection, other, me)
    if theirs and theirs.state == "open" and theirs.terms == terms and spec.first not in ("me", "opponent"):
        return theirs
    if not _takes_challenges(connection, other, me):
        raise Refusal(Code.NOT_ALLOWED, f"{name} is not taking challenges just now.")
    _check_room(connection, me, "You have")
    if challenges.count_open(connection, "challenger", me) >= MOST_SENT:
        raise Refusal(Code.NOT_ALLOWED, f"The limit is {MOST_SENT} open challenges. Withdraw one first.")
    times = {"changed_at": now, "due": now + OPEN_SECONDS}
    if not challenges.add(connection, challenger=me, challenged=other, code=new_code(), terms=terms, **times):
        raise Refusal(Code.NOT_ALLOWED, f"You have challenged {name} already. Withdraw that one first.")
    challenges.alert(connection, other)
    return None


def _takes_challenges(connection: Connection, player: int, challenger: int) -> bool:
    """One answer for every cause, so that a block cannot be told from a setting."""
    (row,) = people.by_ids(connection, [player])
    return not (
        row.challengers == "nobody"
        or (row.challengers == "played" and opponents.against(connection, player, challenger) is None)
        or people.are_blocked(connection, player, challenger)
        or challenges.count_open(connection, "challenged", player) >= MOST_RECEIVED
    )


def _check_room(connection: Connection, player: int, who_has: str) -> None:
    if seats.count_open(connection, player) >= MOST_OPEN_TABLES:
        raise Refusal(Code.NOT_ALLOWED, f"{who_has} {MOST_OPEN_TABLES} open tables, which is the limit.")


def _accept(connection: Connection, challenge: Any, name: str, now: float) -> None:
    """A refusal undoes the transaction."""
    values = {"state": "accepted", "is_news": True, "changed_at": now, "due": now + SEATING_SECONDS}
    if not challenges.change(connection, challenge.code, "open", **values):
        raise has_ended(challenges.state_of(connection, challenge.code), name)
    if challenge.due <= now:
        raise has_ended("expired", name)
    if people.are_blocked(connection, challenge.challenger, challenge.challenged):
        raise has_ended("withdrawn", name)
    _check_room(connection, challenge.challenged, "You have")
    _check_room(connection, challenge.challenger, f"{name} has")
    challenges.alert(connection, challenge.challenger)


def _end(connection: Connection, code: str, state: State, told: int, now: float) -> bool:
    values = {"state": state, "is_news": state != "withdrawn", "changed_at": now, "due": now + KEPT_SECONDS}
    if ended := challenges.change(connection, code, "open", **values):
        challenges.alert(connection, told)
    return ended

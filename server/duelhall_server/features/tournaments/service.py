"""Where players open, enter and run tournaments."""

import asyncio
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from duelhall_server.features.tournaments import storage, store
from duelhall_server.features.tournaments.director import Director
from duelhall_server.features.tournaments.live_reports import LiveReports
from duelhall_server.features.tournaments.report import Report
from duelhall_server.features.tournaments.rules import changes, progress
from duelhall_server.features.tournaments.rules.state import Terms, Tournament
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player, Quota
from duelhall_server.hall.seating import check_room
from duelhall_server.store import people
from duelhall_server.table.seating import superseded
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code, read_invitation
from duelhall_shared.text import quoted

MOST_ORGANISED, MOST_ENTERED = 5, 20  # unfinished, by one player
FOLLOW_UP_SECONDS = 5  # that an answer waits for what follows from a change

Work = Callable[[Connection], Tournament | None]


class Tournaments:
    def __init__(self, hall: Hall) -> None:
        self.reports, self.director = LiveReports(hall), Director(hall)
        self._hall, self._database, self._clock = hall, hall.database, hall.clock
        # A crowd that enters at once waits here, and not on the row with all of the store's connections.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def find(self, invitation: str, quota: Quota, seconds: float = 0) -> Report | None:
        """At most `seconds` old. A miss is not charged as a wrong code, since it may be a table's."""
        quota.check("wrong codes")
        code = read_invitation(invitation)[1]
        return await self.reports.report(code, seconds) if is_code(code) else None

    async def report(self, invitation: str, quota: Quota) -> Report:
        report = await self.find(invitation, quota)
        if report is None:
            quota.charge("wrong codes")
            raise storage.unknown(quoted(invitation))
        return report

    async def open(self, player: Player, terms: Terms, code: str, place: str) -> None:
        """`place` is stored with it, so that a crash cannot hide the new tournament from its organiser."""
        player.quota.spend("new tables")
        now, organiser = self._clock.now(), player.person.id
        tournament = changes.opened(code, organiser, terms, now)

        def create(connection: Connection) -> Tournament:
            unfinished = store.own_unfinished(connection, organiser)
            if sum(row.organiser == organiser for row in unfinished) >= MOST_ORGANISED:
                reason = f"The limit is {MOST_ORGANISED} unfinished tournaments an organiser. End one first."
                raise Refusal(Code.NOT_ALLOWED, reason)
            storage.create(connection, tournament, now)
            return tournament

        await self._commit(player, code, create, place=place)
        self.director.spawn(self.director.warm_up(tournament))

    async def enter(self, player: Player, code: str) -> None:
        entrant, now = player.person.id, self._clock.now()

        def enter(connection: Connection) -> Tournament | None:
            others = [row for row in store.own_unfinished(connection, entrant) if row.code != code]
            if len(others) >= MOST_ENTERED:
                reason = (
                    f"The limit is {MOST_ENTERED} unfinished tournaments a player. Withdraw from one first."
                )
                raise Refusal(Code.NOT_ALLOWED, reason)
            check_room(connection, self._hall.hooks, entrant)
            entered = storage.change(connection, code, now, partial(changes.enter, player=entrant))
            if entered and people.are_blocked(connection, entrant, entered.organiser):
                raise Refusal(Code.NOT_ALLOWED, "This tournament does not take your entry.")
            return entered

        player.quota.spend("chat")
        await self._commit(player, code, enter)

    async def change(self, player: Player, code: str, apply: storage.Change) -> None:
        """`apply` is one of `changes`."""
        player.quota.check("chat")
        await self._commit(
            player, code, partial(storage.change, code=code, now=self._clock.now(), apply=apply)
        )
        player.quota.charge("chat")

    async def _commit(self, player: Player, code: str, work: Work, **saved: str) -> None:
        """With the id of the message that asked for it, so that a repeat after a crash changes nothing."""
        person, last_id = player.person, max(player.last_id, player.message_id or 0)

        def once(connection: Connection) -> Tournament | None:
            changed = work(connection)
            if not people.save(connection, person.id, person.epoch, last_id=last_id, **saved):
                raise superseded()
            return changed

        async with self._queues.setdefault(code, asyncio.Lock()):
            tournament = await self._database.run(once)
        if tournament is None:
            raise storage.unknown(code)
        next_at = tournament.next_at
        if progress.has_work_now(tournament) or (next_at is not None and next_at <= self._clock.now()):
            await asyncio.wait(
                [self.director.spawn(self.director.follow_up(code))], timeout=FOLLOW_UP_SECONDS
            )
        await self.reports.report(code)

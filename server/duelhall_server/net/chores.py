"""What a node does once a second: catching up with whatever nobody told it."""

import asyncio
import math
import time
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.lobby import desk
from duelhall_server.net import botturns
from duelhall_server.net.door import Door
from duelhall_server.net.limits import Networks
from duelhall_server.net.live import LiveTable
from duelhall_server.net.node import Node
from duelhall_server.net.wire import SERVICE_RESTART
from duelhall_server.store import events, moderation, people
from duelhall_server.store.database import StoreError
from duelhall_server.table.inputs import Arrive, Depart
from duelhall_shared.errors import Refusal
from duelhall_shared.replies import DISMISSED

OVERDUE_SECONDS = 1.5  # the node that shows a table has a timer for it, and goes first
LEASE_SECONDS = 3
BEAT_SECONDS = 1.0
LATE_COMMIT_SECONDS = 5  # a change may be committed this long after it was stamped
SILENT_PINGS = 3
TIDY_BEATS = 30


class Pulse(Struct, frozen=True):
    overdue: list[str]
    touched: Sequence[Any]
    banned: list[str]


def _pulse(connection: Connection, now: float, touched_since: float) -> Pulse:
    overdue = events.claim_overdue(connection, now - OVERDUE_SECONDS, now + LEASE_SECONDS)
    touched = people.touched_since(connection, touched_since)
    return Pulse(overdue, touched, moderation.banned_networks(connection))


class Chores:
    def __init__(self, node: Node, door: Door) -> None:
        self._node = node
        self._door = door
        self._beats = 0
        self._last_beat = math.inf
        self._banned: list[str] = []
        self._missing: set[tuple[str, int, int]] = set()

    async def keep_beating(self) -> None:
        while True:
            slept = time.perf_counter()
            await asyncio.sleep(BEAT_SECONDS)
            self._node.metrics.loop_lag_seconds.observe(max(0, time.perf_counter() - slept - BEAT_SECONDS))
            try:
                await self.beat()
                await self._catch_up()
            except Exception as error:
                self._node.report_trouble("heartbeat", error)

    async def keep_pinging(self) -> None:
        """A slice of the connections at a time, so that many of them make no spike."""
        slices = 20
        while True:
            connections = list(self._door.connections)
            for start in range(slices):
                await asyncio.sleep(self._node.settings.ping_seconds / slices)
                for connection in connections[start::slices]:
                    if connection.wire.silent_pings >= SILENT_PINGS:
                        connection.wire.drop()
                    else:
                        connection.wire.ping()

    async def beat(self) -> None:
        node = self._node
        at = node.clock.store_wall_time
        since = min(at, self._last_beat) - LATE_COMMIT_SECONDS  # the wall clock may have stepped back
        pulse = await node.database.run(_pulse, node.clock.now(), since)
        self._last_beat, self._beats = at, self._beats + 1
        for code in pulse.overdue:
            node.spawn(_attend(node.table(code)))
        for row in pulse.touched:
            self._follow_player(row)
        if pulse.banned != self._banned:
            self._banned, node.limits.banned = pulse.banned, Networks(pulse.banned)
            for connection in tuple(self._door.connections):
                if connection.address in node.limits.banned:
                    connection.wire.close(DISMISSED, "The host has banned this address.")

    def _follow_player(self, row: Any) -> None:
        visitor = self._node.visitors.get(row.id)
        if visitor is None:
            return
        if row.epoch > visitor.person.epoch:
            if row.dismissal:
                visitor.dismiss(
                    SERVICE_RESTART if row.dismissal == moderation.RECONNECT else DISMISSED, row.dismissal
                )
            else:
                visitor.dismiss()
        elif row.epoch == visitor.person.epoch and row.name != visitor.person.name:
            visitor.person = replace(visitor.person, name=row.name)
            if visitor.live is not None and visitor.seat is not None:
                visitor.live.submit(Arrive(visitor.person))

    async def _catch_up(self) -> None:
        node, missing = self._node, set[tuple[str, int, int]]()
        shown = [live for live in node.tables.values() if live.viewers]
        for count, live in enumerate(shown):
            if live.stale:
                live.look_again()
            elif live.table is not None:
                self._check_presence(live, missing)
                if live.table.bot_due is not None and node.pool.compiling_for(live.table.game):
                    live.show_all()
                if live.table.seeking:
                    self._look_for_partner(live)
            if count % 500 == 499:
                await asyncio.sleep(0)
        self._missing = missing
        if node.clustered and shown and self._beats % 2 == 0:
            heads = await node.database.run(events.heads, [live.code for live in shown])
            for live in shown:
                if live.viewers and live.code in heads:
                    live.look_again(heads[live.code])
        if self._beats % TIDY_BEATS == 1:
            node.limits.forget_idle()
        if node.settings.keep_days:
            await node.database.run(events.purge_closed, time.time() - node.settings.keep_days * 86_400)

    def _check_presence(self, live: LiveTable, missing: set[tuple[str, int, int]]) -> None:
        """Mends a seat whose node died, or whose coming or going could not be stored."""
        node = self._node
        assert live.table is not None
        for seat in live.table.seats:
            person = seat.person
            if person is None or seat.left:
                continue
            visitor = node.visitors.get(person.id)
            here = visitor is not None and visitor.live is live
            present = here or (person.node != node.id and person.node in node.clock.live_nodes)
            if seat.away and visitor is not None and here and visitor.wire.open:
                live.submit(Arrive(visitor.person))
            elif not seat.away and not present:
                # Twice in a row: a node that has just started is not on this one's list yet.
                key = (live.code, person.id, person.epoch)
                missing.add(key)
                if key in self._missing:
                    live.submit(Depart(person.id, person.epoch))

    def _look_for_partner(self, live: LiveTable) -> None:
        assert live.table is not None and live.table.seats[0].person is not None
        visitor = self._node.visitors.get(live.table.seats[0].person.id)
        if visitor is not None and visitor.live is live and visitor.when_idle is not None:
            visitor.when_idle(desk.pair_if_possible)


async def _attend(live: LiveTable) -> None:
    try:
        live.look_again()
        if (await live.ask()).table.bot_due is not None:
            botturns.take_turn(live.node.table(live.code))
    except (Refusal, StoreError):
        pass  # its lease runs out, and it is claimed again

"""Pushing each new call to those who are not looking.

Nothing here runs in a move. Each node finds in the store whose calls may have changed, claims their
subscriptions, and sends what those have not been told.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec

from duelhall_server.features.push import store
from duelhall_server.features.push.endpoints import is_allowed
from duelhall_server.hall.calls import CALLING, waiting_for
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.maintenance import LATE_COMMIT_SECONDS
from duelhall_server.hall.player import Player
from duelhall_server.hall.seat_status import state_if_away
from duelhall_server.store import people
from duelhall_server.store.shared_secrets import shared_secret
from duelhall_server.table.spec import DAY_SECONDS
from duelhall_shared.errors import Refusal
from duelhall_shared.replies import Call

if TYPE_CHECKING:
    from duelhall_server.features.push.posting import Poster

RETURN_SECONDS = 5  # after a start, for open pages to connect again
LEASE_SECONDS, WORK_SECONDS, STOP_SECONDS = 30, 20, 2
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 3600  # it doubles with each failure
LONGEST_SECONDS = 7 * DAY_SECONDS  # that a service keeps a push, or can put us off
AT_ONCE = 100  # subscriptions, on one node


async def states_of(hall: Hall, calls: Iterable[Call]) -> dict[str, str]:
    """By each call's id, what tells it from the last one there: one turn from the next, say."""
    return {
        call.id: state(call.kind, (await hall.tables.ask(call.id)).seq if call.kind in CALLING else 0)
        for call in calls
    }


def state(kind: str, seq: int) -> str:
    return f"{kind} {seq}"


def _at_table(player: Player) -> tuple[str, int, str] | None:
    table, seat = player.own_table, player.seat
    return None if table is None or seat is None else (table.code, table.seq, state_if_away(table, seat)[0])


def _new_poster(secret: str, is_local: bool) -> "Poster":
    from duelhall_server.features.push.posting import Poster

    return Poster(secret, is_local)


class Caller:
    def __init__(self, hall: Hall) -> None:
        # Subscribers whose page is connected here and out of sight, with their table as it last stood.
        self.hidden: dict[Player, object] = {}
        self._hall = hall
        self._poster: Poster | None = None
        self._loading = asyncio.Lock()
        self._sending: set[asyncio.Task[None]] = set()
        self._started_at = time.monotonic()
        self._last_look = 0.0  # so the first finds all that happened while no node ran

    async def poster(self) -> "Poster":
        async with self._loading:
            if self._poster is None:
                secret = await self._hall.database.run(shared_secret, "push")
                is_local = bool(self._hall.settings.push_stand_in)
                self._poster = await asyncio.to_thread(_new_poster, secret, is_local)
        return self._poster

    async def look(self) -> None:
        hall = self._hall
        if hall.cluster.stopping or time.monotonic() - self._started_at < RETURN_SECONDS:
            return
        await self._watch_hidden_pages()
        at, now = hall.clock.store_wall_time, hall.clock.now()
        since = min(at, self._last_look) - LATE_COMMIT_SECONDS
        if await hall.database.read(store.has_work, since, now):
            room = AT_ONCE - len(self._sending)
            for subscription in await hall.database.run(store.claim, since, now, now + LEASE_SECONDS, room):
                task = hall.tasks.spawn(self._see_to(subscription))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)
        self._last_look = at

    async def _watch_hidden_pages(self) -> None:
        """A phone freezes a page and keeps its socket. A move at that table then touches no player's row."""
        connected = self._hall.players.connected
        self.hidden = {one: was for one, was in self.hidden.items() if connected.get(one.person.id) is one}
        changed = {one: now for one, was in self.hidden.items() if (now := _at_table(one)) != was}
        if changed:
            await self._hall.database.run(store.nudge, [one.person.id for one in changed])
            self.hidden.update((one, now) for one, now in changed.items() if one in self.hidden)

    async def _see_to(self, subscription: Any) -> None:
        try:
            async with asyncio.timeout(WORK_SECONDS):
                await self._send_new_calls(subscription)
        except Exception as trouble:  # its lease runs out, and it is claimed again
            self._hall.troubles.report("push", trouble)

    async def _send_new_calls(self, subscription: Any) -> None:
        hall, database, device = self._hall, self._hall.database, subscription.device
        if not is_allowed(subscription.endpoint, hall.settings.push_stand_in):
            return await database.run(store.unsubscribe, device, subscription.endpoint)
        if not await self._may_come_in(subscription.player):
            return await database.run(store.finish, subscription, ())
        told = await database.read(store.told_to, device)
        waiting = await waiting_for(hall, subscription.player)
        states = await states_of(hall, waiting.calls)
        for call in waiting.calls:
            if told.get(call.id) == states[call.id]:
                continue
            status, wait = await self._post(subscription, call, states[call.id])
            if status in (404, 410):
                return await database.run(store.unsubscribe, device, subscription.endpoint)
            if not 200 <= status < 300:
                return await self._put_off(subscription, status, wait)
            await database.run(store.mark_told, device, {call.id: states[call.id]})
        # A table is remembered while it is open, or an opponent who comes and goes would call each time.
        over = told.keys() - states.keys() - {table.code for table in waiting.tables}
        await database.run(store.finish, subscription, over)

    async def _may_come_in(self, player: int) -> bool:
        """A guest may have subscribed before the server was for members only."""
        (row,) = await self._hall.database.read(people.by_ids, [player])
        try:
            for admit in self._hall.hooks.admits:
                admit(self._hall.settings, row)
        except Refusal:
            return False
        return True

    async def _post(self, subscription: Any, call: Call, state: str) -> tuple[int, float]:
        """It holds what the banner shows: no card, no chat and no key."""
        shown = {"title": call.title, "body": call.detail, "address": call.address}
        message = msgspec.json.encode(shown | {"tag": call.id, "state": state})
        left = LONGEST_SECONDS if call.deadline is None else call.deadline - self._hall.clock.now()
        seconds = int(max(1, min(left, LONGEST_SECONDS)))
        return await (await self.poster()).post(subscription, message, call.id, seconds)

    async def _put_off(self, subscription: Any, status: int, asked: float) -> None:
        hall, service = self._hall, urlsplit(subscription.endpoint).hostname
        hall.troubles.report(
            "push", f"{service} answered {status}" if status else f"{service} did not answer"
        )
        pause = min(FIRST_PAUSE_SECONDS * 2 ** min(subscription.failures, 20), LONGEST_PAUSE_SECONDS)
        until = hall.clock.now() + max(pause, min(asked, LONGEST_SECONDS))
        await hall.database.run(store.put_off, subscription, until)

    async def stop(self) -> None:
        """A push that is cut off between its posting and its being noted would be sent again."""
        if self._sending:
            await asyncio.wait(self._sending, timeout=STOP_SECONDS)
        for task in self._sending:
            task.cancel()
        if self._poster is not None:
            await self._poster.close()


async def call_players(hall: Hall) -> None:
    await hall.service(Caller).look()


async def finish_calling(hall: Hall) -> None:
    await hall.service(Caller).stop()

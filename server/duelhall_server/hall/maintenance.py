"""What a node does once a second: catching up with whatever nobody told it."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.hall import removal, retention
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.live_table import LiveTable
from duelhall_server.hall.player import Player
from duelhall_server.hall.switches import read_switches, show_switches
from duelhall_server.hall.writes import write_for
from duelhall_server.logs import log
from duelhall_server.store import events, game_counts, moderation, people, presence
from duelhall_server.store.database import Database, StoreError
from duelhall_server.table.commands import Arrive, Depart
from duelhall_server.table.decide import Decision
from duelhall_server.table.log import read_without_game
from duelhall_server.table.spec import DAY_SECONDS
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal

OVERDUE_SECONDS = 1.5  # the node that shows a table has a timer for it, and goes first
LEASE_SECONDS = 3
EVERY_SECONDS = 1.0
LATE_COMMIT_SECONDS = 5  # a change may be committed this long after it was stamped
SWEEP_SECONDS = 5
COUNT_SECONDS = 3600
LULL_SECONDS = 60
FAILED_REBUILDING_SECONDS = 3600  # each try may fill the disk
_News = tuple[list[str], Sequence[Any], list[str], dict[str, int]]


def _read_news(connection: Connection, now: float, touched_since: float) -> _News:
    return (
        events.claim_overdue(connection, now - OVERDUE_SECONDS, now + LEASE_SECONDS),
        people.touched_since(connection, touched_since),
        moderation.banned_networks(connection),
        presence.spectators(connection),
    )


def _mark_shelved(connection: Connection, code: str) -> str:
    """Gives its game."""
    rows = events.load(connection, code)
    before = read_without_game(None, [row[1:] for row in rows])
    if not before.shelved:
        write = write_for(before, Decision(replace(before, shelved=True)), rows[-1][0] + 1, snapshot=True)
        events.append_from_outside(connection, write)
    events.put_off(connection, code)
    return before.spec.game


async def count_games(database: Database, now: float) -> None:
    for player in await database.read_at_length(game_counts.due, now):
        counts = await database.read_at_length(game_counts.count_afresh, player, now)
        await database.run(game_counts.store, player, counts)
        # An erasure or another node may have deleted games meanwhile, when there were no counts to forget.
        if set(counts) != set(await database.read_at_length(game_counts.count_afresh, player, now)):
            await database.run(game_counts.forget, player)


class Maintenance:
    def __init__(
        self,
        hall: Hall,
        on_bans: Callable[[list[str]], None],
        observe_lag: Callable[[float], None],
    ) -> None:
        self._hall = hall
        self._on_bans = on_bans
        self._observe_lag = observe_lag
        self._shelved_games: set[str] = set()
        self._runs = 0
        self._spectators: dict[str, int] = {}
        self._last_look = math.inf
        self._counted_at = -math.inf
        self._frames_heard = 0
        self._missing: set[tuple[str, int, int]] = set()

    async def start(self) -> None:
        hall = self._hall
        await self._follow_store()
        await hall.presence.pass_on_announcements()
        await read_switches(hall)
        self._rested_at = time.perf_counter()
        hall.tasks.repeat("maintenance", EVERY_SECONDS, self._run)
        hall.tasks.repeat("sweep", SWEEP_SECONDS, self._sweep, first=EVERY_SECONDS)
        hall.tasks.repeat("rebuilding", LULL_SECONDS, self._rebuild_in_a_lull)
        hall.tasks.repeat("presence", EVERY_SECONDS / 2, hall.presence.catch_up)
        hall.tasks.repeat("switches", EVERY_SECONDS / 2, partial(show_switches, hall))
        hall.tasks.repeat("feeds", EVERY_SECONDS / 2, hall.feeds.redraw)

    async def _run(self) -> None:
        self._observe_lag(max(0, time.perf_counter() - self._rested_at - EVERY_SECONDS))
        try:
            await self._follow_store()
            await self._catch_up()
        finally:
            self._rested_at = time.perf_counter()

    async def _follow_store(self) -> None:
        hall = self._hall
        at = hall.clock.store_wall_time
        since = min(at, self._last_look) - LATE_COMMIT_SECONDS  # the wall clock may have stepped back
        overdue, touched, banned, spectators = await hall.database.run(_read_news, hall.clock.now(), since)
        self._last_look, self._runs = at, self._runs + 1
        for code in overdue:
            hall.tasks.spawn(self._attend(code))
        for row in touched:
            hall.players.follow(row)
        self._spectators = spectators
        self._on_bans(banned)

    async def _attend(self, code: str) -> None:
        with contextlib.suppress(Refusal):  # its lease runs out, and it is claimed again
            live = self._hall.tables.live(code)
            live.look_again()
            try:
                await live.ask()
            except Refusal as refusal:
                if refusal.code == Code.UNKNOWN_GAME:
                    await self._shelve(code)

    async def _shelve(self, code: str) -> None:
        """A table whose plug-in is missing is marked once, and left until a player comes back to it."""
        with contextlib.suppress(StoreError):  # it is claimed again
            game = await self._hall.database.run(_mark_shelved, code)
            if game not in self._shelved_games:
                self._shelved_games.add(game)
                log.warning("tables are kept for a game that cannot be played here", game=game)

    async def _catch_up(self) -> None:
        hall, missing = self._hall, set[tuple[str, int, int]]()
        shown = [live for live in hall.tables.in_memory.values() if live.viewers]
        for count, live in enumerate(shown):
            if live.stale:
                live.look_again()
            elif (table := live.table) is not None:
                self._check_presence(live, table, missing)
                if live.spectators != (watching := self._spectators.get(live.code, 0)):
                    live.spectators = watching
                    live.show_all()
            if count % 500 == 499:
                await asyncio.sleep(0)
        self._missing = missing
        if hall.cluster.has_peers and shown and self._runs % 2 == 0:
            heads = await hall.database.read(events.heads, [live.code for live in shown])
            for live in shown:
                if live.viewers and live.code in heads:
                    live.look_again(heads[live.code])

    async def _sweep(self) -> None:
        hall = self._hall
        database, now = hall.database, hall.clock.store_wall_time
        for player in await database.read(removal.left_unfinished, now - LATE_COMMIT_SECONDS):
            await removal.finish(database, hall.hooks, player)
        while await database.run(retention.forget_unseen, now):
            await asyncio.sleep(removal.PAUSE_SECONDS)
        days = hall.settings.keep_days
        while days and await database.run(
            retention.forget_outdated, hall.hooks, hall.clock.now() - days * DAY_SECONDS
        ):
            await asyncio.sleep(removal.PAUSE_SECONDS)
        if time.monotonic() > self._counted_at + COUNT_SECONDS:  # here, so that it is not beside deletions
            self._counted_at = time.monotonic()
            await count_games(database, now)

    async def _rebuild_in_a_lull(self) -> None:
        """It goes by frames and not by connections, since a bot or a forgotten tab never leaves."""
        hall = self._hall
        heard, self._frames_heard = self._frames_heard, hall.frames_heard

        def is_lull_over() -> bool:
            return hall.frames_heard != heard or hall.cluster.stopping

        if not is_lull_over() and await hall.database.needs_rebuilding():
            try:
                with hall.clock.excusing_silence():
                    await hall.database.rebuild(gives_way=is_lull_over)
            except StoreError as error:
                hall.troubles.report("rebuilding", error)
                await asyncio.sleep(FAILED_REBUILDING_SECONDS)

    def _check_presence(self, live: LiveTable, table: Table, missing: set[tuple[str, int, int]]) -> None:
        """Mends a seat whose node died, or whose coming or going could not be stored."""
        node, live_nodes = self._hall.cluster.node, self._hall.clock.live_nodes
        for seat in table.seats:
            person = seat.person
            if person is None or seat.left:
                continue
            player = self._hall.players.connected.get(person.id)
            if player is not None and player.live is live:
                if seat.away:
                    player.client.when_idle(partial(self._come_back, player, live))
            elif not seat.away and (person.node == node or person.node not in live_nodes):
                # Twice in a row: a node that has just started is not on this one's list yet.
                key = (live.code, person.id, person.epoch)
                missing.add(key)
                if key in self._missing:
                    live.submit(Depart(person.id, person.epoch))

    async def _come_back(self, player: Player, live: LiveTable) -> None:
        if player.live is live:
            await live.ask(Arrive(player.person), player.client)

"""The tables that a node has in memory. Every table is opened, and every change made, through these."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from duelhall_server.hall.bot_turns import BotTurns
from duelhall_server.hall.cluster import player_topic
from duelhall_server.hall.live_table import LiveTable, TableContext, Viewer, is_rated, with_ratings
from duelhall_server.hall.shared_reads import SharedRead
from duelhall_server.hall.writes import write_for
from duelhall_server.store import events
from duelhall_server.store.database import Conflict, StoreError, Superseded
from duelhall_server.store.events import Write
from duelhall_server.table.commands import Command
from duelhall_server.table.decide import Decision, decide
from duelhall_server.table.seating import Occupant, open_table, superseded
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Table
from duelhall_shared.invitations import CODE_ALPHABET, CODE_LENGTH

OVERDUE_BOT_SECONDS = 1
STUCK_SECONDS = 600


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def _last_positions(connection: Connection, codes: list[str]) -> list[int | None]:
    return list(map(events.heads(connection, codes).get, codes))


class Tables:
    def __init__(self, context: TableContext, bots: BotTurns, seat_changed: Callable[[int], None]) -> None:
        """`seat_changed` is told the player of a seat that has changed while they look elsewhere."""
        self.in_memory: dict[str, LiveTable] = {}
        self._context = context
        self._cluster = context.cluster
        self._bots = bots
        self._seat_changed = seat_changed
        self._heads = SharedRead(context.database, context.tasks, _last_positions)

    def live(self, code: str) -> LiveTable:
        """Submit something to it or view it at once: an unused table is dropped."""
        live = self.in_memory.get(code)
        if live is None:
            live = self.in_memory[code] = LiveTable(code, self._context, self)
        return live

    async def ask(self, code: str, command: Command | None = None) -> Table:
        return await self.live(code).ask(command)

    async def catch_up(self, live: LiveTable) -> None:
        """Another node may have changed it. It reads its log only if that has grown."""
        position = None  # after a failure it reads for itself, and reports the trouble
        with contextlib.suppress(StoreError):
            position = await self._heads.ask(live.code)
        if live.viewers:
            live.look_again(position)

    def check(self, table: Table, command: Command) -> None:
        """Refuses a command as the table would, and changes nothing."""
        decide(table, command, self._context.clock.now(), self._context.world)

    async def open(
        self,
        spec: TableSpec,
        occupants: tuple[Occupant, Occupant],
        ids: Sequence[int] = (),
        as_code: str = "",
        blocking: tuple[bool, bool] = (False, False),
    ) -> Table:
        """With `as_code`, one from `new_code`, asking again gives the same table."""
        context = self._context
        while True:
            code = as_code or new_code()
            table = open_table(code, spec, occupants, context.clock.now(), context.world, ids, blocking)
            if context.ratings and is_rated(table):
                table = (await with_ratings(context, Decision(table), context.clock.now())).table
            write = write_for(None, Decision(table), 0, context.hooks, self._cluster.has_peers)
            committed: asyncio.Future[StoreError | None] = asyncio.get_running_loop().create_future()
            context.committer.append(write, committed.set_result)
            failure = await asyncio.shield(committed)
            if failure is None:
                break
            if isinstance(failure, Superseded):
                raise superseded()
            if not isinstance(failure, Conflict):  # which means that the code was taken
                raise failure
            if as_code:
                return await self.ask(code)
        live = self.live(code)
        if live.table is None and live.stale and not live.busy:
            live.begin(table)
        else:
            live.submit(None)
        self.committed(write)
        return table

    def add_viewer(self, code: str, viewer: Viewer) -> LiveTable:
        live = self.live(code)
        live.viewers.append(viewer)
        if len(live.viewers) == 1:
            self._cluster.bus.listen(code, True)
        if live.table:
            self._bots.prepare_for(live.table)
        return live

    def remove_viewer(self, live: LiveTable, viewer: Viewer) -> None:
        live.viewers.remove(viewer)
        if not live.viewers:
            self._cluster.bus.listen(live.code, False)
            self.release(live)

    def committed(self, write: Write) -> None:
        self._cluster.bus.publish(write.code, write.position)
        for change in write.seats:
            if change.status != "here":
                self._cluster.bus.publish(player_topic(change.player), 0)
                self._seat_changed(change.player)

    def bot_is_due(self, live: LiveTable) -> None:
        """The node of the bot's opponent thinks. Any other steps in only once the move is overdue."""
        table = live.table
        if live.bot_thinking or table is None or table.round.bot_due is None:
            return
        person = table.seats[1 - table.bot_seat].person
        ours = not self._cluster.has_peers or (person is not None and person.node == self._cluster.node)
        if ours or table.round.bot_due + OVERDUE_BOT_SECONDS <= self._context.clock.now():
            live.bot_thinking = True
            self._context.tasks.spawn(self._play_bot(live))

    async def _play_bot(self, live: LiveTable) -> None:
        try:
            await self._bots.play(live)
        except Exception as error:
            live.report(error, stuck=True)
        finally:
            live.bot_thinking = False
            self.release(live)

    def release(self, live: LiveTable) -> None:
        if not (live.viewers or live.busy or live.bot_thinking) and self.in_memory.get(live.code) is live:
            if live.timer is not None:
                live.timer.cancel()
            del self.in_memory[live.code]
            if live.stuck:
                self._context.tasks.spawn(self._put_off(live.code))

    async def _put_off(self, code: str) -> None:
        """Or its fault would be run into every few seconds, for ever."""
        with contextlib.suppress(StoreError):
            await self._context.database.run(events.put_off, code, self._context.clock.now() + STUCK_SECONDS)

    def cancel_timers(self) -> None:
        for live in self.in_memory.values():
            if live.timer:
                live.timer.cancel()

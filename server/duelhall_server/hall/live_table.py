"""A table in memory: a cache of its log, with its viewers and its queue of commands.

Commands are taken one at a time, by callbacks and not tasks, and nobody is shown a change before its row is
committed. The table leaves memory as soon as nobody looks at it and nothing is under way.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct, field

from duelhall_server.hall.cluster import Cluster
from duelhall_server.hall.faults import Fault
from duelhall_server.hall.hooks import Hooks, Rated
from duelhall_server.hall.shared_reads import SharedRead
from duelhall_server.hall.sweeps import Sweep
from duelhall_server.hall.tasks import Tasks
from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.hall.writes import write_for
from duelhall_server.logs import Troubles, log
from duelhall_server.store import events
from duelhall_server.store.committer import Committer
from duelhall_server.store.database import Conflict, Database, StoreError, Superseded
from duelhall_server.store.events import Write
from duelhall_server.table.commands import AddEntropy, Command, FromSeat, ShowRatings, Tick
from duelhall_server.table.decide import Decision, decide
from duelhall_server.table.draft import World
from duelhall_server.table.log import read_rows
from duelhall_server.table.seating import superseded
from duelhall_server.table.state import Table
from duelhall_server.table.timeouts import next_timeout
from duelhall_shared.errors import Code, Refusal

Done = Callable[[Decision | Refusal], None]
TIMER_HORIZON_SECONDS = 3600  # what is further off is found in the store when it is overdue
UNAVAILABLE = "The server could not use its store, so this may or may not have counted. Send it again."


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, UNAVAILABLE, retry_after=0.5)


async def outcome_of(submit: Callable[[Done], None]) -> Decision:
    """For callers that would rather wait than be called back."""
    answer: asyncio.Future[Decision | Refusal] = asyncio.get_running_loop().create_future()
    submit(lambda outcome: None if answer.done() else answer.set_result(outcome))
    outcome = await answer
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


class Viewer(Protocol):
    def show(self) -> None: ...
    def table_vanished(self) -> None: ...
    def warn(self, fault: Fault) -> None: ...


class TableContext(Struct, frozen=True):
    """What every live table of a node runs on."""

    database: Database
    committer: Committer
    clock: UptimeClock
    world: World
    cluster: Cluster
    tasks: Tasks
    troubles: Troubles
    observe_move: Callable[[float], None]
    hooks: Hooks
    ratings: SharedRead[Rated, ShowRatings] | None
    decided: "Sweep[tuple[LiveTable, Decision]]" = field(default_factory=lambda: Sweep(LiveTable.commit))


class Keeper(Protocol):
    """Whoever holds the live tables."""

    def committed(self, write: Write) -> None: ...
    def bot_is_due(self, live: "LiveTable") -> None: ...
    def release(self, live: "LiveTable") -> None: ...


class _Queued(Struct, gc=False):
    command: Command | None  # None only asks for the table as it stands
    done: Done | None
    asker: Viewer | None
    since: float
    ticked: bool = False  # what was overdue has been seen to
    checked: bool = False  # the log was read after it came


def is_rated(table: Table) -> bool:
    return table.spec.rated and table.is_duo and table.round.number > 0


async def with_ratings(context: TableContext, decision: Decision, now: float) -> Decision:
    """So that a result is never seen without what it does to the ratings."""
    assert context.ratings is not None
    shown = await context.ratings.ask((decision.table, decision.finished))
    return Decision(decide(decision.table, shown, now, context.world).table, decision.events)


def _is_spent_entropy(table: Table, command: Command | None) -> bool:
    """No later row can make it count. It comes late when the store is slow, and must not add to its work."""
    sent = command.command if type(command) is FromSeat else None
    return (
        type(sent) is AddEntropy
        and table.stage == "playing"
        and sent.commitment == table.round.seal.commitment
    )


class LiveTable:
    def __init__(self, code: str, context: TableContext, keeper: Keeper) -> None:
        self.code = code
        self.table: Table | None = None
        self.position = -1
        self.viewers: list[Viewer] = []
        self.shared_view: Any = None  # the viewers' own cache
        self.spectators = 0  # on all nodes, as of the last second
        self.host_watches = False  # as one of them
        self.bot_thinking = False
        self.timer: asyncio.TimerHandle | None = None
        self.stale = True
        self.busy = False
        self.stuck = False  # what is due here by itself ran into a fault, and would again
        self._last_fault = ""
        self._context = context
        self._keeper = keeper
        self._timeout = 0.0
        self._queue: list[_Queued] = []
        self._conflicted = False
        self._in_flight: tuple[Decision, float, Write] | None = None  # with the table's next timeout

    def submit(self, command: Command | None, done: Done | None = None, asker: Viewer | None = None) -> None:
        """`done` is to show the outcome to `asker`. All other viewers are shown it from here."""
        self._queue.append(_Queued(command, done, asker, time.perf_counter()))
        if not self.busy:
            self._work()

    async def ask(self, command: Command | None = None, asker: Viewer | None = None) -> Table:
        return (await outcome_of(lambda done: self.submit(command, done, asker))).table

    def look_again(self, position: int | None = None) -> None:
        if position is None or position > self.position:
            self.stale = True
            if not self.busy:
                self._work()

    def adopt(self, table: Table, position: int, timeout: float | None = None) -> None:
        self.table, self.position, self._timeout = table, position, timeout or next_timeout(table)
        self.stuck, self._last_fault = False, ""

    def begin(self, table: Table) -> None:
        """With a table that this node has just opened, whose log there is no need to read."""
        self.adopt(table, 0)
        self.stale = False
        self._rest()

    def _work(self) -> None:
        self.busy = True
        queue, context = self._queue, self._context
        has_peers = context.cluster.has_peers
        while queue or self.stale:
            table = self.table
            if self.stale or table is None:
                self.stale = False
                for queued in queue:
                    queued.checked = True
                context.tasks.spawn(self._read_log())
                return
            queued, now = queue[0], context.clock.now(self._timeout)
            if now >= self._timeout and not queued.ticked:
                queued.ticked = True
                queued = _Queued(Tick(), None, None, queued.since, ticked=True)
                queue.insert(0, queued)
            outcome: Decision | Refusal
            try:
                command = queued.command
                outcome = Decision(table) if command is None else decide(table, command, now, context.world)
                if outcome.table is not table:
                    if outcome.events and context.ratings and is_rated(outcome.table):
                        context.tasks.spawn(self._commit_with_ratings(outcome, now))
                    else:
                        context.decided.add((self, outcome))
                    return
            except Exception as error:
                outcome = self._refusal_for(error)
            if has_peers and not queued.checked and not _is_spent_entropy(table, queued.command):
                self.stale = True  # another node may have written what makes this command valid
            else:
                self._finish(outcome)
        self._rest()

    def _refusal_for(self, error: Exception) -> Refusal:
        """Of the command whose turn it is."""
        if isinstance(error, Refusal):
            return error
        queued = self._queue[0]
        return self.report(error, stuck=queued.asker is None and not isinstance(queued.command, FromSeat))

    def report(self, error: Exception, stuck: bool = False) -> Fault:
        """Logs it once for each position. Where the table is `stuck`, nobody asked, so all are told."""
        fault = Fault(error, "That ran into a fault in the server. Nothing has changed.")
        if fault.cause != self._last_fault:
            log.error(
                "table failed", table=self.code, game=self.table and self.table.spec.game, exc_info=error
            )
        self._last_fault = fault.cause
        if stuck and not self.stuck:
            self.stuck = True
            for viewer in self.viewers.copy():
                viewer.warn(Fault(error, "The game cannot go on: it ran into a fault in the server."))
        return fault

    @staticmethod
    def commit(decided: "tuple[LiveTable, Decision]") -> None:
        live, decision = decided
        try:
            live._commit(decision)
        except Exception as error:  # a game's record runs its rules
            live._finish(live._refusal_for(error))
            live._work()

    def _commit(self, decision: Decision) -> None:
        timeout, context = next_timeout(decision.table), self._context
        write = write_for(
            self.table,
            decision,
            self.position + 1,
            context.hooks,
            context.cluster.has_peers,
            timeout == self._timeout,
        )
        self._in_flight = decision, timeout, write
        context.committer.append(write, self._committed)

    async def _commit_with_ratings(self, decision: Decision, now: float) -> None:
        try:
            self._commit(await with_ratings(self._context, decision, now))
        except Exception as failure:
            self._fail(failure)

    def _committed(self, failure: StoreError | None) -> None:
        in_flight, before, self._in_flight = self._in_flight, self.table, None
        assert in_flight is not None and before is not None
        if failure is None:
            (decision, timeout, write), since = in_flight, self._queue[0].since
            self.adopt(decision.table, write.position, timeout)
            self.show_all()
            self._finish(decision)
            if write.seats or write.has_rivals:
                self._keeper.committed(write)
            if len(decision.table.round.moves) > len(before.round.moves):
                self._context.observe_move(time.perf_counter() - since)
        elif isinstance(failure, Superseded):
            self._finish(superseded())
        elif isinstance(failure, Conflict):
            self.stale = self._conflicted = True
        else:
            self._fail(failure)
            return
        self._work()

    async def _read_log(self) -> None:
        database, known = self._context.database, self.table
        try:
            rows = await database.read(events.tail, self.code, self.position) if known else []
            if known is None or (self._conflicted and not rows):
                known, rows = None, await database.read(events.load, self.code)
            table = read_rows(known, [row[1:] for row in rows]) if rows else known
            timeout = next_timeout(table) if table else None  # which runs a rule
        except Refusal as refusal:  # its game is missing
            self._vanish(refusal)
            return
        except Exception as failure:
            self._fail(failure)
            return
        self._conflicted = False
        if table is None:
            self._vanish(Refusal(Code.UNKNOWN_CODE, f"There is no table {self.code} on this server."))
            return
        if rows:
            self.adopt(table, rows[-1][0], timeout)
            self.show_all()
        self._work()

    def _fail(self, failure: Exception) -> None:
        """What is cached may be behind the log now. The next command or heartbeat reads it again."""
        self._context.troubles.report("store", failure)
        self.stale = True
        self._refuse_all(unavailable())

    def _vanish(self, refusal: Refusal) -> None:
        self.table, self.stale = None, True
        for viewer in tuple(self.viewers):
            viewer.table_vanished()
        self._refuse_all(refusal)

    def _refuse_all(self, refusal: Refusal) -> None:
        for _ in range(len(self._queue)):
            self._finish(refusal)
        if self._queue:
            self._work()
        else:
            self._rest()

    def _finish(self, outcome: Decision | Refusal) -> None:
        done = self._queue.pop(0).done
        if done is not None:
            done(outcome)

    def show_all(self) -> None:
        """But for those whose own command is under way: its answer will show them the table."""
        asking = [queued.asker for queued in self._queue]
        for viewer in self.viewers.copy():
            if viewer not in asking:
                try:
                    viewer.show()
                except Exception:  # one viewer's fault must not leave the table busy for ever
                    log.exception("view failed", table=self.code)

    def _rest(self) -> None:
        """Every command and every reading of the log ends here, so timers and bots start nowhere else."""
        self.busy = False
        if self.timer is not None:
            self.timer.cancel()
            self.timer = None
        if not self.viewers:
            # Later, so that whoever has just asked for this table can still start to view it.
            asyncio.get_running_loop().call_soon(self._keeper.release, self)
        table = self.table
        if table is None or self.stale or self.stuck or table.stage == "closed":
            return
        if table.round.bot_due is not None:
            self._keeper.bot_is_due(self)
        if (wait := self._timeout - self._context.clock.now()) < TIMER_HORIZON_SECONDS:
            self.timer = asyncio.get_running_loop().call_later(max(wait, 0.02), self.submit, None)

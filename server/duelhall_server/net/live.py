"""A table in memory: a cache of its log, with its viewers and its queue of inputs.

Inputs are taken one at a time, by callbacks and not tasks, and nobody is shown a change before its row is
committed. The table leaves memory as soon as nobody looks at it and nothing is under way.
"""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from duelhall_server.logs import log
from duelhall_server.net import botturns
from duelhall_server.net.writes import write_for
from duelhall_server.store import events
from duelhall_server.store.database import Conflict, StoreError, Superseded
from duelhall_server.table.clocks import next_timeout
from duelhall_server.table.inputs import Input, Tick
from duelhall_server.table.log import read_rows
from duelhall_server.table.machine import Decision, decide
from duelhall_server.table.seating import superseded
from duelhall_server.table.state import Table
from duelhall_server.table.views import Showing
from duelhall_shared.errors import Code, Refusal

if TYPE_CHECKING:
    from duelhall_server.net.node import Node

Done = Callable[[Decision | Refusal], None]
TIMER_HORIZON_SECONDS = 3600  # what is further off is found in the store when it is overdue
UNAVAILABLE = "The server could not use its store, so this may or may not have counted. Send it again."


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, UNAVAILABLE, retry_after=0.5)


class Viewer(Protocol):
    def show(self) -> None: ...
    def table_vanished(self) -> None: ...


class _Errand(Struct, gc=False):
    happening: Input | None  # None only asks for the table as it stands
    done: Done | None
    asker: Viewer | None
    since: float
    ticked: bool = False  # what was overdue has been seen to
    checked: bool = False  # the log was read after it came


class LiveTable:
    def __init__(self, node: "Node", code: str) -> None:
        self.node = node
        self.code = code
        self.table: Table | None = None
        self.position = -1
        self.viewers: list[Viewer] = []
        self.showing: Showing | None = None
        self.spectator_frame: bytes | None = None
        self.thinking = False
        self.timer: asyncio.TimerHandle | None = None
        self.stale = True
        self._timeout = 0.0
        self._queue: list[_Errand] = []
        self._busy = False
        self._conflicted = False
        self._in_flight: tuple[Decision, float] | None = None  # and its table's next timeout

    def submit(self, happening: Input | None, done: Done | None = None, asker: Viewer | None = None) -> None:
        """`done` is to show the outcome to `asker`. All other viewers are shown it from here."""
        self._queue.append(_Errand(happening, done, asker, time.perf_counter()))
        if not self._busy:
            self._work()

    async def ask(self, happening: Input | None = None, asker: Viewer | None = None) -> Decision:
        answer: asyncio.Future[Decision | Refusal] = asyncio.get_running_loop().create_future()
        self.submit(happening, lambda outcome: None if answer.done() else answer.set_result(outcome), asker)
        outcome = await answer
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def look_again(self, position: int | None = None) -> None:
        if position is None or position > self.position:
            self.stale = True
            if not self._busy:
                self._work()

    def adopt(self, table: Table, position: int, timeout: float | None = None) -> None:
        self.table, self.position, self._timeout = table, position, timeout or next_timeout(table)
        self.showing, self.spectator_frame = Showing(table), None

    def _work(self) -> None:
        self._busy = True
        queue, node = self._queue, self.node
        while queue or self.stale:
            table = self.table
            if self.stale or table is None:
                self.stale = False
                for errand in queue:
                    errand.checked = True
                node.spawn(self._read_log())
                return
            errand, now = queue[0], node.clock.now(self._timeout)
            if now >= self._timeout and not errand.ticked:
                errand.ticked = True
                errand = _Errand(Tick(), None, None, errand.since, ticked=True)
                queue.insert(0, errand)
            outcome = self._decide(table, errand.happening, now)
            if isinstance(outcome, Decision) and outcome.table is not table:
                timeout = next_timeout(outcome.table)
                self._in_flight = outcome, timeout
                write = write_for(table, outcome.table, self.position + 1, timeout == self._timeout)
                node.committer.append(write, self._committed)
                return
            if node.clustered and not errand.checked:
                self.stale = True  # another node may have written what makes this input valid
            else:
                self._finish(outcome)
        self._rest()

    def _decide(self, table: Table, happening: Input | None, now: float) -> Decision | Refusal:
        try:
            return Decision(table) if happening is None else decide(table, happening, now, self.node.world)
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception("table failed", table=self.code, game=table.game)
            return Refusal(Code.INTERNAL, "That ran into a fault in the server. Nothing has changed.")

    def _committed(self, failure: StoreError | None) -> None:
        in_flight, before, self._in_flight = self._in_flight, self.table, None
        assert in_flight is not None and before is not None
        if failure is None:
            (decision, timeout), since, node = in_flight, self._queue[0].since, self.node
            self.adopt(decision.table, self.position + 1, timeout)
            if node.clustered:
                node.bus.publish(self.code, self.position)
            self.show_all()
            self._finish(decision)
            if len(decision.table.moves) > len(before.moves):
                node.metrics.move_seconds.observe(time.perf_counter() - since)
            if decision.table.bot_due is not None:
                botturns.take_turn(self)
        elif isinstance(failure, Superseded):
            self._finish(superseded())
        elif isinstance(failure, Conflict):
            self.stale = self._conflicted = True
        else:
            self._fail(failure)
            return
        self._work()

    async def _read_log(self) -> None:
        database, known = self.node.database, self.table
        try:
            rows = await database.read(events.tail, self.code, self.position) if known else []
            if known is None or (self._conflicted and not rows):
                known, rows = None, await database.read(events.load, self.code)
            table = read_rows(known, [row[1:] for row in rows]) if rows else known
        except Exception as failure:
            self._fail(failure)
            return
        self._conflicted = False
        if table is None:
            self._vanish()
            return
        if rows:
            self.adopt(table, rows[-1][0])
            self.show_all()
        self._work()

    def _fail(self, failure: Exception) -> None:
        """What is cached may be behind the log now. The next input or heartbeat reads it again."""
        self.node.report_trouble("store", failure)
        self.stale = True
        self._refuse_all(unavailable())

    def _vanish(self) -> None:
        self.table, self.stale = None, True
        for viewer in tuple(self.viewers):
            viewer.table_vanished()
        self._refuse_all(Refusal(Code.UNKNOWN_CODE, f"There is no table {self.code} on this server."))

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
        """But for those whose own input is under way: its answer will show them the table."""
        asking = [errand.asker for errand in self._queue]
        for viewer in self.viewers.copy():
            if viewer not in asking:
                try:
                    viewer.show()
                except Exception:  # one viewer's fault must not leave the table busy for ever
                    log.exception("view failed", table=self.code)

    def _rest(self) -> None:
        self._busy = False
        if self.timer is not None:
            self.timer.cancel()
            self.timer = None
        if not self.viewers:
            # Later, so that whoever has just asked for this table can still start to view it.
            asyncio.get_running_loop().call_soon(self.release)
        wait = self._timeout - self.node.clock.now()
        if wait < TIMER_HORIZON_SECONDS and self.table and self.table.stage != "closed" and not self.stale:
            self.timer = asyncio.get_running_loop().call_later(max(wait, 0.02), self.submit, None)

    def release(self) -> None:
        if not (self.viewers or self._busy or self.thinking) and self.node.tables.get(self.code) is self:
            if self.timer is not None:
                self.timer.cancel()
            del self.node.tables[self.code]

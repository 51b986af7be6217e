"""One connected player: where they are, and the frames that show it."""

from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.net.live import LiveTable
from duelhall_server.net.node import Node
from duelhall_server.net.wire import SERVICE_RESTART, Wire
from duelhall_server.table.inputs import Depart
from duelhall_server.table.menus import Entry
from duelhall_server.table.state import Person, Said, Table
from duelhall_server.table.views import news_for
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import TAKEN_OVER, Chat, Error, Note, View

encode = msgspec.json.Encoder().encode


class Wish(Struct, frozen=True, omit_defaults=True):
    """The opening menu's answers so far. Mode "pair" is Duo, before inviting or joining is chosen."""

    mode: str | None = None
    game: str | None = None
    bot: str | None = None
    code: str | None = None
    options: dict[str, Any] = {}


class Place(Struct, frozen=True, omit_defaults=True):
    """Where a player is in the menus. It is stored, so a restart does not move them."""

    screen: str = ""
    wish: Wish = Wish()
    subject: str = ""  # what the screen is about: an option, a game to review
    detail: str = ""
    back: str = ""
    watching: str = ""


class OpenMenu(Struct, frozen=True):
    view: View
    entries: tuple[Entry, ...]
    default: str | None
    takes_text: bool


class _Trailer(Struct, omit_defaults=True, gc=False):
    notes: tuple[Note, ...] = ()
    now: float | None = None
    more: bool = False
    id: int | None = None


NOWHERE = Place()


def send_error(node: Node, wire: Wire, refusal: Refusal, answer_id: int | None = None) -> None:
    node.metrics.refusals.labels(refusal.code).inc()
    wire.send(encode(Error(refusal.code, refusal.reason, refusal.retry_after, answer_id, refusal.table)))


class Visitor:
    __slots__ = (
        "_chat_heard", "_heard", "_shown", "address", "asides", "base", "is_owner", "last_id", "live",
        "menu", "node", "person", "place", "review", "seat", "token", "welcomed", "when_idle", "wire",
    )  # fmt: skip

    def __init__(self, node: Node, wire: Wire, person: Person, token: str, address: str, base: str) -> None:
        self.node = node
        self.wire = wire
        self.person = person
        self.token = token
        self.address = address
        self.base = base
        self.is_owner = False
        self.welcomed = False
        self.when_idle: Callable[[Callable[[Visitor], Coroutine[Any, Any, None]]], None] | None = None
        self.last_id = 0
        self.place = NOWHERE
        self.menu: OpenMenu | None = None  # shown instead of the table, if both are there
        self.review: Any = None  # kept while it is on the screen
        self.live: LiveTable | None = None
        self.seat: int | None = None
        self.asides: tuple[Note, ...] = ()
        self._heard = self._chat_heard = self._shown = 0

    @property
    def table(self) -> Table | None:
        return self.live.table if self.live else None

    def attach(self, live: LiveTable, seat: int | None, heard: int, chat_heard: int) -> None:
        self.detach()
        self.live, self.seat, self._heard, self._chat_heard = live, seat, heard, chat_heard
        self.place, self.menu, self.review = NOWHERE, None, None
        live.viewers.append(self)
        if len(live.viewers) == 1:
            self.node.bus.listen(live.code, True)
        if live.table and live.table.bot:
            self.node.pool.prepare(live.table.game)

    def detach(self) -> None:
        live, self.live, self.seat = self.live, None, None
        if live is not None:
            live.viewers.remove(self)
            if not live.viewers:
                self.node.bus.listen(live.code, False)
                live.release()

    def depart(self) -> None:
        """The connection is over. A server that stops says nothing: its players are about to be back."""
        self.when_idle = None
        if self.node.visitors.get(self.person.id) is self:
            del self.node.visitors[self.person.id]
        if self.live is not None and self.seat is not None and not self.node.stopping:
            self.live.submit(Depart(self.person.id, self.person.epoch, self._chat_heard))
        self.detach()

    def dismiss(
        self, close_code: int = TAKEN_OVER, reason: str = "You have connected from somewhere else."
    ) -> None:
        self.wire.close(close_code, reason)

    def table_vanished(self) -> None:
        self.detach()
        self.dismiss(SERVICE_RESTART, "The table is gone.")

    def aside(self, note: Note) -> None:
        """For this player alone, with the next view. It is not stored."""
        self.asides += (note,)

    def refuse(self, refusal: Refusal, answer_id: int | None) -> None:
        send_error(self.node, self.wire, refusal, answer_id)
        if refusal.code == Code.STALE:
            self.show(answer_id, answering=True)

    def show(self, answer_id: int | None = None, answering: bool = False, more: bool = False) -> None:
        """Sends what is new. Somebody `answering` gets a frame even if nothing is."""
        live, seat = self.live, self.seat
        if not self.welcomed:
            return
        if live is None or (table := live.table) is None:
            if self.menu is not None:
                self._send_view(encode(self.menu.view), answer_id, answering, more, None)
            return
        mine = None if seat is None else table.seats[seat]
        if mine is not None and mine.person is not None and mine.person.epoch > self.person.epoch:
            self.dismiss()
            return
        if self.menu is not None and mine is not None and table.in_game:
            self.place, self.menu, self.review = NOWHERE, None, None
        frame = self._table_frame(live, table) if self.menu is None else encode(self.menu.view)
        if table.said > self._chat_heard:
            said, chat = news_for(table, seat, self._heard, self._chat_heard)
            self._heard = self._chat_heard = table.said
            self.asides = (*[Note(note.n, note.text, note.cue) for note in said], *self.asides)
            if chat:
                answering = answering and all(said.speaker != seat for said in chat)  # one's own chat answers
                self._send_chat(
                    table,
                    chat,
                    answer_id,
                    more or answering or bool(self.asides) or hash(frame) != self._shown,
                )
        now = self.node.clock.now() if table.deadline or table.clocks else None
        self._send_view(frame, answer_id, answering, more, now)
        if mine is not None and mine.left:
            self.seat = None

    def _send_view(
        self, frame: bytes, answer_id: int | None, answering: bool, more: bool, now: float | None
    ) -> None:
        """What belongs to the frame alone is added to the view's bytes, which are not made twice."""
        shown, notes = hash(frame), self.asides
        if shown == self._shown and not (answering or notes):
            return
        self._shown, self.asides = shown, ()
        if notes or more or answer_id is not None or now is not None:
            frame = b"%b,%b" % (frame[:-1], encode(_Trailer(notes, now, more, answer_id))[1:])
        self.wire.send(frame)

    def _table_frame(self, live: LiveTable, table: Table) -> bytes:
        assert live.showing is not None
        if self.seat is None:
            if live.spectator_frame is None:
                live.spectator_frame = encode(live.showing.view(None))
            return live.spectator_frame
        if table.stage == "waiting":
            return encode(live.showing.view(self.seat, self.node.reach.venue(self.base, self.is_owner)))
        view = live.showing.view(self.seat)
        if table.bot_due is not None and (seconds := self.node.pool.compiling_for(table.game)) >= 2:
            view = replace(
                view, status=f"Compiling the bot's engine, just this once: {seconds // 2 * 2:.0f} s."
            )
        return encode(view)

    def _send_chat(self, table: Table, chat: list[Said], answer_id: int | None, more: bool) -> None:
        for said in chat:
            assert said.speaker is not None
            own_id = answer_id if said.speaker == self.seat else None
            is_bot = bool(table.seats[said.speaker].bot)
            follows = more or said is not chat[-1]
            self.wire.send(encode(Chat(said.by, said.text, said.n, is_bot, follows, own_id)))

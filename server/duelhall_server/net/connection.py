"""One connection's messages, checked and taken strictly one after the other."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any

from duelhall_server.lobby import arrival, desk
from duelhall_server.logs import log
from duelhall_server.net.limits import Bucket
from duelhall_server.net.live import unavailable
from duelhall_server.net.node import Node
from duelhall_server.net.visitor import Visitor, encode, send_error
from duelhall_server.net.wire import Wire
from duelhall_server.store import people
from duelhall_server.store.database import StoreError
from duelhall_server.table.inputs import AddEntropy, Input, Play, Typed
from duelhall_server.table.machine import Decision
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.replies import Error, Welcome
from duelhall_shared.requests import Act, Entropy, Hello, Line, Look, Request, parse_request, salvage_id

POLICY_VIOLATION, INTERNAL_ERROR = 1008, 1011
INBOX_FRAMES = 64  # beyond these the socket is left unread
FLOOD_REFUSALS = 200  # refused for their rate, in a short time


class Connection:
    __slots__ = (
        "_base", "_busy", "_chats", "_flooding", "_hello_timer", "_inbox", "_messages", "_node",
        "_on_close", "_put_off_ids", "_request", "_unsure", "address", "visitor", "wire",
    )  # fmt: skip

    def __init__(
        self, node: Node, wire: Wire, address: str, base: str, on_close: Callable[["Connection"], None]
    ) -> None:
        settings = node.settings
        self._node = node
        self.wire = wire
        self.address = address
        self._base = base
        self._on_close: Callable[[Connection], None] | None = on_close
        self.visitor: Visitor | None = None
        self._inbox: list[bytes | None] = []  # None stands for a binary frame
        self._request: Request | None = None
        self._put_off_ids: tuple[int, ...] = ()
        self._busy = False
        self._unsure = False  # a store error has left it unknown where the player sits
        limited = not settings.no_rate_limits
        self._messages = Bucket(settings.message_rate, settings.message_burst) if limited else None
        self._chats = Bucket(settings.chat_burst / 5, settings.chat_burst) if limited else None
        self._flooding: Bucket | None = None
        self._hello_timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            wire.accepted_at + settings.hello_seconds - time.monotonic(), self._too_slow
        )

    def received(self, frame: bytes, is_text: bool) -> None:
        if self._messages is not None and not self._within_rate(self._messages, frame):
            return
        if not self._busy:
            self._take(frame if is_text else None)
            return
        self._inbox.append(frame if is_text else None)
        if len(self._inbox) == INBOX_FRAMES:
            self.wire.set_reading(False)

    def too_large(self) -> bytes:
        self._node.metrics.refusals.labels(Code.TOO_LONG).inc()
        return encode(
            Error(Code.TOO_LONG, f"The limit for a frame is {self._node.settings.frame_bytes} bytes.")
        )

    def closed(self) -> None:
        """What has arrived is still taken: a move followed by a close counts."""
        on_close, self._on_close = self._on_close, None
        if on_close is not None:
            on_close(self)
        if self._hello_timer is not None:
            self._hello_timer.cancel()
        if not self._busy and self.visitor is not None:
            self.visitor.depart()

    def when_idle(self, work: Callable[[Visitor], Coroutine[Any, Any, None]]) -> None:
        """Does a chore for the player between two of their messages, or not at all."""
        if not self._busy and self.visitor is not None:
            self._busy = True
            self._node.spawn(self._chore(self.visitor, work))

    def _within_rate(self, messages: Bucket, frame: bytes) -> bool:
        wait = messages.wait()
        if not wait:
            messages.spend()
            return True
        settings = self._node.settings
        reason = (
            f"The limit is {settings.message_rate} messages a second, in bursts of {settings.message_burst}."
        )
        request_id = salvage_id(frame)
        send_error(self._node, self.wire, Refusal(Code.RATE_LIMITED, reason, wait), request_id)
        if request_id and self.visitor is not None and request_id > self.visitor.last_id:  # else a repeat
            self._put_off(request_id)
        self._flooding = self._flooding or Bucket(settings.message_rate, FLOOD_REFUSALS)
        self._flooding.spend()
        if self._flooding.wait():
            self.wire.close(POLICY_VIOLATION, reason)
            self.wire.set_reading(False)
        return False

    def _too_slow(self) -> None:
        if self.visitor is None and not self._busy:
            reason = f"The limit for saying hello is {self._node.settings.hello_seconds:g} seconds."
            send_error(self._node, self.wire, Refusal(Code.BAD_MESSAGE, reason))
            self.wire.close(POLICY_VIOLATION, reason)
        elif self.visitor is None:
            self._hello_timer = asyncio.get_running_loop().call_later(1, self._too_slow)

    def _take(self, frame: bytes | None) -> None:
        """Every way through here ends in `_next`."""
        self._busy = True
        try:
            if frame is None:
                raise Refusal(Code.BAD_MESSAGE, "Binary frames are not taken. Send JSON in a text frame.")
            request = parse_request(frame)
        except Refusal as refusal:
            send_error(self._node, self.wire, refusal, salvage_id(frame or b""))
            self._next()
            return
        visitor = self.visitor
        if (visitor is None) != (type(request) is Hello):
            reason = "Say hello first." if visitor is None else "You have said hello already."
            send_error(self._node, self.wire, Refusal(Code.BAD_MESSAGE, reason), request.id)
            self._next()
            return
        self._request = request
        if visitor is None or self._unsure:
            self._node.spawn(self._slowly(self._arrive(request)))
        else:
            self._route(visitor, request)

    def _route(self, visitor: Visitor, request: Request) -> None:
        live, person, number = visitor.live, visitor.person, request.id
        if number in self._put_off_ids:
            self._put_off_ids = tuple(other for other in self._put_off_ids if other != number)
            number = number if number > visitor.last_id else None
        if (number and number <= visitor.last_id) or type(request) is Look:
            if live is None:
                self._answer(None)
            else:
                live.submit(None, self._decided, visitor)
            return
        happening: Input | None = None
        if live is not None and visitor.seat is not None:
            if type(request) is Act:
                happening = Play(person.id, person.epoch, number, request.seq, request.action)
            elif type(request) is Line and visitor.menu is None:
                may_chat = self._chats is None or not self._chats.wait()
                happening = Typed(person.id, person.epoch, number, request.text, request.seq, may_chat)
            elif type(request) is Entropy:
                happening = AddEntropy(person.id, person.epoch, number, request.commitment, request.value)
        if live is not None and happening is not None:
            live.submit(happening, self._decided, visitor)
        else:
            self._node.spawn(self._slowly(desk.serve(visitor, request, None)))

    def _decided(self, outcome: Decision | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self._answer(outcome)
            return
        if outcome.chatted and self._chats is not None:
            self._chats.spend()
        if outcome.service is None:
            self._answer(outcome.refusal)
        else:
            assert self.visitor is not None and self._request is not None
            self._node.spawn(self._slowly(desk.serve(self.visitor, self._request, outcome.service)))

    async def _slowly(self, work: Coroutine[Any, Any, bool | None]) -> None:
        """Answers when `work` is done, unless it says True: that it has seen to the answer."""
        refusal = None
        try:
            if await work:
                return
        except Refusal as error:
            refusal = error
        except StoreError as error:
            self._node.report_trouble("store", error)
            refusal = unavailable()
        except Exception:
            log.exception("request failed")
            refusal = Refusal(Code.INTERNAL, "That ran into a fault in the server.")
        self._unsure |= refusal is not None and refusal.code == Code.UNAVAILABLE and self.visitor is not None
        self._answer(refusal)

    async def _arrive(self, request: Request) -> bool:
        node = self._node
        if self.visitor is not None:
            if row := await node.database.run(people.find, self.visitor.token):
                await arrival.take_place(self.visitor, row, None)
            self._unsure = False
            self._route(self.visitor, request)
            return True
        assert isinstance(request, Hello)
        visitor, row = await arrival.sign_in(node, self.wire, request, self.address, self._base)
        try:
            problem = await arrival.take_place(visitor, row, request)
        except BaseException:
            visitor.depart()
            raise
        self.visitor, visitor.welcomed, visitor.when_idle = visitor, True, self.when_idle
        if self._hello_timer is not None:
            self._hello_timer.cancel()
            self._hello_timer = None
        rival = node.visitors.setdefault(visitor.person.id, visitor)
        if rival is not visitor:
            older, newer = sorted((rival, visitor), key=lambda one: one.person.epoch)
            node.visitors[visitor.person.id] = newer
            older.dismiss()
        self.wire.send(encode(Welcome(visitor.token, visitor.person.name, visitor.last_id, request.id)))
        if problem is not None:
            visitor.refuse(problem, None)
        visitor.show(answering=True)
        self._next()
        return True

    async def _chore(self, visitor: Visitor, work: Callable[[Visitor], Coroutine[Any, Any, None]]) -> None:
        try:
            with contextlib.suppress(Refusal, StoreError):  # it comes round again
                await work(visitor)
            visitor.show()
        finally:
            self._next()

    def _answer(self, refusal: Refusal | None) -> None:
        try:
            self._send_answer(refusal)
        except Exception:  # or this connection, and its table, would be busy for ever
            log.exception("answer failed")
            self.wire.close(INTERNAL_ERROR, "That ran into a fault in the server.")
        self._next()

    def _send_answer(self, refusal: Refusal | None) -> None:
        visitor, request = self.visitor, self._request
        assert request is not None
        if visitor is None:
            assert refusal is not None
            send_error(self._node, self.wire, refusal, request.id)
        else:
            if refusal is None:
                visitor.show(request.id, answering=True)
            else:
                visitor.refuse(refusal, request.id)
                visitor.show()
            if request.id and request.id > visitor.last_id and not (refusal and refusal.code in RETRIED):
                visitor.last_id = request.id
            if refusal is not None and refusal.code == Code.RATE_LIMITED:
                self._put_off(request.id)

    def _put_off(self, request_id: int | None) -> None:
        """Such a message is no repeat when it comes again, even after later ones."""
        if request_id:
            self._put_off_ids = (*self._put_off_ids[-FLOOD_REFUSALS:], request_id)

    def _next(self) -> None:
        self._request = None
        if self._inbox:
            # Not at once: a long inbox would recurse, and would keep other players waiting.
            asyncio.get_running_loop().call_soon(self._take_next)
            return
        self._busy = False
        if self._on_close is None and self.visitor is not None:
            self.visitor.depart()

    def _take_next(self) -> None:
        frame = self._inbox.pop(0)
        if len(self._inbox) == INBOX_FRAMES - 1:
            self.wire.set_reading(True)
        self._take(frame)

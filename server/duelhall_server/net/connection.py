"""One connection's messages, checked and taken strictly one after the other."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from duelhall_server.hall.faults import Fault
from duelhall_server.hall.live_table import unavailable
from duelhall_server.hall.player import Player
from duelhall_server.hall.reach import OWNER_PREFERENCE, Reach
from duelhall_server.logs import log
from duelhall_server.net.callers import Caller
from duelhall_server.net.limits import Bucket, Quota, same_secret
from duelhall_server.net.node import Node
from duelhall_server.net.wire import Wire
from duelhall_server.store.database import StoreError
from duelhall_server.table.decide import Decision
from duelhall_server.ui import arrival, router, ssh_sign_in
from duelhall_server.ui.client_form import encode, form_for
from duelhall_server.ui.session import Origin, Session
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.replies import Error
from duelhall_shared.requests import Hello, Look, Request, parse_request, salvage_id

POLICY_VIOLATION = 1008
INBOX_FRAMES = 64  # beyond these the socket is left unread
FLOOD_REFUSALS = 200  # refused for their rate, in a short time
RETRY_SECONDS = 1


def send_error(node: Node, wire: Wire, refusal: Refusal, answer_id: int | None = None) -> None:
    node.metrics.refusals.labels(refusal.code).inc()
    wire.send(encode(Error(refusal.code, refusal.reason, refusal.retry_after, answer_id, refusal.table)))


def _is_owner(reach: Reach, hello: Hello, player: Player) -> bool:
    by_link = same_secret(player.preferences.get(OWNER_PREFERENCE), reach.browser_key)
    return bool(reach.owner_key) and (by_link or same_secret(hello.owner_key, reach.owner_key))


@dataclass(slots=True, eq=False, repr=False)
class Connection:
    _node: Node
    wire: Wire
    caller: Caller
    _on_close: Callable[["Connection"], None] | None
    session: Session | None = None
    # Each frame (None stands for a binary one), with its id once somebody has needed that.
    _inbox: list[list[Any]] = field(default_factory=list)
    _request: Request | None = None
    _put_off_ids: tuple[int, ...] = ()
    _busy: bool = False
    _must_look: bool = False
    _unsure: bool = False  # a store error has left it unknown where the player is
    _retry: asyncio.TimerHandle | None = None
    _messages: Bucket | None = None
    _flooding: Bucket | None = None
    _hello_timer: asyncio.TimerHandle | None = None

    def __post_init__(self) -> None:
        self._messages = self._node.limits.message_bucket(None)
        seconds_left = self.wire.accepted_at + self._node.settings.hello_seconds - time.monotonic()
        self._hello_timer = asyncio.get_running_loop().call_later(seconds_left, self._too_slow)

    def received(self, frame: bytes, is_text: bool) -> None:
        self._node.hall.frames_heard += 1
        if self._messages is not None and not self._within_rate(self._messages, frame):
            return
        if not self._busy:
            self._take(frame if is_text else None)
            return
        self._inbox.append([frame if is_text else None])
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
        if not self._busy and self.session is not None:
            self._depart(self.session)

    def when_idle(self, work: Callable[[], Awaitable[None]]) -> None:
        if not self._busy and self.session is not None and self.wire.open:
            self._busy = True
            self._node.hall.tasks.spawn(self._chore(self.session, work))

    def look_again(self) -> None:
        session, self._must_look = self.session, self._busy
        if session is not None:
            self.when_idle(lambda: self._look_again(session))

    async def _look_again(self, session: Session) -> None:
        if self._unsure:
            await self._find_place(session)
        await router.look_again(session)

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
        if request_id and not self._is_repeat(request_id):
            self._put_off(request_id)
        self._flooding = self._flooding or Bucket(settings.message_rate, FLOOD_REFUSALS)
        self._flooding.spend()
        if self._flooding.wait():
            self.wire.close(POLICY_VIOLATION, reason)
            self.wire.set_reading(False)
        return False

    def _is_repeat(self, request_id: int) -> bool:
        """Of a message that has been taken, is being taken, or waits for its turn."""
        if self.session is not None and request_id <= self.session.player.last_id:
            return True
        for waiting in self._inbox:
            if len(waiting) == 1:
                waiting.append(salvage_id(waiting[0] or b""))
        under_way = self._request is not None and self._request.id == request_id
        return under_way or any(waiting[1] == request_id for waiting in self._inbox)

    def _too_slow(self) -> None:
        if self.session is None and not self._busy:
            reason = f"The limit for saying hello is {self._node.settings.hello_seconds:g} seconds."
            send_error(self._node, self.wire, Refusal(Code.BAD_MESSAGE, reason))
            self.wire.close(POLICY_VIOLATION, reason)
        elif self.session is None:
            self._hello_timer = asyncio.get_running_loop().call_later(1, self._too_slow)

    def _take(self, frame: bytes | None) -> None:
        """Every way through here ends in `_next`."""
        self._busy = True
        session = self.session
        try:
            if frame is None:
                raise Refusal(Code.BAD_MESSAGE, "Binary frames are not taken. Send JSON in a text frame.")
            request = parse_request(frame, self._node.longest_text, self._node.settings.message_length)
            if (session is None) != (type(request) is Hello):
                raise Refusal(
                    Code.BAD_MESSAGE, "You have said hello already." if session else "Say hello first."
                )
        except Refusal as refusal:
            send_error(self._node, self.wire, refusal, salvage_id(frame or b""))
            self._next()
            return
        self._request = request
        if session is None:
            assert type(request) is Hello
            self._slowly(self._greet(request))
        elif self._unsure:
            self._slowly(self._find_place_and_route(session, request))
        else:
            self._route(session, request)

    def _route(self, session: Session, request: Request) -> None:
        player, number = session.player, request.id
        if number in self._put_off_ids:
            self._put_off_ids = tuple(other for other in self._put_off_ids if other != number)
            number = number if number > player.last_id else None
        player.message_id = number
        if (number and number <= player.last_id) or type(request) is Look:
            if player.live is None:
                self._answer(None)
            else:
                player.live.submit(None, self._answer, session)
        elif not router.send_straight_to_table(session, request, self._answer):
            self._slowly(router.take(session, request))

    def _slowly(self, work: Coroutine[Any, Any, bool | None]) -> None:
        self._node.hall.tasks.spawn(self._answer_after(work))

    async def _answer_after(self, work: Coroutine[Any, Any, bool | None]) -> None:
        """Unless `work` says True: that it has seen to the answer."""
        refusal = None
        try:
            if await work:
                return
        except Refusal as error:
            refusal = error
        except StoreError as error:
            self._node.hall.troubles.report("store", error)
            refusal = unavailable()
        except Exception as error:
            log.exception("request failed")
            refusal = Fault(error)
        self._unsure |= refusal is not None and refusal.code == Code.UNAVAILABLE and self.session is not None
        self._answer(refusal)

    async def _find_place(self, session: Session) -> None:
        player = session.player
        player.message_id = None
        if row := await self._node.hall.players.find(player.token):
            player.last_id = max(player.last_id, row.last_id)
            await arrival.take_place(session, row, None)
        self._unsure = False

    async def _find_place_and_route(self, session: Session, request: Request) -> bool:
        await self._find_place(session)
        self._route(session, request)
        return True

    async def _greet(self, hello: Hello) -> bool:
        node, hall, quota = self._node, self._node.hall, Quota(self._node.limits, self.caller.address)
        quota.spend("hellos")
        quota.check_password(hello.password)
        caller = self.caller
        for identify in node.features.all.hellos:
            hello = await identify(hall, hello, quota)
        if caller.ssh_key:
            hello = await ssh_sign_in.by_ssh_key(hall, hello, caller.ssh_key)
        player, row = await arrival.sign_in(hall, hello, caller.address, quota)
        if hello.program:
            await hall.players.mark_as_program(player, hall.hooks)
        key_note = await ssh_sign_in.keep_ssh_key(hall, hello, player, caller.ssh_key)
        origin = Origin(
            base=caller.base if caller.by_ssh else hello.base or caller.base,
            is_owner=caller.is_local and _is_owner(node.reach, hello, player),
            is_local=caller.is_local,
            by_ssh=caller.by_ssh,
            has_ssh_key=bool(caller.ssh_key),
        )
        session = Session(hall, node.features, player, self.wire, self, origin, form_for(hello))
        try:
            problem = await arrival.take_place(session, row, hello)
            for tell in node.features.all.named if row.epoch == 1 else ():
                await tell(session)
        except BaseException as error:
            self._depart(session)
            if (
                session.is_author
                and isinstance(error, Exception)
                and not isinstance(error, Refusal | StoreError)
            ):
                log.exception("request failed")
                raise Refusal(Code.INTERNAL, Fault(error).cause) from None
            raise
        self.session = session
        self._messages = node.limits.message_bucket(player.person.id)
        if self._hello_timer is not None:
            self._hello_timer.cancel()
            self._hello_timer = None
        hall.players.connect(player)
        session.welcome(hello.id)
        if key_note is not None:
            session.tell(key_note)
        if problem is not None:
            send_error(node, self.wire, problem)
        session.show(answering=True)
        self._next()
        return True

    async def _chore(self, session: Session, work: Callable[[], Awaitable[None]]) -> None:
        session.player.message_id = None
        try:
            await self._attempt(work())
            if not self._unsure:
                await self._attempt(router.settle(session))
            session.show()
        finally:
            self._next()

    async def _attempt(self, work: Awaitable[None]) -> None:
        """Nobody asked for it, so nobody will ask again: a call to a table must outlast a store error."""
        try:
            await work
        except (Refusal, StoreError) as failure:
            if isinstance(failure, StoreError) or failure.code == Code.UNAVAILABLE:
                self._unsure = True
                if self._retry is not None:
                    self._retry.cancel()
                self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self.look_again)

    def _answer(self, outcome: Decision | Refusal | None) -> None:
        try:
            self._send_answer(outcome if isinstance(outcome, Refusal) else None)
        except Exception:  # or this connection, and its table, would be busy for ever
            log.exception("answer failed")
            self.wire.fail()
        self._next()

    def _send_answer(self, refusal: Refusal | None) -> None:
        session, request = self.session, self._request
        assert request is not None
        number = request.id
        if isinstance(refusal, Fault) and session is not None:
            refusal = Refusal(refusal.code, session.reason_for(refusal))
        if refusal is not None:
            send_error(self._node, self.wire, refusal, number)
        if session is None:
            return
        if refusal is None or refusal.code == Code.STALE:
            session.show(number, answering=True)
        else:
            session.show()
        if number:
            if refusal is None or refusal.code not in RETRIED:
                session.player.last_id = max(session.player.last_id, number)
            elif refusal.code == Code.RATE_LIMITED:
                self._put_off(number)

    def _put_off(self, request_id: int) -> None:
        """Such a message is no repeat when it comes again, even after later ones."""
        self._put_off_ids = (*self._put_off_ids[-FLOOD_REFUSALS:], request_id)

    def _next(self) -> None:
        self._request = None
        if self._inbox:
            # Not at once: a long inbox would recurse, and would keep other players waiting.
            asyncio.get_running_loop().call_soon(self._take_next)
            return
        self._busy = False
        if self._on_close is None and self.session is not None:
            self._depart(self.session)
        elif self._must_look:
            self.look_again()

    def _take_next(self) -> None:
        frame = self._inbox.pop(0)[0]
        if len(self._inbox) == INBOX_FRAMES - 1:
            self.wire.set_reading(True)
        self._take(frame)

    def _depart(self, session: Session) -> None:
        self._node.hall.players.disconnect(session.player)
        self._node.hall.seating.disconnect(session.player)
        self.session = None  # which breaks the cycle with it, so that neither waits for the collector
        del session.player.client

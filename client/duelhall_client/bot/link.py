"""A bot's connection. It comes back after every break, and a message is taken exactly once."""

import asyncio
import contextlib
import json
import random
from collections.abc import Callable

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from duelhall_client.connecting import cause_of, open_socket
from duelhall_client.conversation import Conversation, Message, decode_reply
from duelhall_client.link import Watchdog
from duelhall_client.profile import Identity
from duelhall_client.servers import Address
from duelhall_shared.errors import RETRIED, DuelError
from duelhall_shared.pages import Page
from duelhall_shared.replies import DISMISSED, PAGES, PROTOCOL, TAKEN_OVER, Chat, Error, Note, View, Welcome

LONGEST_WAIT_SECONDS = 4
SIGN_IN_SECONDS = 14


class BotLink:
    def __init__(self, url: str, name: str, password: str | None, log: Callable[[str], None]) -> None:
        self._address = Address(url)
        # Kept apart from people's, or a person of the same nickname would become a program for good.
        self._identity = Identity.load(f"program:{url}", name)
        self._identity.password = password or self._identity.password
        self._log = log
        self._conversation = Conversation()
        self._refusal: Error | None = None
        self._to_send, self._changed = asyncio.Event(), asyncio.Event()
        self.is_wanted_elsewhere = False  # by a challenge or another table, as far as is known

    @property
    def screen(self) -> View | Page | None:
        return self._conversation.page or self._conversation.view

    async def change(self, seconds: float | None = None) -> None:
        """Waits for the next frame."""
        self._changed.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def ask(self, **message: object) -> Error | None:
        """Until it is answered, however many connections that takes."""
        self._refusal = None
        self._conversation.queue(message)
        self._to_send.set()
        while not self._conversation.idle:
            await self.change()
        return self._refusal

    async def run(self) -> None:
        """Raises a DuelError where trying again would be wrong."""
        failures = 0
        while True:
            try:
                async with await open_socket(self._address) as socket:
                    await self._sign_in(socket)
                    failures = 0
                    await self._talk(socket)
            except (OSError, WebSocketException) as error:
                closing = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closing and closing.code == TAKEN_OVER:
                    raise DuelError(f"another duel bot has signed in as {self._identity.name}") from None
                if closing and closing.code == DISMISSED:
                    raise DuelError(closing.reason) from None
                if self.screen is None:
                    raise DuelError(f"cannot reach {self._address.url}: {cause_of(error)}") from None
                if not failures:
                    self._log("The connection is lost: reconnecting.")
            await asyncio.sleep(min(LONGEST_WAIT_SECONDS, 0.1 * 1.6**failures) * random.uniform(0.7, 1))
            failures = min(failures + 1, 20)

    def _hello(self) -> Message:
        identity = self._identity
        who = {"name": identity.name, "token": identity.token, "password": identity.password, "program": True}
        hello = {"type": "hello", "protocol": PROTOCOL, "entropy": True, "features": [PAGES]}
        return hello | who | self._conversation.another_attempt()

    async def _sign_in(self, socket: ClientConnection) -> None:
        while True:
            with contextlib.suppress(ConnectionClosed):  # its reason is still there to be read
                await socket.send(json.dumps(self._hello()))
            async with asyncio.timeout(SIGN_IN_SECONDS):
                answer = _read(await socket.recv())
            if not isinstance(answer, Error):
                break
            if answer.code not in RETRIED:
                raise DuelError(answer.reason)
            self._log(f"{answer.reason} Waiting.")
            await asyncio.sleep(max(1, answer.retry_after or 0))
        if not (isinstance(answer, Welcome) and answer.program):
            raise DuelError(f"{self._address.url} is no server of Duel that takes programs")
        if answer.token != self._identity.token or self.screen is None:
            self._identity.token = answer.token
            self._identity.save()
        self._conversation.welcomed(answer)
        self.is_wanted_elsewhere = True  # nobody tells of what happened meanwhile
        self._log(f"Signed in as {answer.name} at {self._address.url}.")

    async def _talk(self, socket: ClientConnection) -> None:
        watchdog = Watchdog(socket, lambda: self._conversation.idle)
        helpers = [asyncio.ensure_future(work) for work in (watchdog.run(), self._send(socket, watchdog))]
        try:
            while True:
                self._take(_read(await socket.recv()))
                watchdog.heard()
                self._to_send.set()
                self._changed.set()
        finally:
            for helper in helpers:
                helper.cancel()

    async def _send(self, socket: ClientConnection, watchdog: Watchdog) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                self._to_send.clear()
                for frame in self._conversation.frames_to_send():
                    watchdog.sent()
                    await socket.send(frame)
                await self._to_send.wait()

    def _take(self, reply: object) -> None:
        conversation = self._conversation
        if isinstance(reply, Error):
            was_idle = conversation.idle
            if conversation.refused(reply):
                asyncio.get_running_loop().call_later(reply.retry_after or 1, self._retry)
            elif conversation.idle and not was_idle:
                self._refusal = reply
        elif isinstance(reply, View | Page | Chat):
            notes: tuple[Note, ...] = () if isinstance(reply, Chat) else reply.notes
            self.is_wanted_elsewhere |= any(note.urgent and note.controls for note in notes)
            if (update := conversation.received(reply)) and update.verdict == "unfair":
                self._log("The server's dice do not match its commitment: this game was not fair.")

    def _retry(self) -> None:
        self._conversation.send_again()
        self._to_send.set()


def _read(frame: str | bytes) -> object:
    """None for a frame that a later server has added."""
    try:
        return decode_reply(frame)
    except msgspec.DecodeError:
        return None

"""A player's time with a server: connecting, talking, and coming back after every break."""

import asyncio
import contextlib
import json
import random
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from duelhall_client.connecting import cause_of, open_socket
from duelhall_client.conversation import Conversation, Update, decode_reply
from duelhall_client.frontend import Frontend, Launch
from duelhall_client.introduction import Introduction
from duelhall_client.profile import Preferences
from duelhall_client.saving import save_file
from duelhall_client.servers import Address, Server
from duelhall_client.wording import VERDICTS
from duelhall_shared.errors import DuelError
from duelhall_shared.invitations import read_invitation
from duelhall_shared.replies import DISMISSED, TAKEN_OVER, Chat, Error, Note, Welcome
from duelhall_shared.text import fold

LONGEST_WAIT_SECONDS = 4
FAILURES_BEFORE_QUITTING = 7  # about 5 s: a restart is quicker, and then the server hears the quit


class _StartOver(Exception):
    pass


class Session:
    def __init__(self, launch: Launch, frontend: Frontend) -> None:
        self.preferences = Preferences.load()
        self.conversation = Conversation()
        self._launch = launch
        self._frontend = frontend
        self._intro = Introduction(launch.server, launch.start, launch.password, frontend, self.preferences)
        self._fallback: Server | None = None
        self._redirect: tuple[Server, str] | None = None
        self._wake = asyncio.Event()

    @property
    def starting(self) -> bool:
        """True until the first view, while the session may still have questions of its own."""
        return self._intro.start is not None

    def type_line(self, text: str) -> None:
        view, setting = self.conversation.view, fold(text).split()
        base, code = read_invitation(text)
        if setting[:1] in (["/sound"], ["/motion"]):
            self._switch(setting[0][1:], setting[1:])
            return
        if base and view and view.phase == "menu":
            try:
                server = self._launch.find_server(base)
            except DuelError as error:
                self._frontend.show_refusal(str(error))
                return
            if server.key != self._intro.server.key:
                self._redirect = (server, code)
        self._send({"type": "line", "text": text} | ({"seq": view.seq} if view and view.code else {}))

    def act(self, action: str) -> None:
        view = self.conversation.view
        if view and view.phase == "menu":
            self.type_line(action)
        elif view:
            self._send({"type": "act", "seq": view.seq, "action": action})

    def _send(self, message: dict[str, Any]) -> None:
        self.conversation.queue(message)
        self._wake.set()

    def _switch(self, setting: str, words: list[str]) -> None:
        wanted = words[0] in ("on", "yes", "oui") if words else not getattr(self.preferences, setting)
        setattr(self.preferences, setting, wanted)
        self.preferences.save()
        self._frontend.show(
            Update((Note(text=f"{setting.capitalize()} is {'on' if wanted else 'off'}."),), None)
        )

    async def run(self) -> None:
        """Until the player quits. Raises a DuelError where going on is impossible."""
        await self._settle_name()
        failures = 0
        while not (failures > FAILURES_BEFORE_QUITTING and self.conversation.wants_to_quit):
            try:
                address = await self._intro.server.locate()
                async with await open_socket(address) as socket:
                    await self._sign_in(socket, address)
                    if failures:
                        self._frontend.show_link(None)
                    failures = 0
                    await self._talk(socket)
                    return
            except _StartOver:
                continue
            except (OSError, WebSocketException, DuelError) as error:
                trouble = self._explain(error)
            if trouble:
                self._frontend.show_link(f"{trouble}: reconnecting. Nothing is lost.")
                wait = min(LONGEST_WAIT_SECONDS, 0.1 * 1.6 ** min(failures, 20))
                await asyncio.sleep(wait * random.uniform(0.7, 1))
                failures += 1

    async def _settle_name(self) -> None:
        if self._launch.name is not None:
            self._intro.use_name(self._launch.name)
            return
        # An embedded server starts while the player types. If it fails, it says so again when it is needed.
        starting = asyncio.ensure_future(self._intro.server.locate())
        try:
            await self._intro.ask_name()
            await asyncio.wait([starting])
        finally:
            starting.cancel()
            await asyncio.gather(starting, return_exceptions=True)

    def _explain(self, error: Exception) -> str:
        """What to say while trying again. Raises where trying again would be wrong."""
        closing = error.rcvd if isinstance(error, ConnectionClosed) else None
        if closing and closing.code in (TAKEN_OVER, DISMISSED):
            taken = closing.code == TAKEN_OVER
            raise DuelError(
                "your seat was taken over by another connection of yours" if taken else closing.reason
            )
        if not self.starting and not isinstance(error, DuelError):
            return (
                "The server is restarting" if closing and closing.code == 1012 else "The connection is lost"
            )
        if not isinstance(error, DuelError):
            error = DuelError(f"cannot reach the server at {self._intro.server.key}: {cause_of(error)}")
        if self._fallback is None:
            raise error
        self._frontend.show_refusal(str(error))  # a bad invitation only leads back to the menu
        self._move_to(self._fallback, {})
        return ""

    def _move_to(self, server: Server, start: dict[str, Any]) -> None:
        before, launch = self._intro, self._launch
        self._fallback, self._redirect = before.server if start else None, None
        password = launch.password if server is launch.server else None
        self._intro = Introduction(server, start, password, self._frontend, self.preferences)
        self._intro.use_name(before.identity.name)
        self.conversation = Conversation()

    async def _sign_in(self, socket: ClientConnection, address: Address) -> None:
        with contextlib.suppress(ConnectionClosed):  # its reason is still there to be read
            await socket.send(json.dumps(self._intro.hello(address) | {"after": self.conversation.cursor}))
        answer = _read(await socket.recv())
        if isinstance(answer, Error):
            await self._start_over(socket, answer)
        if not isinstance(answer, Welcome):
            raise DuelError(f"{address.url} does not answer like a server of Duel")
        self._intro.welcomed(answer)
        self.conversation.welcomed(answer)

    async def _start_over(self, socket: ClientConnection, error: Error) -> None:
        await socket.close()
        await self._intro.overcome(error)
        raise _StartOver

    async def _talk(self, socket: ClientConnection) -> None:
        receiving = asyncio.ensure_future(self._receive(socket))
        receiving.add_done_callback(lambda _: self._wake.set())
        try:
            while not receiving.done():
                self._wake.clear()
                if self._redirect:
                    self._move_to(self._redirect[0], {"mode": "join", "code": self._redirect[1]})
                    raise _StartOver
                with contextlib.suppress(ConnectionClosed):
                    for frame in self.conversation.frames_to_send():
                        await socket.send(frame)
                await self._wake.wait()
            receiving.result()
        finally:
            receiving.cancel()

    async def _receive(self, socket: ClientConnection) -> None:
        conversation = self.conversation
        while True:
            reply = _read(await socket.recv())
            if isinstance(reply, Error):
                if self.starting:
                    await self._start_over(socket, reply)
                self._refused(reply)
            elif reply is not None and not isinstance(reply, Welcome):
                self._intro.start = self._fallback = None
                if update := conversation.received(reply):
                    verdict = [Note(text=VERDICTS[update.verdict])] if update.verdict else []
                    self._frontend.show(Update((*map(_with_file_saved, update.news), *verdict), update.view))
                    if update.view and update.view.goodbye:
                        return
            self._wake.set()

    def _refused(self, error: Error) -> None:
        conversation = self.conversation
        if conversation.refused(error):

            def retry() -> None:
                conversation.send_again()
                self._wake.set()

            asyncio.get_running_loop().call_later(error.retry_after or 1, retry)
        self._frontend.show_refusal(error.reason)


def _read(frame: str | bytes) -> Any:
    try:
        return decode_reply(frame)
    except msgspec.DecodeError:
        return None  # a kind of message that a later server has added


def _with_file_saved(news: Chat | Note) -> Chat | Note:
    return Note(text=save_file(news.file)) if isinstance(news, Note) and news.file else news

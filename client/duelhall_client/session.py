"""A player's time with a server: signing in, connecting, and coming back after every break."""

import asyncio
import contextlib
import json
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import msgspec
from msgspec import Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from duelhall_client.conversation import RETRIED, Conversation, Update, decode_reply
from duelhall_client.profile import Identity, Preferences
from duelhall_client.servers import Address, Server
from duelhall_shared.errors import Code, DuelError
from duelhall_shared.invitations import read_invitation
from duelhall_shared.replies import DISMISSED, PROTOCOL, TAKEN_OVER, TOKEN_PREFIX, Error, File, Note, Welcome
from duelhall_shared.text import fold

LONGEST_WAIT_SECONDS = 4


class Question(Struct, frozen=True):
    prompt: str
    context: str = ""
    secret: bool = False


class Frontend(Protocol):
    async def ask(self, question: Question) -> str: ...
    def show(self, update: Update) -> None: ...
    def show_refusal(self, reason: str) -> None: ...
    def show_link(self, trouble: str | None) -> None:
        """The connection is down, or with None up again."""


class Launch(Struct):
    """What the command line has said."""

    server: Server
    find_server: Callable[[str], Server]
    start: dict[str, Any]
    name: str | None = None
    password: str | None = None


class _Redirected(Exception):
    pass


class Session:
    def __init__(self, launch: Launch, frontend: Frontend) -> None:
        self.preferences = Preferences.load()
        self.conversation = Conversation()
        self._launch = launch
        self._frontend = frontend
        self._server = launch.server
        self._start: dict[str, Any] | None = launch.start
        self._identity = Identity("", "")
        self._asked_name = self._second_player = False
        # A spectator is a new player each time and is not kept, so as to unseat nobody.
        self._only_watching = launch.start.get("mode") == "watch"
        self._fallback: Server | None = None
        self._redirect: tuple[Server, str] | None = None
        self._wake = asyncio.Event()

    @property
    def starting(self) -> bool:
        """True until the first view, while the session may still have questions of its own."""
        return self._start is not None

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
            if server.key != self._server.key:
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
        name = self._launch.name
        if name is None:
            # An embedded server starts while the player types. If it fails, it says so again below.
            starting = asyncio.ensure_future(self._server.locate())
            try:
                name = await self._ask_name("")
                await asyncio.wait([starting])
            finally:
                starting.cancel()
                await asyncio.gather(starting, return_exceptions=True)
        self._use_name(name)
        failures = 0
        while True:
            try:
                address = await self._server.locate()
                async with await _connect(address) as socket:
                    await self._sign_in(socket, address)
                    if failures:
                        self._frontend.show_link(None)
                    failures = 0
                    await self._talk(socket)
                    return
            except _Redirected:
                continue
            except (OSError, WebSocketException, DuelError) as error:
                trouble = self._explain(error)
            if trouble:
                self._frontend.show_link(f"{trouble}: reconnecting. Nothing is lost.")
                await asyncio.sleep(
                    min(LONGEST_WAIT_SECONDS, 0.1 * 1.6 ** min(failures, 20)) * random.uniform(0.7, 1)
                )
                failures += 1

    def _explain(self, error: Exception) -> str:
        """What to say while trying again. Raises where trying again would be wrong."""
        closing = error.rcvd if isinstance(error, ConnectionClosed) else None
        if closing and closing.code in (TAKEN_OVER, DISMISSED):
            taken = closing.code == TAKEN_OVER
            raise DuelError(
                "your seat was taken over by another connection of yours" if taken else closing.reason
            )
        if self._start is None and not isinstance(error, DuelError):
            return (
                "The server is restarting" if closing and closing.code == 1012 else "The connection is lost"
            )
        if not isinstance(error, DuelError):
            number = getattr(error, "errno", None)
            cause = os.strerror(number) if number and number > 0 else str(error) or "no answer in time"
            error = DuelError(f"cannot reach the server at {self._server.key}: {cause}")
        if self._fallback is None:
            raise error
        self._frontend.show_refusal(str(error))  # a bad invitation only leads back to the menu
        self._move_to(self._fallback, {})
        return ""

    def _move_to(self, server: Server, start: dict[str, Any]) -> None:
        self._fallback = self._server if start else None
        self._server, self._start, self._redirect = server, start, None
        self.conversation = Conversation()
        self._use_name(self._identity.name)

    async def _ask_name(self, context: str) -> str:
        self._asked_name = True
        last = "" if context else self.preferences.name
        typed = await self._frontend.ask(
            Question(f"Your nickname{f' (Enter keeps {last})' if last else ''}", context)
        )
        return typed.strip() or last

    def _use_name(self, name: str) -> None:
        if name.startswith(TOKEN_PREFIX):
            self._identity = Identity(self._server.key, "", name)
        elif self._only_watching:
            self._identity = Identity(self._server.key, name)
        else:
            self._identity = Identity.load(self._server.key, name)
        if self._server is self._launch.server:
            self._identity.password = self._launch.password or self._identity.password

    async def _sign_in(self, socket: ClientConnection, address: Address) -> None:
        identity = self._identity
        hello = {
            "type": "hello",
            "protocol": PROTOCOL,
            "name": None if identity.token and not identity.name else identity.name,
            "token": identity.token,
            "password": identity.password,
            "entropy": True,
            "base": address.url if address.url.isascii() else None,
            "owner_key": address.owner_key,
            "start": self._start,
            "after": self.conversation.cursor,
        }
        with contextlib.suppress(ConnectionClosed):  # its reason is still there to be read
            await socket.send(json.dumps(hello))
        answer = _read(await socket.recv())
        if isinstance(answer, Error):
            await socket.close()
            await self._overcome(answer)
            raise _Redirected
        if not isinstance(answer, Welcome):
            raise DuelError(f"{address.url} does not answer like a server of Duel")
        identity.name, identity.token = identity.name or answer.name, answer.token
        if not self._only_watching and (self._start is not None or identity.token != hello["token"]):
            identity.save()
        if self._start is not None and not (self._second_player or self._only_watching):
            self.preferences.name = identity.name
            self.preferences.save()
        self.conversation.welcomed(answer)

    async def _overcome(self, error: Error) -> None:
        if error.code in RETRIED:
            self._frontend.show_refusal(f"{error.reason} Waiting.")
            await asyncio.sleep(max(1, error.retry_after or 0))
        elif error.code == Code.BAD_NAME and self._asked_name:
            self._use_name(await self._ask_name(error.reason))
        elif error.code == Code.BAD_PASSWORD and not (
            self._launch.password and self._server is self._launch.server
        ):
            self._identity.password = await self._frontend.ask(
                Question("Password", error.reason, secret=True)
            )
        elif error.code == Code.OWN_TABLE and self._start is not None:
            await self._take_other_seat(error, self._start)
        else:
            raise DuelError(error.reason)

    async def _take_other_seat(self, error: Error, start: dict[str, Any]) -> None:
        context = (
            f"{error.reason} Give another nickname to take the free seat, or none to go on here as before."
        )
        name = (await self._frontend.ask(Question("Another nickname", context))).strip()
        self._asked_name = True
        if not name:
            self._start = start | {"take_over": True}
            return
        self._second_player = True  # so that Enter still keeps the first terminal's nickname
        self._start = start if start.get("code") else {"mode": "join", "code": error.table}
        password = self._identity.password
        self._use_name(name)
        self._identity.password = password

    async def _talk(self, socket: ClientConnection) -> None:
        receiving = asyncio.ensure_future(self._receive(socket))
        receiving.add_done_callback(lambda _: self._wake.set())
        try:
            while not receiving.done():
                self._wake.clear()
                if self._redirect:
                    self._move_to(self._redirect[0], {"mode": "join", "code": self._redirect[1]})
                    raise _Redirected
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
                if self._start is not None:
                    await socket.close()
                    await self._overcome(reply)
                    raise _Redirected
                self._refused(reply)
            elif reply is not None and not isinstance(reply, Welcome):
                self._start = self._fallback = None
                if update := conversation.received(reply):
                    self._frontend.show(Update(tuple(map(_with_file_saved, update.news)), update.view))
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


def _connect(address: Address) -> connect:
    return connect(
        address.socket_url,
        proxy=None if address.is_local else True,  # or http_proxy would be sent loopback traffic too
        compression=None,
        open_timeout=10,
        ping_interval=10,
        ping_timeout=15,
        close_timeout=1,
        max_size=8 << 20,
    )


def _read(frame: str | bytes) -> Any:
    try:
        return decode_reply(frame)
    except msgspec.DecodeError:
        return None  # a kind of message that a later server has added


def _with_file_saved(news: Any) -> Any:
    return Note(text=_save(news.file)) if isinstance(news, Note) and news.file else news


def _save(file: File) -> str:
    """The server suggests a name, but never a place, and nothing is overwritten."""
    stem = "".join(letter for letter in Path(file.name).stem if letter.isalnum() or letter == "-")[:80]
    try:
        for copy in range(1, 1000):
            path = Path(f"{stem}{f'-{copy}' if copy > 1 else ''}.json")
            if not path.exists():
                path.write_text(file.text, "utf-8")
            if path.read_bytes().replace(b"\r\n", b"\n") == file.text.encode():
                break
    except OSError as error:
        return f"Could not save {path} here: {error.strerror}."
    return f"Saved {path.resolve()}"

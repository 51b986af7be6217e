"""A player's time with a server: connecting, talking, and coming back after every break."""

import asyncio
import contextlib
import json
import random
from typing import Any

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from duelhall_client.connecting import Watchdog, cause_of, open_socket
from duelhall_client.conversation import Conversation, Message, News, Update, decode_reply
from duelhall_client.elsewhere import Elsewhere
from duelhall_client.frontend import Frontend, Launch
from duelhall_client.introduction import Introduction
from duelhall_client.login import Login
from duelhall_client.passwords import SETS_PASSWORD, SIGNS_IN
from duelhall_client.profile import LOGIN, Identity, saved_identities
from duelhall_client.rebuilding import Rebuilder
from duelhall_client.servers import Address, Server
from duelhall_client.uploads import file_in, pieces
from duelhall_client.wording import name_of, outage_words, unsent_words
from duelhall_shared.errors import Code, DuelError
from duelhall_shared.invitations import is_return_code, read_invitation
from duelhall_shared.pages import SignIn, asks_for_password
from duelhall_shared.replies import (
    DISMISSED,
    RESTARTING,
    SIGNED_OUT,
    TAKEN_OVER,
    TOKEN_PREFIX,
    Error,
    Note,
    Welcome,
)
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import fold

LONGEST_WAIT_SECONDS = 4
FAILURES_BEFORE_QUITTING = 7  # about 5 s: a restart is quicker, and then the server hears the quit
SIGN_IN_SECONDS = 14
OWN_COMMANDS = ("/login", "/motion", "/player", "/server", "/sound")


class _StartOver(Exception):
    pass


def _close_code(error: Exception) -> int | None:
    return error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None


def _is_for_signing_in(update: Update) -> bool:
    return SignIn() in update.page.parts if update.page else bool(update.view and update.view.sign_in)


class Session:
    def __init__(self, launch: Launch, frontend: Frontend, pages: bool = False) -> None:
        """With `pages`, the frontend draws pages, and words typed at a table are chat."""
        self.preferences = launch.storage.preferences
        self.conversation = Conversation()
        self.welcome: Welcome | None = None
        self._launch, self._frontend, self._pages = launch, frontend, pages
        self._intro = Introduction(launch, frontend, launch.server, launch.start)
        self._fallback: tuple[Server, Identity] | None = None  # where to go back to, and as whom
        self._redirect: tuple[Server, dict[str, Any], str | Login] | None = (
            None  # with its start, and as whom
        )
        self._asking: asyncio.Task[None] | None = None  # for a name and a password, while still connected
        self._offline = self._server_stopped = False
        self._held: list[Message] = []  # given while offline: the player is told what became of each
        self._seat_advice, self._advice = launch.seat_advice, ""  # which comes with the next update
        self._wake = asyncio.Event()
        self._elsewhere = Elsewhere(launch, frontend, pages, self._leave_for)

    @property
    def starting(self) -> bool:
        """True until the first view, while the session may still have questions of its own."""
        return self._intro.start is not None or self._redirect is not None

    @property
    def player(self) -> str:
        return self._intro.identity.label

    @property
    def is_guest(self) -> bool:
        """On a server where they may well have an account."""
        return not (self._intro.identity.account or self._intro.server is self._launch.local)

    @property
    def wants_password(self) -> bool:
        """Also for what is typed ahead, while the page that asks for one is on its way."""
        page, view = self.conversation.page, self.conversation.view
        is_coming = any(SETS_PASSWORD.match(one.get("text", "")) for one in self.conversation.unanswered)
        return is_coming or (asks_for_password(page.parts) if page else bool(view and view.secret))

    @property
    def _has_seat(self) -> bool:
        view = self.conversation.view
        return bool(view and view.you and view.phase in ("playing", "waiting"))

    def players(self) -> list[str]:
        """What to give as a nickname to be each of the players who are kept."""
        kept = saved_identities() if self._launch.storage.keeps_players else []
        return [identity.label for identity in kept if identity.server == self._intro.server.key]

    def parting_words(self) -> str:
        """For somebody who leaves without the server's goodbye."""
        view, unsent = self.conversation.view, self.conversation.unanswered if self._offline else ()
        kept = f"Your seat is kept. {self.way_back()}" if self._has_seat else ""
        return " ".join(filter(None, (unsent_words(unsent, view), kept)))

    def way_back(self) -> str:
        return f"To resume, run: {self._intro.server.return_command(self._intro.identity)}"

    def type_secret(self, text: str) -> None:
        """A line that was typed where a password is wanted. A command alone still counts."""
        if text.strip() in OWN_COMMANDS or not text.strip():
            self.type_line(text)
        else:
            self.send({"type": "line", "text": text, "secret": True})

    def type_line(self, text: str) -> None:
        view, words = self.conversation.view, fold(text).split()
        at_table = view if view and view.code and not self.conversation.page else None
        if words[:1] in (["/sound"], ["/motion"]):
            self._switch(words[0][1:], words[1:])
        elif SIGNS_IN.match(text):
            self._start_asking(text)
        elif (command := SETS_PASSWORD.match(text)) and command[0] != text:
            self.type_line(command[0].strip())  # its page asks for the password
        elif words[:1] == ["/player"]:
            self.switch_player("".join(text.split(maxsplit=1)[1:]).strip())
        elif words[:1] == ["/identity"] and words[1:]:
            self._use_key(text.split()[-1].strip("\"'"))
        elif not (self._elsewhere.take_line(text) or self._leads_elsewhere(text, bool(at_table))):
            seq = {"seq": at_table.seq} if at_table else {}
            self.send({"type": "line", "text": text} | seq | ({"chat": True} if self._pages else {}))

    @property
    def has_files(self) -> bool:
        return self._launch.storage.has_files

    def take_file(self, typed: str, is_text: bool = False) -> bool:
        """Whether the player's own words were for a page that wants a file. With `is_text` they are one."""
        if not (wanted := self.conversation.file_wanted):
            return False
        try:
            file = (
                ("", typed.encode(errors="replace"))
                if is_text
                else file_in(typed, wanted, self._launch.storage)
            )
            for piece in pieces(wanted, *file) if file else ():
                self.conversation.queue(piece)
        except DuelError as error:
            self._frontend.show_refusal(str(error))
            return True
        self._wake.set()
        return file is not None

    def act(self, action: str) -> None:
        if view := self.conversation.view:
            self.send({"type": "act", "seq": view.seq, "action": action})

    def choose(self, address: str, step: int, choice: str, value: str | None = None) -> None:
        may_be_link = value and not self.wants_password
        if not (
            self._elsewhere.take_choice(choice, value) or (may_be_link and self._leads_elsewhere(value or ""))
        ):
            self.send({"type": "choose", "address": address, "step": step, "choice": choice, "value": value})

    def switch_player(self, name: str) -> None:
        if not self._launch.storage.keeps_players:
            self._frontend.show_refusal("There is only one player here. Connect again to be another.")
        elif name:
            self._leave_for(self._intro.server, name)
        else:
            self._tell(f"Players here: {', '.join(self.players())}. Type /player and a nickname or a key.")

    def _start_asking(self, command: str, if_cancelled: str = "") -> None:
        async def ask() -> None:
            if login := await self._intro.ask_login(command):
                self._redirect = (self._intro.server, {}, login)
                self._wake.set()
            elif if_cancelled:
                self.type_line(if_cancelled)
            else:
                self._tell("You have not signed in.")

        if not self.starting and (self._asking is None or self._asking.done()):
            self._asking = asyncio.ensure_future(ask())

    async def _stop_asking(self) -> None:
        if self._asking:
            self._asking.cancel()
            await asyncio.wait([self._asking])

    def _use_key(self, key: str) -> None:
        if key.startswith(TOKEN_PREFIX):
            self._leave_for(self._intro.server, key)
        else:
            self._frontend.show_refusal(f"That is no key: a key starts with {TOKEN_PREFIX}.")

    def _leads_elsewhere(self, text: str, at_table: bool = False) -> bool:
        """Takes an invitation to another server, and even at a table a link that brings a guest back."""
        base, code = read_invitation(text)
        brings_back = is_return_code(code) and not text.startswith("/msg")
        if not base or self.starting or (at_table and not brings_back):
            return False
        try:
            server = self._launch.find_server(base)
        except DuelError as error:
            self._frontend.show_refusal(str(error))
            return True
        if leaves := brings_back or server.key != self._intro.server.key:
            self._leave_for(server, code=code)
        return leaves

    def _leave_for(self, server: Server, name: str = "", code: str | None = None) -> None:
        """Without a `name`, as the same player. With a `code`, to that table."""
        start = {} if code is None else {"mode": "join", "code": code}
        self._redirect = (server, start, name or self._intro.identity.name)
        self._wake.set()

    def send(self, message: Message) -> None:
        self.conversation.queue(message)
        if self._offline and self.conversation.unanswered[-1] is message:
            self._held.append(message)
            self._tell(f"{name_of(message)} waits for the connection.")
        self._wake.set()

    def _tell(self, text: str) -> None:
        self._frontend.show(Update((Note(text=text),)))

    def _switch(self, setting: str, words: list[str]) -> None:
        wanted = words[0] in ("on", "yes", "oui") if words else not getattr(self.preferences, setting)
        setattr(self.preferences, setting, wanted)
        self._launch.storage.save_preferences()
        self._tell(f"{setting.capitalize()} is {'on' if wanted else 'off'}.")

    async def run(self) -> str:
        """Until the player quits. Gives any parting words. Raises a DuelError where it cannot go on."""
        try:
            return await self._run()
        finally:
            if self._asking:
                self._asking.cancel()

    async def _run(self) -> str:
        self._elsewhere.arrive(self._intro.server)
        await self._settle_name()
        failures = 0
        while not (failures > FAILURES_BEFORE_QUITTING and self.conversation.wants_to_quit):
            if redirect := self._redirect:
                self._fallback, self._redirect = (self._intro.server, self._intro.identity), None
                self._move_to(*redirect)
                self._intro.can_go_back = True
            try:
                address = await self._intro.server.locate()
                async with await open_socket(address) as socket:
                    await self._sign_in(socket, address)
                    if self._offline:
                        self._frontend.show_link(None)
                    failures, self._offline, self._server_stopped = 0, False, False
                    await self._talk(socket)
                    return ""
            except _StartOver:
                continue
            except (OSError, WebSocketException, DuelError) as error:
                if _close_code(error) == SIGNED_OUT and not self._launch.is_program:
                    await self._sign_out()
                    continue
                trouble = self._explain(error)
            if trouble:
                self._offline, self._held = True, list(self.conversation.unanswered)
                self._frontend.show_link(trouble)
                wait = min(LONGEST_WAIT_SECONDS, 0.1 * 1.6 ** min(failures, 20))
                await self._pause(wait * random.uniform(0.7, 1))
                failures += 1
        return self.parting_words()

    async def _sign_out(self) -> None:
        await self._stop_asking()
        before, self._fallback = self._intro, None
        before.forget()
        self._intro = Introduction(self._launch, self._frontend, before.server, {})
        self._intro.identity, self.conversation, self._held = before.identity, Conversation(), []
        self._frontend.forget()
        await self._intro.ask_name("You are signed out.")

    async def _pause(self, seconds: float) -> None:
        """Whoever leaves for another server does not wait for the next try at this one."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._redirect:
                    self._wake.clear()
                    await self._wake.wait()

    async def _settle_name(self) -> None:
        if self._launch.name is not None:
            await self._intro.take_name(self._launch.name)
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
        if closing and closing.code in (TAKEN_OVER, DISMISSED, SIGNED_OUT):
            what = "your seat" if self._has_seat else "this session"
            taken = f"{what} was taken over by another connection of yours"
            raise DuelError(taken if closing.code == TAKEN_OVER else closing.reason)
        if self._intro.start is None and not isinstance(error, DuelError):
            self._server_stopped |= bool(closing and closing.code == RESTARTING)
            embedded = bool(self.welcome and self.welcome.embedded)
            return outage_words(self.conversation.view, stopped=self._server_stopped, embedded=embedded)
        if not isinstance(error, DuelError):
            error = DuelError(f"cannot reach the server at {self._intro.server.key}: {cause_of(error)}")
        if self._fallback is None:
            raise error
        self._frontend.show_refusal(str(error))  # a bad invitation or nickname only leads back to the menu
        (server, identity), self._fallback = self._fallback, None
        self._move_to(server, {}, identity.label)
        self._intro.identity = identity  # a guest's is stored nowhere
        return ""

    def _move_to(self, server: Server, start: dict[str, Any], who: str | Login) -> None:
        before, self._intro = self._intro, Introduction(self._launch, self._frontend, server, start)
        if server is before.server:
            self._intro.identity.password = before.identity.password
        self._intro.use_name(who) if isinstance(who, str) else self._intro.use_login(who)
        self.conversation, self._held = Conversation(), []
        if server is not before.server:
            self._elsewhere.arrive(server)

    async def _sign_in(self, socket: ClientConnection, address: Address) -> None:
        hello = self._intro.hello(address, self._pages) | self.conversation.another_attempt()
        with contextlib.suppress(ConnectionClosed):  # its reason is still there to be read
            await socket.send(json.dumps(hello))
        async with asyncio.timeout(SIGN_IN_SECONDS):
            answer = decode_reply(await socket.recv())
        if isinstance(answer, Error):
            await self._start_over(socket, answer)
        if not isinstance(answer, Welcome):
            raise DuelError(f"{address.url} does not answer like a server of Duel")
        self.welcome, guest = answer, self._intro.login and self._fallback and self._fallback[1]
        self._intro.welcomed(answer)
        if guest and guest.token and not guest.account:
            self._advice, self._fallback = self._way_back_to(guest), None  # their file may have moved
        self.conversation.welcomed(answer)

    def _way_back_to(self, guest: Identity) -> str:
        """For somebody who has just signed in. The server says it where an ssh key has changed hands."""
        storage = self._launch.storage
        if storage.keeps_players:
            label = next((kept.label for kept in saved_identities() if kept.token == guest.token), "")
            return f"To be the guest again, type /player {label}" * bool(label)
        return f"To be the guest again, type /identity {guest.token}" * (not storage.can_remember)

    async def _start_over(self, socket: ClientConnection, error: Error) -> None:
        await socket.close()
        await self._stop_asking()
        before = self._intro.identity
        await self._intro.overcome(error)
        if self._intro.identity is not before and (before.account or self._intro.login):
            # What the last player had under way is not this one's to send.
            self.conversation, self._held = Conversation(), []
        raise _StartOver

    async def _talk(self, socket: ClientConnection) -> None:
        watchdog = Watchdog(socket, lambda: self.conversation.idle)
        receiving, watching = map(asyncio.ensure_future, (self._receive(socket, watchdog), watchdog.run()))
        receiving.add_done_callback(lambda _: self._wake.set())
        try:
            while not receiving.done():
                self._wake.clear()
                if self._redirect:
                    raise _StartOver
                with contextlib.suppress(ConnectionClosed):
                    for frame in self.conversation.frames_to_send():
                        watchdog.sent()
                        await socket.send(frame)
                await self._wake.wait()
            receiving.result()
        finally:
            receiving.cancel()
            watching.cancel()

    async def _receive(self, socket: ClientConnection, watchdog: Watchdog) -> None:
        conversation, rebuilder = self.conversation, Rebuilder()
        while True:
            reply = decode_reply(rebuilder.whole(await socket.recv(decode=False)))
            watchdog.heard()
            if isinstance(reply, Error):
                if self._intro.start is not None:
                    await self._start_over(socket, reply)
                self._refused(reply)
            elif reply is not None and not isinstance(reply, Welcome):
                self._intro.start = self._fallback = None
                self._intro.can_go_back = False
                update = conversation.received(reply)
                if held := self._answered_held():
                    self._tell(f"{name_of(held)} has now reached the server.")
                if update:
                    news = tuple(map(self._act_on, update.news))
                    if self._seat_advice and self._has_seat and not self._intro.identity.account:
                        self._advice, self._seat_advice = self._seat_advice, ""
                    if self._advice:
                        news, self._advice = (*news, Note(text=self._advice)), ""
                    if reply.id and _is_for_signing_in(update):  # our questions take its place
                        self._start_asking(LOGIN, if_cancelled=BACK_KEY)
                        update = Update(())
                    self._frontend.show(self._elsewhere.dress(replace(update, news=news)))
                    if (screen := update.view or update.page) and screen.goodbye:
                        return
            self._wake.set()

    def _answered_held(self) -> Message | None:
        waiting = self.conversation.unanswered
        answered = self._held and not (waiting and waiting[0] is self._held[0])
        return self._held.pop(0) if answered else None

    def _refused(self, error: Error) -> None:
        conversation = self.conversation
        silent, under_way = conversation.is_silent(error), conversation.unanswered[:1]
        if conversation.refused(error):

            def retry() -> None:
                conversation.send_again()
                self._wake.set()

            asyncio.get_running_loop().call_later(error.retry_after or 1, retry)
        if error.code == Code.TOO_LONG and under_way and not under_way[0].get("secret"):
            self._frontend.show(Update((), returned=under_way[0].get("text", "")))
        if held := self._answered_held():
            self._frontend.show_refusal(f"{name_of(held)} was not taken. {error.reason}")
        elif silent:
            self._frontend.show(Update(()))  # nothing is under way any more
        else:
            self._frontend.show_refusal(error.reason)

    def _act_on(self, news: News) -> News:
        if isinstance(news, Note) and news.nickname:
            self._intro.renamed(news.nickname)
        if isinstance(news, Note) and news.account:
            self._intro.registered()
        if isinstance(news, Note) and news.file:
            return Note(text=self._launch.storage.save_file(news.file))
        return news

"""A bot's session, with nobody at a screen: each message is awaited, and troubles go to the log."""

import asyncio
import contextlib
import os
from collections.abc import Callable

from duelhall_client.conversation import Update
from duelhall_client.frontend import Launch, Question
from duelhall_client.servers import RemoteServer
from duelhall_client.session import Session
from duelhall_client.storage import ProgramStorage
from duelhall_client.wording import VERDICTS
from duelhall_shared.errors import DuelError
from duelhall_shared.pages import Page
from duelhall_shared.replies import Error, View


class BotLink:
    def __init__(self, url: str, name: str, password: str | None, log: Callable[[str], None]) -> None:
        server, account_password = RemoteServer(url), os.environ.get("DUEL_ACCOUNT_PASSWORD")
        launch = Launch(server, RemoteServer, {}, name, password, ProgramStorage(), is_program=True)
        launch.device, launch.account_password = "duel bot", account_password
        self.session = Session(launch, self, pages=True)
        self._url, self.log = server.key, log
        self._changed = asyncio.Event()
        self._is_online = False

    @property
    def screen(self) -> View | Page | None:
        return self.session.conversation.page or self.session.conversation.view

    async def change(self, seconds: float | None = None) -> None:
        """Waits for the next update."""
        self._changed.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def send(self, **message: object) -> Error | None:
        """Until it is answered, however many connections that takes."""
        self.session.send(message)
        while not self.session.conversation.idle:
            await self.change()
        return self.session.conversation.refusal

    # What the session calls.

    async def ask(self, question: Question) -> str:
        raise DuelError(question.context)

    def forget(self) -> None:
        """Its log is its owner's."""

    def show(self, update: Update) -> None:
        if (update.view or update.page) and not self._is_online:
            self._is_online = True
            self.log(f"Signed in as {self.session.player} at {self._url}.")
        if update.verdict == "unfair":
            self.log(VERDICTS["unfair"])
        self._changed.set()

    def show_refusal(self, reason: str) -> None:
        if not self._is_online:  # any other goes to whoever has sent the message
            self.log(reason)
        self._changed.set()

    def show_link(self, trouble: str | None) -> None:
        if trouble and self._is_online:
            self._is_online = False
            self.log(trouble)

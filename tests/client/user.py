"""The terminal clients, with somebody at their keyboard."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from duelhall_client.frontend import Launch
from duelhall_client.plain.client import PlainClient
from duelhall_client.plain.consoles import Console
from duelhall_client.servers import RemoteServer
from duelhall_client.tui.app import DuelApp, Terminal
from tests.support.waiting import PATIENCE


class User:
    def __init__(self, app):
        self.app = app
        self.written = []  # to the terminal, besides the screen
        app._driver.write = self.written.append
        app.bell = lambda: self.written.append("bell")

    @property
    def shown(self):
        return self.app.shown

    @property
    def screen(self):
        return self.app.picture.canvas.text()

    async def until(self, condition, what="the condition"):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await asyncio.sleep(0.002)
        except TimeoutError:
            pytest.fail(f"no {what!r} on\n{self.screen}")

    async def sees(self, text):
        await self.until(lambda: text in self.screen, text)

    async def settles(self):
        """Until all is answered. Animations are skipped, as a key skips them."""
        await self.until(lambda: self.app.session.conversation.idle)
        self.app._director.advance(skipping=True)
        self.app.redraw()

    async def _does(self, *happenings):
        """All at once, as a terminal delivers what was typed ahead."""
        taken = asyncio.Event()
        for event in happenings:
            self.app.post_message(event)
        self.app.call_later(taken.set)
        await self.until(lambda: taken.is_set() or not self.app.is_running)

    async def sends(self, sequence):
        await self._does(*XTermParser().feed(sequence))

    async def types(self, *lines):
        await self.sends("".join(f"{line}\r" for line in lines))

    async def presses(self, *keys):
        await self._does(*(events.Key(key, None) for key in keys))

    async def presses_enter_at(self, *moments):
        """Seconds from now, as the terminal would stamp them."""
        keys = [events.Key("enter", None) for _ in moments]
        start = keys[0].time
        for key, moment in zip(keys, moments, strict=True):
            key.time = start + moment
        await self._does(*keys)

    def finds(self, text):
        """Where on the screen it first stands."""
        return next((line.index(text), y) for y, line in enumerate(self.screen.split("\n")) if text in line)

    async def clicks(self, what):
        """A text on the screen, or a spot."""
        await self.settles()
        if isinstance(what, str):
            await self.sees(what)
        x, y = self.finds(what) if isinstance(what, str) else self.app.picture.canvas.spots[what].box[:2]
        self.app._keys._last_press = (None, 0)  # as if time had passed
        await self.clicks_at(x, y)

    async def clicks_at(self, x, y):
        await self.sends(f"\x1b[<0;{x + 2};{y + 1}M\x1b[<0;{x + 2};{y + 1}m")


@asynccontextmanager
async def full_screen(server, name=None, size=(80, 24), colour=True, storage=None, **wish):
    launch = Launch(RemoteServer(server.url), RemoteServer, wish, name)
    launch.storage = storage or launch.storage
    app = DuelApp(launch, Terminal(colour=colour))
    async with app.run_test(size=size):
        yield User(app)


class PlainUser(Console):
    """Their lines wait until they are wanted, as a script's do."""

    scripted = True
    until, sees = User.until, User.sees

    def __init__(self):
        super().__init__()
        self.screen, self._lines = "", asyncio.Queue()

    def write(self, text):
        self.screen += text

    async def read(self, shown):
        return await self._lines.get()

    def types(self, *lines):
        for line in lines:
            self._lines.put_nowait(line)


@asynccontextmanager
async def plain(server, name=None):
    user = PlainUser()
    user.client = PlainClient(Launch(RemoteServer(server.url), RemoteServer, {}, name), user)
    running = asyncio.ensure_future(user.client.run())
    try:
        yield user
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running

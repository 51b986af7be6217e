"""Visitors' games, each from its ssh command to its parting words."""

import asyncio
import traceback

from duelhall_client.charset import asks_for_ascii, displayable
from duelhall_client.plain.client import PlainClient
from duelhall_client.session import Session
from duelhall_client.ssh.channel import Channel
from duelhall_client.ssh.console import SshConsole
from duelhall_client.ssh.full_screen import SshApp
from duelhall_client.ssh.pipe import Orders, Trouble, report
from duelhall_client.ssh.visitor import Command, Visitor, launch_for, read_command
from duelhall_shared.errors import DuelError

PASSWORD_SECONDS = 120  # whoever does not know it must not keep a place for long
GOODBYE_SECONDS = 1.5
STOPPING = "The server is stopping or restarting."


class Visits:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._running: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()

    def start(self, channel: Channel, visitor: Visitor) -> bool:
        try:
            command = read_command(channel.command)
            if len(self._running) >= (most := self._orders.most_players):
                raise DuelError(f"the limit on players over ssh is {most}. Try again soon, or use a browser.")
        except DuelError as error:
            channel.finish(str(error))
            return False
        task = asyncio.create_task(self._visit(channel, visitor, command))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return True

    async def end_all(self) -> None:
        self._stopping.set()
        if self._running:
            await asyncio.wait(self._running, timeout=GOODBYE_SECONDS)

    async def _visit(self, channel: Channel, visitor: Visitor, command: Command) -> None:
        as_ascii = channel.term.startswith("vt") or asks_for_ascii(channel.environment)
        try:
            if words := await self._play(channel, visitor, command, as_ascii):
                channel.write(channel.lines(f"{displayable(words, as_ascii)}\n"))
            channel.finish()
        except DuelError as error:
            channel.finish(displayable(str(error), as_ascii))
        except Exception:
            report(Trouble(traceback.format_exc()[-8000:]))
            channel.finish("that ran into a fault in the server. Connect again to go on.")

    async def _play(self, channel: Channel, visitor: Visitor, command: Command, as_ascii: bool) -> str:
        """Gives the parting words."""
        launch, app = launch_for(self._orders, visitor, command), None
        if command.plain or channel.term in ("", "dumb"):
            client = PlainClient(launch, SshConsole(channel, as_ascii))
            session, playing = client.session, asyncio.create_task(client.run())
        else:
            app = SshApp(launch, channel, as_ascii)
            session, playing = app.session, asyncio.create_task(app.play())
        waits = (channel.closed.wait(), self._stopping.wait(), _never_let_in(session))
        ends = [asyncio.create_task(wait) for wait in waits]
        try:
            await asyncio.wait([playing, *ends], return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                return playing.result()
            app.exit() if app else playing.cancel()
            await asyncio.wait([playing], timeout=GOODBYE_SECONDS)
            if playing.done() and not playing.cancelled():
                playing.result()  # a fault on the way out is reported too
            if ends[-1].done():
                raise DuelError(f"the limit for signing in is {PASSWORD_SECONDS} seconds.")
            return f"{STOPPING} {session.parting_words() or session.way_back()}"
        finally:
            for task in (playing, *ends):
                task.cancel()


async def _never_let_in(session: Session) -> None:
    await asyncio.sleep(PASSWORD_SECONDS)
    if session.welcome is not None:
        await asyncio.Event().wait()

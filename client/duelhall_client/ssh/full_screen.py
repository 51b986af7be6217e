"""The full-screen client on an ssh channel. Textual has no driver for that, so this is one."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from rich.color import ColorSystem
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from duelhall_client.frontend import Launch
from duelhall_client.ssh.channel import Channel, Pace
from duelhall_client.ssh.terminals import colours_of, with_colours
from duelhall_client.tui.app import DuelApp, Picture, Terminal

# The other screen, the mouse, focus and pastes; and no cursor or wrapping.
_MODES, _OFF_MEANWHILE = (1049, 1000, 1003, 1015, 1006, 1004, 2004), (25, 7)
_ENTER = "".join([*(f"\x1b[?{mode}h" for mode in _MODES), *(f"\x1b[?{mode}l" for mode in _OFF_MEANWHILE)])
_LEAVE = "".join([*(f"\x1b[?{mode}h" for mode in _OFF_MEANWHILE), *(f"\x1b[?{m}l" for m in _MODES[::-1])])
_INPUT = (events.InputEvent, events.Paste, events.AppFocus, events.AppBlur)
ESCAPE_SECONDS = 0.11  # just over what the parser waits for the rest of a sequence
RESIZE_SECONDS = 0.15
GATHER_SECONDS = 0.015  # changes that come together are sent together
DRAWINGS_A_SECOND, DRAWINGS_AT_ONCE = 40, 80
CHARACTERS_A_DRAWING = 100  # as much work as one
LONGEST_PASTE = 64 * 1024


class SshDriver(Driver):
    def __init__(self, channel: Channel, colours: ColorSystem | None, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._channel, self._colours = channel, colours
        self._tasks: list[asyncio.Task[None]] = []
        self._is_on = False

    def write(self, data: str) -> None:
        if self._is_on:  # a late frame would land among the visitor's own lines
            self._channel.write(with_colours(data, self._colours))

    def start_application_mode(self) -> None:
        self._is_on = True
        self.write(_ENTER)
        self._tasks = [asyncio.create_task(work) for work in (self._follow_size(), self._take_input())]

    def disable_input(self) -> None:
        for task in self._tasks:
            task.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_LEAVE)
        self._is_on = False

    async def _follow_size(self) -> None:
        while True:
            await self._channel.resized.wait()
            self._channel.resized.clear()
            size = Size(*self._channel.size)
            self.send_message(events.Resize(size, size))
            await asyncio.sleep(RESIZE_SECONDS)

    async def _take_input(self) -> None:
        parser, pace, unparsed, text = XTermParser(), Pace(DRAWINGS_A_SECOND, DRAWINGS_AT_ONCE), 0, ""
        with contextlib.suppress(EOFError):
            while True:
                text = await self._channel.read(256, ESCAPE_SECONDS if text else None)
                messages = list(parser.feed(text) if text else parser.tick())
                unparsed = 0 if messages else unparsed + len(text)
                if unparsed > LONGEST_PASTE:
                    parser, unparsed = XTermParser(), 0
                await pace.spend(len(text) / CHARACTERS_A_DRAWING)
                for message in _worth_taking(messages):
                    self.process_message(message)
                    await pace.spend(0.1 if getattr(message, "is_printable", False) else 1)
        self.process_message(events.Key("ctrl+c", None))  # the end of input only disconnects


def _worth_taking(messages: list[Message]) -> list[Message]:
    """Of the mouse's moves only the last. A size that is typed would pass by the limit on sizes."""
    return [
        message
        for message, following in zip(messages, [*messages[1:], None], strict=False)
        if isinstance(message, _INPUT) and not (type(message) is type(following) is events.MouseMove)
    ]


class DirectPicture(Picture):
    """Written straight to the visitor. Through Textual's compositor a move costs far more."""

    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write
        self._changed_rows: set[int] = set()
        self._sent_at = 0.0

    def refresh_rows(self, rows: Sequence[int]) -> None:
        if rows and not self._changed_rows:
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._send_rows)
        self._changed_rows.update(rows)

    def hurry(self) -> None:
        """Where no further change is on its way. Keys that were typed ahead are still gathered."""
        if time.monotonic() > self._sent_at + GATHER_SECONDS:
            self._send_rows()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual still draws all of it after a resize, and its own copy of the lines would be stale."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in range(crop.y, crop.bottom)]

    def _send_rows(self) -> None:
        canvas, rows, self._changed_rows = self.canvas, sorted(self._changed_rows), set()
        if not (rows and self.is_running):
            return
        output, self._sent_at = [], time.monotonic()
        for y in rows:
            if 0 <= y < canvas.height:
                output.append(f"\x1b[{y + 1};1H")
                output += (style.render(text) if style else text for text, style, _ in canvas.segments(y))
        column, row = self.app.cursor_position
        self._write(f"{''.join(output)}\x1b[{row + 1};{column + 1}H")


class SshApp(DuelApp):
    picture: DirectPicture

    def __init__(self, launch: Launch, channel: Channel, as_ascii: bool) -> None:
        colours = colours_of(channel.term, channel.environment)
        driver = cast(type[Driver], partial(SshDriver, channel, colours))
        super().__init__(launch, Terminal(as_ascii, colour=colours is not None), driver)
        self.picture = DirectPicture(self._write)
        self._channel = channel
        self._fault: Exception | None = None
        self._start = [launch.start[key] for key in ("mode", "code") if key in launch.start]

    async def play(self) -> str:
        """Gives the parting words."""
        words = await self.run_async(size=self._channel.size)
        if error := self._fault or self.failure:
            raise error
        return words or ""

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(event)
        if isinstance(event, events.Key) and self.session.conversation.idle:
            self.picture.hurry()

    def redraw(self) -> None:
        """The usual advice for a small window is a flag of `duel`, which ssh would refuse."""
        self.shown.plain_command = " ".join([self.session.way_back(), "plain", *self._start])
        super().redraw()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own would print every local variable, tokens too, into the server's log."""
        self._fault = self._fault or getattr(error, "error", error)  # a worker's is wrapped
        self.panic()

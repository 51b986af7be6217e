"""The Textual application: one canvas, and the keys and clicks on it. It keeps nothing outside itself."""

import asyncio
import os
import time
from collections.abc import Sequence

from msgspec import Struct
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from duelhall_client.attention import AWAY_SECONDS, alert_for, title_for
from duelhall_client.charset import ascii_only, displayable
from duelhall_client.conversation import Update
from duelhall_client.frontend import Launch, Question
from duelhall_client.session import OWN_COMMANDS, Session
from duelhall_client.sound import Speaker
from duelhall_client.tui import focus
from duelhall_client.tui.bars import draw_line
from duelhall_client.tui.canvas import FRAME_SECONDS, Canvas
from duelhall_client.tui.controls import Controls
from duelhall_client.tui.director import Director
from duelhall_client.tui.display import Display, Entry
from duelhall_client.tui.keys import Keys
from duelhall_client.tui.layout import draw_screen
from duelhall_shared.cues import Tone
from duelhall_shared.errors import DuelError
from duelhall_shared.pages import Device
from duelhall_shared.replies import View
from duelhall_shared.text import is_quit

_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class Terminal(Struct, frozen=True):
    """What the player's terminal can do."""

    as_ascii: bool = False
    colour: bool = True
    speaker: bool = False  # the player can hear this computer


class Picture(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)

    def render_line(self, y: int) -> Strip:
        # Padding needs a style: Textual's filter for NO_COLOR fails on a segment without one.
        line = Strip(self.canvas.segments(y), self.canvas.width) if y < self.canvas.height else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)

    def refresh_rows(self, rows: Sequence[int]) -> None:
        if rows:
            self.refresh(*(Region(0, y, self.canvas.width, 1) for y in rows))

    def on_resize(self) -> None:
        assert isinstance(self.app, DuelApp)
        self.app.redraw()


class DuelApp(App[str]):
    """It exits with any parting words. If the session could not go on, `failure` says why."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; } Picture { height: 1fr; }"

    def __init__(self, launch: Launch, terminal: Terminal, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class, ansi_color=not terminal.colour)
        self.session = Session(launch, self, pages=True)
        self.picture = Picture()
        self.failure: DuelError | None = None
        self._terminal = terminal
        self._speaker = Speaker(self.bell) if terminal.speaker else None
        self._answer: asyncio.Future[str] | None = None
        self._next_frame: asyncio.TimerHandle | None = None
        self._touched_at = time.monotonic()
        self._title = ""
        self.forget()

    def compose(self) -> ComposeResult:
        yield self.picture

    def on_mount(self) -> None:
        self._write(_KEEP_TITLE)
        self.run_worker(self._run_session())

    def on_unmount(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()

    async def _run_session(self) -> None:
        try:
            self._leave(await self.session.run())
        except DuelError as error:
            self.failure = error
            self._leave("")

    def _leave(self, parting_words: str) -> None:
        self._write(f"\x1b]2;\a{_RESTORE_TITLE}")
        self.exit(parting_words)

    def _write(self, sequence: str) -> None:
        if self._driver is not None:
            self._driver.write(sequence)

    # What the session calls.

    def forget(self) -> None:
        self.shown = Display(has_files=self.session.has_files)
        self._director = Director(self.shown, self._play_sound)
        controls = Controls(self.session, self.shown, self.copy_to_clipboard)
        self._keys = Keys(controls, self._director, self._take_answer)
        self._situation: object = None
        self._last_view: View | None = None
        self._alert = ""

    async def ask(self, question: Question) -> str:
        self.shown.question, self._answer = question, asyncio.get_running_loop().create_future()
        self.redraw()
        try:
            return await self._answer
        finally:
            self.shown.question = None
            self.redraw()

    def _take_answer(self, text: str) -> None:
        self.shown.question = None  # at once: the next line typed ahead is for the server
        if is_quit(text):
            self._leave("")
        elif self._answer and not self._answer.done():
            self._answer.set_result(text)

    def show(self, update: Update) -> None:
        shown, session = self.shown, self.session
        shown.now, shown.player = time.monotonic(), session.player
        shown.is_guest = session.is_guest
        shown.motion, shown.sound = session.preferences.motion, session.preferences.sound
        names = (*(session.welcome.commands if session.welcome else ()), *OWN_COMMANDS)
        shown.commands = tuple(sorted({f"/{name.removeprefix('/')}" for name in names}))
        if update.page and any(isinstance(part, Device) for part in update.page.parts):
            shown.players = session.players()
        if update.returned and not shown.line.text:
            shown.line.set(update.returned)
        self._alert_player(update)
        self._director.add(update)
        self._keys.catch_up()
        self.redraw()

    def show_refusal(self, reason: str) -> None:
        self.shown.now = time.monotonic()
        self.shown.refuse(reason)
        self._keys.catch_up()
        self.redraw()

    def show_link(self, trouble: str | None) -> None:
        self.shown.trouble = trouble or ""
        if not trouble:
            self.shown.add_to_log(Entry("note", "Connected again.", "green"))
        self.redraw()

    # Drawing, and calling for attention.

    def _alert_player(self, update: Update) -> None:
        alert, self._last_view = alert_for(update, self._last_view), update.view or self._last_view
        away = not self.app_focus or self.shown.now > self._touched_at + AWAY_SECONDS
        if alert and (away or alert.always):
            self._alert = alert.words
            self._write(f"\x1b]9;Duel: {displayable(alert.words, self._terminal.as_ascii)}\a")
            if self.session.preferences.sound:
                self.bell()

    def _play_sound(self, tones: Sequence[Tone]) -> None:
        if tones and self.session.preferences.sound:
            self._speaker.play(tones) if self._speaker else self.bell()

    def _animate_frame(self) -> None:
        self.shown.now = time.monotonic()
        self._director.advance()
        self._keys.take_due_enter(self.picture.canvas)
        self.redraw()

    def redraw(self) -> None:
        shown = self.shown
        shown.now = time.monotonic()
        if self.session.conversation.idle:
            shown.sending_since, shown.pending = None, ""
        elif shown.sending_since is None:
            shown.sending_since = shown.now
        canvas = self._paint()
        if not (shown.playing or shown.dialog) and canvas.spots:
            self._settle_focus(canvas)
            canvas = canvas if canvas.focus == shown.focus and canvas.stale_in != 0 else self._paint()
        before, self.picture.canvas = self.picture.canvas, canvas
        self.picture.refresh_rows(canvas.changed_rows(before))
        self._place_cursor()
        self._show_title()
        if self._director.busy:
            canvas.changes_in(FRAME_SECONDS)
        if (due := self._keys.second_enter.due) is not None:
            canvas.changes_in(max(0.001, due - shown.now))
        if self._next_frame:
            self._next_frame.cancel()
        if canvas.stale_in is not None:
            loop = asyncio.get_running_loop()
            self._next_frame = loop.call_later(canvas.stale_in, self.call_later, self._animate_frame)

    def _paint(self) -> Canvas:
        canvas = Canvas(*self.picture.size, self._terminal.as_ascii, self._terminal.colour, self.shown.focus)
        draw_screen(canvas, self.shown)
        return canvas

    def _place_cursor(self) -> None:
        """The terminal's own is hidden, but an input method opens its window there."""
        canvas = self.picture.canvas
        self.cursor_position = Offset(draw_line(canvas, self.shown), max(0, canvas.height - 1))

    def _show_title(self) -> None:
        title = displayable(title_for(self.shown.table, self._alert), self._terminal.as_ascii)
        if title != self._title:
            self._title = title
            self._write(f"\x1b]2;{title}\a")

    def _settle_focus(self, canvas: Canvas) -> None:
        shown, view = self.shown, self.shown.table
        situation = focus.situation(view, canvas.spots) if view else None
        if situation != self._situation or shown.focus not in canvas.spots:
            shown.focus = focus.natural(canvas.spots, shown)
        self._situation = situation

    # What the player does. It is taken here, in order, and not passed through the widgets' queues.

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            return
        shown, keys, canvas = self.shown, self._keys, self.picture.canvas
        shown.now = time.monotonic()
        if isinstance(event, events.Key | events.Paste | events.MouseDown):
            self._touched_at, self._alert = shown.now, ""
        match event:
            case events.Key(key="ctrl+c" | "ctrl+q"):
                self._leave(self.session.parting_words())
                return
            case events.Key(key="ctrl+d") if not shown.line.text:
                self._leave(self.session.parting_words())
                return
            case events.Key(character=str(letter)) if event.is_printable:
                if not keys.type(canvas, letter):
                    self._place_cursor()
                    self._show_title()
                    self.picture.refresh_rows([canvas.height - 1])
                    return
            case events.Key():
                keys.press(canvas, event.key, event.time)
            case events.Paste():
                keys.type(canvas, event.text, pasted=True)
            case events.MouseDown(button=1):
                keys.click(canvas, event.screen_x, event.screen_y)
            case events.MouseUp(button=1) if keys.release(canvas, event.screen_x, event.screen_y):
                pass
            case events.MouseScrollUp():
                keys.scroll(canvas, -focus.SCROLL_ROWS)
            case events.MouseScrollDown():
                keys.scroll(canvas, focus.SCROLL_ROWS)
            case events.MouseMove() if keys.hover(canvas, event.screen_x, event.screen_y):
                pass
            case _:
                return
        if isinstance(event, events.Key) and event.key == "enter":
            await asyncio.sleep(0)  # for a question that follows: what is typed ahead answers it
        self.redraw()


def run_full_screen(launch: Launch) -> None:
    app = DuelApp(launch, Terminal(ascii_only(), colour=not os.environ.get("NO_COLOR"), speaker=True))
    parting = app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)
    if parting:
        print(displayable(parting, ascii_only()))

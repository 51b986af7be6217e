"""The Textual application: one canvas, one line to type in, and the keys and clicks on them."""

import asyncio
import os
import time
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, Static

from duelhall_client.charset import ascii_only, displayable
from duelhall_client.conversation import Update
from duelhall_client.frontend import Launch, Question
from duelhall_client.session import Session
from duelhall_client.sound import Speaker
from duelhall_client.tui import controls, focus
from duelhall_client.tui.canvas import COLOURS, Canvas, Target
from duelhall_client.tui.director import Director
from duelhall_client.tui.display import Display
from duelhall_client.tui.layout import draw_screen
from duelhall_client.wording import parting_words
from duelhall_shared.cues import Tone
from duelhall_shared.errors import DuelError
from duelhall_shared.text import is_quit

FRAME_SECONDS = 1 / 15


class Picture(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)

    def render_line(self, y: int) -> Strip:
        # Padding needs a style: Textual's filter for NO_COLOR fails on a segment without one.
        segments = self.canvas.segments(y) if y < self.canvas.height else []
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def on_resize(self) -> None:
        assert isinstance(self.app, DuelApp)
        self.app.redraw()


class DuelApp(App[str]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = f"""
    Screen {{ background: {COLOURS["paper"]}; overflow: hidden; }}
    Picture {{ height: 1fr; }}
    Horizontal {{ height: 1; }}
    Static {{ width: auto; color: {COLOURS["yellow"]}; }}
    Input, Input:focus {{
        width: 1fr; height: 1; border: none; padding: 0; background: {COLOURS["paper"]}; background-tint: 0%;
    }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key, f"key('{key}')", priority=True)
            for key in (*focus.DIRECTIONS, "tab", "shift+tab", "escape", "pageup", "pagedown")
        ),
        Binding("ctrl+c,ctrl+q", "disconnect", priority=True),
        Binding("ctrl+d", "key('ctrl+d')", priority=True),
    ]

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.session = Session(launch, self)
        self.shown = Display(motion=self.session.preferences.motion)
        self.picture = Picture()
        self.failure: DuelError | None = None
        self._ascii = ascii_only()
        self._speaker = Speaker(self.bell)
        self._director = Director(self.shown, self._play_sound)
        self._label = Static()
        self._input = Input(select_on_focus=False)
        self._answer: asyncio.Future[str] | None = None
        self._situation: object = None
        self._table: str | None = None

    def compose(self) -> ComposeResult:
        yield self.picture
        yield Horizontal(self._label, self._input)

    def on_mount(self) -> None:
        self._input.focus()
        self._input.cursor_blink = False
        self.set_interval(FRAME_SECONDS, self._animate_frame)
        self.run_worker(self._run_session())

    async def _run_session(self) -> None:
        try:
            await self.session.run()
        except DuelError as error:
            self.failure = error
        self.exit()

    # What the session calls.

    async def ask(self, question: Question) -> str:
        self.shown.question, self._input.password = question, question.secret
        self._answer = asyncio.get_running_loop().create_future()
        self.redraw()
        try:
            return await self._answer
        finally:
            self.shown.question, self._answer, self._input.password = None, None, False
            self.redraw()

    def show(self, update: Update) -> None:
        shown, before, view = self.shown, self.shown.view, update.view
        shown.now, shown.motion = time.monotonic(), self.session.preferences.motion
        if (
            view
            and before
            and view.code is None
            and not view.board
            and (before.code or view.title != before.title)
        ):
            shown.log = []  # a menu has no use for the last table's talk
        if view and view.code and self._table not in (None, view.code):
            shown.log = []
        self._table = (view and view.code) or self._table
        self._director.add(update)
        self.redraw()

    def show_refusal(self, reason: str) -> None:
        self.shown.refusal = reason
        self.redraw()

    def show_link(self, trouble: str | None) -> None:
        self.shown.trouble = trouble or ""
        if not trouble:
            self.shown.add_to_log("", "Connected again.", "green")
        self.redraw()

    # Drawing.

    def _play_sound(self, tones: Sequence[Tone]) -> None:
        if self.session.preferences.sound:
            self._speaker.play(tones)

    def _animate_frame(self) -> None:
        if self._director.busy or self.picture.canvas.moving:
            self.shown.now = time.monotonic()
            self._director.advance()
            self.redraw()

    def redraw(self) -> None:
        shown, view = self.shown, self.shown.view
        shown.now = time.monotonic()
        canvas = self._paint()
        if not (shown.playing or shown.page):
            drawn = shown.focus
            self._settle_focus(canvas)
            canvas = canvas if drawn == shown.focus else self._paint()
        self.picture.canvas = canvas
        self.picture.refresh()
        prompt = "" if shown.question or view is None else view.prompt
        prompt = "Any key skips" if shown.playing and shown.playing.caption else prompt
        label = displayable(f" {prompt} › " if prompt else " › ", self._ascii)
        if label != str(self._label.content):
            self._label.update(Content(label))

    def _paint(self) -> Canvas:
        canvas = Canvas(*self.picture.size, self._ascii, colour=not os.environ.get("NO_COLOR"))
        draw_screen(canvas, self.shown)
        return canvas

    def _settle_focus(self, canvas: Canvas) -> None:
        shown, view = self.shown, self.shown.view
        situation = focus.situation(view, canvas.spots) if view else None
        if situation != self._situation or shown.focus not in canvas.spots:
            shown.focus = focus.natural(canvas.spots, shown)
        self._situation = situation

    # What the player does.

    def _skip(self) -> bool:
        """Whether there was something to put away. The key's own effect is then left out, unless it types."""
        was_in_the_way = self.shown.page is not None or (
            self.shown.playing is not None and bool(self.shown.playing.caption)
        )
        self.shown.page, self.shown.refusal = None, ""
        if self._director.busy:
            self._director.advance(skipping=True)
        self.redraw()
        return was_in_the_way

    def action_disconnect(self) -> None:
        self.exit(parting_words(self.session.conversation.view))

    def action_key(self, key: str) -> None:
        shown, typed = self.shown, self._input.value
        if typed and key in ("left", "right"):
            self._input.cursor_position += 1 if key == "right" else -1
        elif key == "ctrl+d" and not typed:
            self.action_disconnect()
        elif self._skip():
            pass
        elif key == "escape" and typed:
            self._input.value = ""
        elif key == "escape":
            controls.go_back(self.session, shown)
        elif key in ("pageup", "pagedown"):
            shown.scrolled = max(0, shown.scrolled + (3 if key == "pageup" else -3))
        elif key in focus.DIRECTIONS:
            shown.focus = focus.moved(self.picture.canvas.spots, shown.focus, key)
        elif key in ("tab", "shift+tab"):
            shown.focus = focus.tabbed(self.picture.canvas.spots, shown.focus, 1 if key == "tab" else -1)
        self.redraw()

    def on_input_changed(self, changed: Input.Changed) -> None:
        if changed.value:
            self._skip()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        text, self._input.value = submitted.value, ""
        if self._skip() and not text:
            return
        if self._answer is not None:
            if is_quit(text):
                self.exit()
            elif not self._answer.done():
                self._answer.set_result(text)
        elif text or self.shown.focus is None:
            controls.type_line(self.session, self.shown, text)
        else:
            self._choose(self.shown.focus)
        self.redraw()

    def _spot_at(self, event: events.MouseEvent) -> Target | None:
        spots = self.picture.canvas.spots
        return next(
            (target for target, box in spots.items() if box.holds(event.screen_x, event.screen_y)), None
        )

    def on_click(self, event: events.Click) -> None:
        if not self._skip() and (target := self._spot_at(event)):
            self.shown.focus = target
            self._choose(target)
            self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (target := self._spot_at(event)) and target != self.shown.focus:
            self.shown.focus = target
            self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.action_key("pageup")

    def on_mouse_scroll_down(self) -> None:
        self.action_key("pagedown")

    def _choose(self, target: Target) -> None:
        if target[0] == "copy":
            self.copy_to_clipboard(target[1])
            self.shown.add_to_log(
                "", "Copied, if your terminal allows it. Else hold Shift and drag.", "green"
            )
        else:
            controls.choose(self.session, self.shown, target)


def run_full_screen(launch: Launch) -> None:
    app = DuelApp(launch)
    parting = app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)
    if parting:
        print(parting)

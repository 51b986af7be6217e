"""Pacing: turns the server's updates into what is on the screen when. Any key skips ahead."""

from collections import deque
from collections.abc import Callable, Sequence

from duelhall_client.conversation import News, Update, path_of
from duelhall_client.tui.canvas import Scroll
from duelhall_client.tui.display import NOTICE_SECONDS, Display, Entry, Playing, diagram_of
from duelhall_client.tui.places import glides_between
from duelhall_client.wording import VERDICTS, speaker
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.pages import Page
from duelhall_shared.replies import Chat, View
from duelhall_shared.scene import Board

BEAT_SECONDS = 0.35  # between two moves, so that an instant bot's is seen as a move of its own
BACKLOG = 40
READING_SECONDS = 1.5
_WON = tuple(Tone(hz, ms) for hz, ms in ((523, 110), (659, 110), (784, 110), (1047, 350)))
_LOST = tuple(Tone(hz, ms) for hz, ms in ((392, 180), (330, 180), (262, 400)))


def _identity(page: Page) -> tuple[str, str]:
    """While it stays the same, so do the focus and the scroll."""
    return path_of(page.address), "" if diagram_of(page) else page.title.partition(":")[0]


def _pieces(board: Board | None) -> object:
    return board and (board.rows, board.stacks)


class Director:
    def __init__(self, display: Display, play_sound: Callable[[Sequence[Tone]], None]) -> None:
        self._display = display
        self._play_sound = play_sound
        self._steps: deque[tuple[Entry | News | View | Page, Update]] = deque()
        self._moved_at = 0.0
        self._place: object = None  # the table or page that the log is about
        self._table_log: tuple[str, list[Entry]] = ("", [])
        self._told: tuple[str | None, int] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._steps) or self._display.playing is not None

    def add(self, update: Update) -> None:
        view, page, steps = update.view, update.page, list[Entry | News | View | Page](update.news)
        if frame := page or view:
            self._go_to(page.table or _identity(page) if page else view and view.code)
            if frame.now is not None:
                self._display.server_ahead = frame.now - self._display.now
        if view and view.curtain:
            self._drop_curtain()
        if view and view.played and self._told != (view.code, view.seq):
            self._told = (view.code, view.seq)
            steps.insert(0, Entry("move", view.played))
        if update.verdict not in ("", "fair"):
            steps.append(Entry("note", VERDICTS[update.verdict], "red"))
        steps += filter(None, [page or view])
        self._steps += [(step, update) for step in steps]
        self.advance(skipping=len(self._steps) > BACKLOG)

    def _drop_curtain(self) -> None:
        """What the last player was told goes. The server holds back what is for the next one."""
        self.advance(skipping=True)
        display = self._display
        if not (display.table and display.table.curtain):
            display.log = [entry for entry in display.log if entry.kind == "chat"]
            display.close_dialog()

    def _go_to(self, place: object) -> None:
        """A page has no use for the last table's talk. That is kept until another table is shown."""
        if place == self._place:
            return
        self.advance(skipping=True)
        display = self._display
        if isinstance(self._place, str):
            self._table_log = (self._place, display.log)
        display.log = self._table_log[1] if place == self._table_log[0] else []
        self._place, display.notice = place, None

    def advance(self, skipping: bool = False) -> None:
        display = self._display
        if display.now >= display.noticed_at + NOTICE_SECONDS:
            display.notice = None
        while True:
            playing = display.playing
            if playing and not skipping and display.now < playing.since + playing.cue.ms / 1000:
                return
            display.playing = None
            if not self._steps:
                return
            step, update = self._steps[0]
            if display.motion and not skipping and self._is_too_soon(update.view):
                return
            self._steps.popleft()
            if isinstance(step, View):
                self._show_view(step)
                is_checked = display.dice_checked or update.verdict == "fair"
                display.dice_checked = is_checked and step.result is not None
            elif isinstance(step, Page):
                self._show_page(step)
            elif isinstance(step, Entry):
                display.add_to_log(step)
            else:
                self._show_news(step, update.view, skipping)

    def _is_too_soon(self, coming: View | None) -> bool:
        shown = self._display.table
        is_watching = shown and shown.phase == "playing" and not shown.awaiting
        has_moved = shown and coming and _pieces(coming.board) != _pieces(shown.board)
        return bool(is_watching and has_moved) and self._display.now < self._moved_at + BEAT_SECONDS

    def _show_news(self, news: News, coming: View | None, skipping: bool) -> None:
        display = self._display
        if isinstance(news, Chat):
            view = coming or display.view
            side = next((seat.side for seat in view.seats if seat.name == news.sender), "X") if view else "X"
            entry = Entry("chat", news.text, side, speaker(news), n=news.n)
            at_table = isinstance(self._place, str)
            if any(said.n == news.n for said in (display.log if at_table else self._table_log[1])):
                return  # whoever returns to a table is sent its chat again
            if at_table:
                display.add_to_log(entry)
            else:  # this page is not the table's
                self._table_log[1].append(entry)
            return
        if news.call:  # the banner tells it
            return
        if news.text:
            display.add_to_log(Entry("note", news.text, "yellow" if news.urgent else "grey"))
        if news.controls:
            display.notice, display.noticed_at = news, display.now
            if display.call:
                answers = ", ".join(f"{control.label}: {control.command}" for control in news.controls)
                display.add_to_log(Entry("note", answers, "grey"))
        if news.page:
            display.open_dialog(news.page)
        if news.cue and not skipping:
            self._play_sound(news.cue.sound)
            if display.motion and news.cue.ms:
                table = display.table
                if coming and not (table and table.board and table.code == coming.code):
                    display.view, display.page = coming, None
                display.playing = Playing(news.cue, news.text, display.now, coming.board if coming else None)

    def _retire_refusal(self) -> None:
        """It must not hide a new status. One that could hardly be read yet moves to the log."""
        display = self._display
        if display.refusal and display.now < display.refused_at + READING_SECONDS:
            display.add_to_log(Entry("note", display.refusal, "red"))
        display.refusal = ""

    def _show_page(self, page: Page) -> None:
        display = self._display
        if display.page is None or _identity(display.page) != _identity(page):
            self._retire_refusal()
            self._drop_question()
            display.focus, display.scroll, display.unfolded, display.prefix = None, Scroll(), set(), ""
        before, display.page = display.board, page
        if has_moved := _pieces(before) != _pieces(display.board):
            self._glide(before, display.board)
        if has_moved or display.prefix not in display.taps:
            display.prefix = ""

    def _glide(self, before: Board | None, after: Board | None) -> None:
        display = self._display
        display.glides, display.glides_at = glides_between(before, after) * display.motion, display.now

    def _drop_question(self) -> None:
        """What was being asked was about the screen before."""
        display = self._display
        if display.dialog and display.dialog.options:
            display.close_dialog()
        if display.editing and not display.editing.command:
            display.editing = None
            if not display.line.secret:  # or the rest of a password would be typed in the open
                display.line.set("")

    def _show_view(self, view: View) -> None:
        display, before = self._display, self._display.table
        if display.page and not display.page.table:
            display.refusal = ""  # it was about a page that is gone
        if before is None or (view.seq, view.status) != (before.seq, before.status):
            self._retire_refusal()
        if before is None or (view.code, view.phase) != (before.code, before.phase):
            self._drop_question()
            display.scroll = Scroll()
        if display.view is None or (display.view.code, display.view.phase) != (view.code, view.phase):
            display.notice = display.notice if display.notice in view.notes else None
        if before is None or _pieces(view.board) != _pieces(before.board):
            self._moved_at = display.now
            self._glide(before.board if before and before.code == view.code else None, view.board)
        if before is None or (view.window and view.window.stage) != (before.window and before.window.stage):
            display.window_at = display.now
        if before and (view.seq, view.code, view.legal) != (before.seq, before.code, before.legal):
            display.prefix = ""
        if before and before.phase == "waiting" and view.phase == "playing":
            display.close_dialog()
        display.view, display.page = view, None
        if before and before.phase == "playing" and view.result and view.result.winner:
            self._play_sound(_WON if view.one_screen or view.you in (view.result.winner, None) else _LOST)
            if view.board and view.board.line and display.motion:
                waves = tuple((cell,) for cell in view.board.line)
                display.playing = Playing(Cue(700, effect="pulse", waves=waves), "", display.now, view.board)

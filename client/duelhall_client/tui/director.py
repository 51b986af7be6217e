"""Pacing: turns the server's updates into what is on the screen when. Any key skips ahead."""

from collections import deque
from collections.abc import Callable, Sequence

from duelhall_client.conversation import Update
from duelhall_client.tui.display import Display, Playing
from duelhall_client.wording import speaker
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.replies import Chat, Note, View

BEAT_SECONDS = 0.35  # between two moves, so that an instant bot's is seen as a move of its own
BACKLOG = 40
_WON = tuple(Tone(hz, ms) for hz, ms in ((523, 110), (659, 110), (784, 110), (1047, 350)))
_LOST = tuple(Tone(hz, ms) for hz, ms in ((392, 180), (330, 180), (262, 400)))


class Director:
    def __init__(self, display: Display, play_sound: Callable[[Sequence[Tone]], None]) -> None:
        self._display = display
        self._play_sound = play_sound
        self._steps: deque[tuple[Chat | Note | View, Update, float]] = deque()
        self._moved_at = 0.0
        self._told: tuple[str | None, int] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._steps) or self._display.playing is not None

    def add(self, update: Update) -> None:
        view, steps = update.view, list[Chat | Note | View](update.news)
        if view and view.played and self._told != (view.code, view.seq):
            self._told = (view.code, view.seq)
            steps.insert(0, Note(text=view.played))
        self._steps += [(step, update, self._display.now) for step in (*steps, *filter(None, [view]))]
        self.advance(skipping=len(self._steps) > BACKLOG)

    def advance(self, skipping: bool = False) -> None:
        display = self._display
        while True:
            playing = display.playing
            if playing and not skipping and display.now < playing.since + playing.cue.ms / 1000:
                return
            display.playing = None
            if not self._steps:
                return
            step, update, arrived = self._steps[0]
            if display.motion and not skipping and self._is_too_soon(update.view):
                return
            self._steps.popleft()
            if isinstance(step, View):
                self._show_view(step, arrived)
            else:
                self._show_news(step, update.view, skipping)

    def _is_too_soon(self, coming: View | None) -> bool:
        shown = self._display.view
        moved = (
            coming and shown and shown.phase == "playing" and not shown.awaiting and coming.rows != shown.rows
        )
        return bool(moved) and self._display.now < self._moved_at + BEAT_SECONDS

    def _show_news(self, news: Chat | Note, coming: View | None, skipping: bool) -> None:
        display = self._display
        if isinstance(news, Chat):
            view = coming or display.view
            side = next((seat.side for seat in view.seats if seat.name == news.sender), "X") if view else "X"
            display.add_to_log(speaker(news), news.text, side)
            return
        if news.text:
            display.add_to_log("", news.text, "dim")
        display.page = news.page or display.page
        if news.cue and not skipping:
            self._play_sound(news.cue.sound)
            if display.motion and news.cue.ms:
                if coming and (
                    display.view is None or display.view.code != coming.code or not display.view.board
                ):
                    display.view = coming
                display.playing = Playing(news.cue, news.text, display.now, coming.board if coming else None)

    def _show_view(self, view: View, arrived: float) -> None:
        display, before = self._display, self._display.view
        if before is None or view.rows != before.rows:
            self._moved_at = display.now
        if before is None or (view.window and view.window.stage) != (before.window and before.window.stage):
            display.window_at = display.now
        if before and (view.seq != before.seq or view.code != before.code):
            display.prefix = ""
        if before and before.phase == "waiting" and view.phase == "playing":
            display.page = None
        display.view, display.view_at = view, arrived
        if before and before.phase == "playing" and view.result and view.result.winner:
            self._play_sound(_LOST if view.you not in (view.result.winner, None) else _WON)
            if view.board and view.board.line and display.motion:
                waves = tuple((cell,) for cell in view.board.line)
                display.playing = Playing(Cue(700, effect="pulse", waves=waves), "", display.now, view.board)

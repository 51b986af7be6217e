"""Keys, pastes and the mouse, each taken whole before the next."""

from collections import deque
from collections.abc import Callable

from duelhall_client.frontend import CANCEL
from duelhall_client.tui import focus
from duelhall_client.tui.actions import Edit, Unfold
from duelhall_client.tui.canvas import Canvas, Spot, Target
from duelhall_client.tui.controls import Controls, buttons_of
from duelhall_client.tui.director import Director
from duelhall_client.tui.second_enter import LOOK_SECONDS, SecondEnter
from duelhall_shared.pages import Button
from duelhall_shared.scene import Control

REPEAT_SECONDS = 0.4  # the same key or click within this time is a doubled one
HELD_SECONDS = 0.12  # and within this it is held down, and does nothing until it is let go
UNFOLDED_ROWS = 9  # of a form that has just been opened, to bring into view
_HISTORY = {"ctrl+p": 1, "ctrl+up": 1, "ctrl+n": -1, "ctrl+down": -1}


class Keys:
    def __init__(self, controls: Controls, director: Director, answer: Callable[[str], None]) -> None:
        self._controls, self._director, self._answer = controls, director, answer
        self._session, self._shown = controls.session, controls.shown
        self._last_press: tuple[object, float] = (None, 0)  # that sent something, or opened a question
        self._repeated_at = 0.0
        self.second_enter = SecondEnter()
        self._shortcuts: deque[str] = deque(maxlen=8)  # pressed while the last was under way
        self._searched = ""
        self._held: Target | None = None  # where the mouse's button went down
        self._just_edited = False  # what is typed next is a key again, though the field has the focus

    def _skip(self) -> bool:
        """Whether an animation was in the way. The key's own effect is then left out, unless it types."""
        shown = self._shown
        was_in_the_way = shown.playing is not None and bool(shown.playing.caption)
        shown.refusal = ""
        if self._director.busy:
            self._director.advance(skipping=True)
        return was_in_the_way

    def _once(self, press: object, work: Callable[[], None]) -> None:
        """A repeat must not answer whatever the first press has brought."""
        shown, (last, when) = self._shown, self._last_press
        if press == last and shown.now - when < REPEAT_SECONDS:
            if shown.now - when < HELD_SECONDS or shown.now - self._repeated_at < HELD_SECONDS:
                self._last_press = (press, shown.now)
            self._repeated_at = shown.now
            return
        dialog = shown.dialog
        work()
        brought_something = shown.dialog is not dialog or not self._session.conversation.idle
        self._last_press = (press if brought_something else None, shown.now)

    def type(self, canvas: Canvas, text: str, pasted: bool = False) -> bool:
        """Whether more than the typed line may have changed."""
        self._end_enters(canvas)
        shown, self._last_press = self._shown, (None, 0)
        if pasted and self._controls.take_paste(text):
            return True
        reading = shown.dialog is not None and not shown.dialog.options
        spot = canvas.spots.get(shown.focus) if shown.focus else None
        is_free = not (shown.editing or shown.line.text or self._just_edited)
        starts_editing = spot and isinstance(spot.action, Edit) and is_free
        changes = bool(shown.refusal or self._director.busy or reading or shown.editing or starts_editing)
        self._skip()
        if reading:
            shown.close_dialog()
        if spot and starts_editing and text[:1] != "/":
            self._controls.choose(spot.action)
            self._searched = shown.line.text
            shown.line.set("")
        (shown.line.paste if pasted else shown.line.insert)(text)
        shown.line.secret |= shown.question.secret if shown.question else self._session.wants_password
        self.catch_up()
        return changes

    def catch_up(self) -> None:
        """Sends what has waited for the last answer: an arrow in a review, or a search as it now stands."""
        shown, edit = self._shown, self._shown.editing
        if not self._session.conversation.idle:
            return
        if self._shortcuts:
            if button := self._shortcut(self._shortcuts.popleft()):
                self._controls.choose(button)
            else:
                self._shortcuts.clear()
        elif edit and edit.live and shown.line.text != self._searched:
            self._searched = shown.line.text
            self._controls.send_edit(edit, self._searched)

    def _shortcut(self, key: str) -> Button | None:
        return next((button for button in buttons_of(self._shown.page) if button.shortcut == key), None)

    def take_due_enter(self, canvas: Canvas) -> None:
        due = self.second_enter.due
        if due is not None and due <= self._shown.now:
            self._enter_ahead(canvas)

    def _end_enters(self, canvas: Canvas) -> None:
        """Other input shows that the Enter which waits was no held key, and must come after it."""
        if self.second_enter.due is not None:
            self._enter_ahead(canvas, may_wait=False)
        self.second_enter.end()

    def _enter_ahead(self, canvas: Canvas, may_wait: bool = True) -> None:
        """It takes the next page's default. It plays no move and answers no question unseen."""
        shown, is_answered = self._shown, self._session.conversation.idle
        spot = canvas.spots.get(shown.focus) if shown.focus else None
        self.second_enter.due = None
        if shown.table or shown.dialog or shown.question:
            return
        if spot and not is_answered and may_wait:  # the page may stay, and the focus with it
            self.second_enter.due = shown.now + LOOK_SECONDS
            return
        self._last_press = ("enter", shown.now)
        self._choose(spot) if spot and is_answered else self._controls.type_line("")

    def press(self, canvas: Canvas, key: str, at: float) -> None:
        """`at` is when the key was read, which may be well before it is taken."""
        shown, line = self._shown, self._shown.line
        if key == "enter" and self.second_enter.follows(at) and shown.table is None and not shown.dialog:
            if self.second_enter.takes(at):
                self._enter_ahead(canvas)
            return
        self._end_enters(canvas)
        if key != self._last_press[0]:
            self._last_press = (None, 0)
        typing = bool(line.text or shown.editing)
        if self._skip() and not typing:
            return
        if key == "enter":
            self._enter(canvas, at)
        elif key == "escape":
            self._escape()
        elif typing and line.press(key):
            self.catch_up()
        elif shown.editing and key in ("up", "down", "tab", "shift+tab"):
            self._stop_editing(send=shown.editing.live)
            self._navigate(canvas, key)
        elif (key in _HISTORY or (typing and key in ("up", "down"))) and not line.secret:
            line.recall(_HISTORY.get(key, 1 if key == "up" else -1))
        elif key == "tab" and line.text.startswith("/"):
            line.complete(shown.commands)
        elif key in ("f1", "f2") and not (self._session.starting or shown.question):
            has_menu = key == "f2" and shown.table and shown.table.controls
            self._controls.choose("menu" if has_menu else Control("/help", ""))
        else:
            self._navigate(canvas, key)

    def _navigate(self, canvas: Canvas, key: str) -> None:
        shown, self._just_edited = self._shown, False
        steps = not shown.dialog and any(button.shortcut for button in buttons_of(shown.page))
        on_board = shown.focus and shown.focus[0] == "cell" and not shown.by_mouse
        if key in ("tab", "shift+tab", "up", "down"):
            shown.by_mouse = False
        if on_board and key in focus.DIRECTIONS:
            focus.move(canvas, shown, key)
        elif steps and key in ("left", "right", "home", "end"):
            self._shortcuts.append(key)
            self.catch_up()
        elif key in ("tab", "shift+tab") or (steps and key in ("up", "down")):
            focus.tab(canvas, shown, 1 if key in ("tab", "down") else -1)
        elif key in focus.DIRECTIONS:
            focus.move(canvas, shown, key)
        elif key in ("pageup", "pagedown"):
            rows = canvas.scroller[1].height - 2 if canvas.scroller else focus.SCROLL_ROWS
            self.scroll(canvas, -rows if key == "pageup" else rows)
        elif key in ("home", "end") and canvas.scroller:
            canvas.scroller[0].offset = canvas.scroller[0].most * (key == "end")

    def scroll(self, canvas: Canvas, rows: int) -> None:
        if canvas.scroller and canvas.scroller[0].most:
            canvas.scroller[0].by(rows)
        else:
            self._shown.scrolled = max(0, canvas.log_scrolled - rows)

    def _stop_editing(self, send: bool) -> None:
        shown = self._shown
        edit, text, shown.editing = shown.editing, shown.line.take(secret=True), None
        self._just_edited = True
        if edit and send and not (edit.live and text == self._searched):
            self._controls.send_edit(edit, text)

    def _enter(self, canvas: Canvas, at: float) -> None:
        shown = self._shown
        spot = canvas.spots.get(shown.focus) if shown.focus else None
        is_on_page = shown.table is None and not (shown.dialog or shown.editing or shown.line.text)
        turns_page = is_on_page and (spot is None or isinstance(spot.action, Button))
        if shown.question:
            self._answer(shown.line.take(shown.question.secret))
        elif shown.editing:
            self._once("enter", lambda: self._stop_editing(send=True))
        elif shown.line.secret:
            self._session.type_secret(shown.line.take())
        elif fold := self._typed_fold(canvas):
            shown.line.set("")
            self._choose(fold)
        elif shown.line.text:
            self._controls.type_line(shown.line.take())
        elif spot and (shown.dialog or shown.table is None or self._session.conversation.page is None):
            self._once("enter", lambda: self._choose(spot))
        elif shown.dialog:
            self._once("enter", shown.close_dialog)
        elif self._shortcut("right"):
            self._controls.type_line("")  # it steps on, and is meant to be repeated
        else:
            self._once("enter", lambda: self._controls.type_line(""))
        if turns_page and self._last_press == ("enter", shown.now) and not self._shortcut("right"):
            self.second_enter.begin(at)

    def _typed_fold(self, canvas: Canvas) -> Spot | None:
        """A folded form shows + or - where other entries show their key."""
        if self._shown.dialog or self._shown.line.text.strip() not in ("+", "-"):
            return None
        return next((spot for target, spot in canvas.spots.items() if target[0] == "form"), None)

    def _choose(self, spot: Spot) -> None:
        shown, action = self._shown, spot.action
        self._controls.choose(action)
        self._searched = shown.line.text
        if isinstance(action, Unfold) and action.name in shown.unfolded and spot.window:
            rows_below = spot.window.y + spot.window.height - spot.box.y
            shown.scroll.offset += max(0, UNFOLDED_ROWS - rows_below)

    def _escape(self) -> None:
        shown = self._shown
        if shown.editing:
            self._stop_editing(send=False)
        elif shown.line.text:
            shown.line.set("")
        elif shown.dialog:
            shown.close_dialog()
        elif shown.question:
            if shown.question.optional:
                self._answer(CANCEL)
        else:
            self._controls.go_back()

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        shown, target = self._shown, canvas.spot_at(x, y)
        self.second_enter.end()
        if self._skip():
            return
        if shown.editing:
            self._stop_editing(send=shown.editing.live)
        if target is None:
            self._once((x, y), shown.close_dialog)
            return
        spot, shown.by_mouse, self._held = canvas.spots[target], True, target

        def choose() -> None:
            shown.focus = shown.focus if spot.mouse_only or not spot.box.y else target
            self._choose(spot)

        if isinstance(spot.action, Button) and spot.action.shortcut:
            self._navigate(canvas, spot.action.shortcut)  # a step is meant to be clicked again and again
        else:
            self._once((x, y), choose)

    def release(self, canvas: Canvas, x: int, y: int) -> bool:
        """Whether it ends a drag from one cell to another."""
        start, end, self._held = self._held, canvas.spot_at(x, y), None
        if not (start and end and start != end and start[0] == end[0] == "cell"):
            return False
        self._controls.drag(start[1], end[1])
        return True

    def hover(self, canvas: Canvas, x: int, y: int) -> bool:
        """Whether the focus has moved. A text box is left alone, or it would take what is typed next."""
        shown, target = self._shown, canvas.spot_at(x, y)
        spot = canvas.spots[target] if target else None
        if spot is None or target == shown.focus or shown.editing:
            return False
        if spot.mouse_only or not spot.box.y or isinstance(spot.action, Edit):
            return False
        shown.focus, shown.by_mouse = target, True
        return True

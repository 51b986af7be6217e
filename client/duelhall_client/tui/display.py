"""All that the screen shows at one moment."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from duelhall_client.frontend import Question
from duelhall_client.tui.actions import Action, Edit
from duelhall_client.tui.canvas import Scroll, Target
from duelhall_client.tui.editor import LineEditor
from duelhall_shared.cues import Cue
from duelhall_shared.pages import Page
from duelhall_shared.replies import Article, Call, Note, View
from duelhall_shared.scene import Board

KEPT_LOG = 300
REFUSAL_SECONDS = 8
NOTICE_SECONDS = 60  # its answers may no longer apply, and its text stays in the log


class Entry(NamedTuple):
    """A line of the log."""

    kind: Literal["chat", "note", "move"]
    text: str
    ink: str = "dim"
    who: str = ""
    continued: bool = False  # once wrapped: it is not the entry's first row
    n: int = 0  # a message's number at its table


class Option(NamedTuple):
    key: str
    label: str
    action: Action


@dataclass
class Playing:
    cue: Cue
    caption: str
    since: float
    board: Board | None  # where the cue brings none of its own


@dataclass
class Dialog:
    """Something to read, or with `options` to answer, laid over the screen."""

    article: Article
    options: tuple[Option, ...] = ()
    scroll: Scroll = field(default_factory=Scroll)
    focus_behind: Target | None = None


@dataclass
class Display:
    now: float = 0
    view: View | None = None
    server_ahead: float = 0  # of `now`
    window_at: float = 0
    page: Page | None = None  # shown in place of the view
    scroll: Scroll = field(default_factory=Scroll)  # of the page
    unfolded: set[str] = field(default_factory=set)
    motion: bool = True
    sound: bool = True
    plain_command: str = "--plain"  # for a window that is too small
    player: str = ""
    players: list[str] = field(default_factory=list)
    commands: tuple[str, ...] = ()
    question: Question | None = None
    dialog: Dialog | None = None
    notice: Note | None = None  # the latest that can be answered
    noticed_at: float = 0
    playing: Playing | None = None
    log: list[Entry] = field(default_factory=list)
    scrolled: int = 0  # rows of the log
    refusal: str = ""
    refused_at: float = 0
    trouble: str = ""
    sending_since: float | None = None
    pending: str = ""  # the cell of a move that is not answered yet
    dice_checked: bool = False
    focus: Target | None = None
    prefix: str = ""  # the action so far, while its cells are being chosen
    line: LineEditor = field(default_factory=LineEditor)
    editing: Edit | None = None

    @property
    def server_now(self) -> float:
        return self.now + self.server_ahead

    @property
    def table(self) -> View | None:
        """The view, while no page covers it."""
        return None if self.page else self.view

    @property
    def call(self) -> Call | None:
        """The one for the banner, which hides a notice."""
        frame = self.page or self.view
        is_listed = self.page and self.page.lists_calls
        return frame.calls[0] if frame and frame.calls and not (self.question or is_listed) else None

    def add_to_log(self, entry: Entry) -> None:
        self.log = [*self.log[1 - KEPT_LOG :], entry]
        self.scrolled = 0

    def refuse(self, reason: str) -> None:
        self.refusal, self.refused_at = reason, self.now

    def open_dialog(self, article: Article, *options: Option) -> None:
        self.close_dialog()
        self.dialog = Dialog(article, options, focus_behind=self.focus)
        self.focus = ("option", options[0].key) if options else None

    def close_dialog(self) -> None:
        if self.dialog:
            self.focus, self.dialog = self.dialog.focus_behind, None

    def targets(self) -> dict[str, str]:
        """What each cell that can be chosen now leads to."""
        return self._taps().get(self.prefix, {})

    def prefix_instead(self, cell: str) -> str | None:
        """With `cell` in place of the cell last chosen, or with neither if it is that one."""
        taps = self._taps()
        for before, cells in taps.items():
            if self.prefix in cells.values() and cells.get(cell) in taps:
                return before if cells[cell] == self.prefix else cells[cell]
        return None

    def _taps(self) -> dict[str, dict[str, str]]:
        view = self.table
        return view.taps if view and view.taps else {}

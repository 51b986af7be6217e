"""All that the screen shows at one moment."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from duelhall_client.frontend import Question
from duelhall_client.tui.actions import Edit
from duelhall_client.tui.buttons import Chip
from duelhall_client.tui.canvas import Scroll, Target
from duelhall_client.tui.editor import LineEditor
from duelhall_client.tui.places import Glide
from duelhall_shared.cues import Cue
from duelhall_shared.pages import Diagram, Page
from duelhall_shared.replies import Article, Call, Note, View
from duelhall_shared.scene import Board

_CELL = re.compile(r"\d+,\d+")
KEPT_LOG = 300
REFUSAL_SECONDS = 8
NOTICE_SECONDS = 60  # its answers may no longer apply, and its text stays in the log


def diagram_of(page: Page | None) -> Diagram | None:
    return next((part for part in page.parts if isinstance(part, Diagram)), None) if page else None


class Entry(NamedTuple):
    """A line of the log."""

    kind: Literal["chat", "note", "move"]
    text: str
    ink: str = "dim"
    who: str = ""
    continued: bool = False  # once wrapped: it is not the entry's first row
    n: int = 0  # a message's number at its table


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
    options: tuple[Chip, ...] = ()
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
    has_files: bool = True  # the player's own can be read, which over ssh they cannot
    player: str = ""
    is_guest: bool = False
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
    glides: list[Glide] = field(default_factory=list)
    glides_at: float = 0
    dice_checked: bool = False
    focus: Target | None = None
    by_mouse: bool = False  # the focus came to where it is by the mouse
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

    @property
    def position(self) -> View | Diagram | None:
        """Whichever holds the board in sight."""
        return self.table or diagram_of(self.page)

    @property
    def board(self) -> Board | None:
        return position.board if (position := self.position) else None

    @property
    def takes_moves(self) -> bool:
        position = self.position
        if isinstance(position, Diagram):
            return bool(position.id)
        return position is not None and position.phase == "playing" and position.you is not None

    @property
    def taps(self) -> dict[str, dict[str, str]]:
        return (position.taps or {}) if (position := self.position) else {}

    @property
    def begins_with_a_piece(self) -> bool:
        """Whether no move is a single cell."""
        return "" in self.taps and all(longer in self.taps for longer in self.taps[""].values())

    def add_to_log(self, entry: Entry) -> None:
        self.log = [*self.log[1 - KEPT_LOG :], entry]
        self.scrolled = 0

    def refuse(self, reason: str) -> None:
        self.refusal, self.refused_at = reason, self.now

    def open_dialog(self, article: Article, *options: Chip) -> None:
        self.close_dialog()
        self.dialog = Dialog(article, options, focus_behind=self.focus)
        self.focus = options[0].target if options else None

    def close_dialog(self) -> None:
        if self.dialog:
            self.focus, self.dialog = self.dialog.focus_behind, None

    def targets(self) -> dict[str, str]:
        """What each cell that can be chosen now leads to."""
        return self.taps.get(self.prefix, {})

    def further_choices(self, prefix: str) -> dict[str, str]:
        """By their words, the actions that have no more cells than these."""
        return {words: to for words, to in self.taps.get(prefix, {}).items() if not _CELL.fullmatch(words)}

    def prefix_instead(self, cell: str) -> str | None:
        """With `cell` in place of the cell last chosen, or with neither if it is that one."""
        for before, cells in self.taps.items():
            if self.prefix in cells.values() and cells.get(cell) in self.taps:
                return before if cells[cell] == self.prefix else cells[cell]
        return None

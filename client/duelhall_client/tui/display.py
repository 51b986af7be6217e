"""All that the screen shows at one moment."""

from dataclasses import dataclass, field

from duelhall_client.frontend import Question
from duelhall_client.tui.canvas import Target
from duelhall_shared.cues import Cue
from duelhall_shared.replies import Article, View
from duelhall_shared.scene import Board
from duelhall_shared.taps import taps_of

KEPT_LOG = 300


@dataclass
class Playing:
    cue: Cue
    caption: str
    since: float
    board: Board | None  # where the cue brings none of its own


@dataclass
class Display:
    now: float = 0
    view: View | None = None
    view_at: float = 0  # when it arrived
    window_at: float = 0
    motion: bool = True
    question: Question | None = None
    page: Article | None = None
    playing: Playing | None = None
    log: list[tuple[str, str, str]] = field(default_factory=list)  # who, what, and the ink of either
    scrolled: int = 0
    refusal: str = ""
    trouble: str = ""
    focus: Target | None = None
    prefix: str = ""  # the action so far, while its cells are being chosen

    @property
    def server_now(self) -> float:
        return (self.view.now or 0) + self.now - self.view_at if self.view else 0

    def add_to_log(self, who: str, what: str, ink: str) -> None:
        self.log = [*self.log[1 - KEPT_LOG :], (who, what, ink)]
        self.scrolled = 0

    def targets(self) -> dict[str, str]:
        """What each cell that can be chosen now leads to."""
        view = self.view
        return (taps_of(view) if view.taps is None else view.taps).get(self.prefix, {}) if view else {}

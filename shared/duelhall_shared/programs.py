"""What somebody's own program is given, the same in the arena and online. docs/bots.md is the manual."""

import json

import msgspec

from duelhall_shared.errors import DuelError
from duelhall_shared.replies import View

# All else in a view is about menus, or the connection.
_FIELDS = (
    "code", "game", "seq", "phase", "awaiting", "turn", "you", "to_move", "rows", "legal", "result", "title",
    "seats", "round", "played", "info", "board", "panels", "window", "moves", "deadline", "now",
)  # fmt: skip


class ProgramFailure(DuelError):
    """It crashed, fell silent or played an illegal move. `reason` follows "it"."""

    def __init__(self, reason: str, last_words: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.last_words = last_words  # on its standard error


def line_for_program(view: View) -> bytes:
    """In ASCII, which a program reads rightly whatever its locale."""
    shown = msgspec.to_builtins(View(**{name: getattr(view, name) for name in _FIELDS}))
    return json.dumps(shown, separators=(",", ":")).encode() + b"\n"

"""A table's view as what has changed since the last, for a client that names the feature "once".

The frame has the fields that differ, and `kept`: how many of the last view's `moves` come before its own.
"""

from typing import Any

import msgspec
from msgspec import NODEFAULT
from msgspec.structs import fields

from duelhall_shared.differences import differences_in
from duelhall_shared.recent_parts import RecentParts
from duelhall_shared.replies import View

START = b'{"type":"view","kept":'
_NAMES = View.__struct_fields__
_differences = differences_in(_NAMES[: _NAMES.index("notes")])  # the rest belongs to the frame
_NOTHING = View(*(field.default for field in fields(View)))  # a required field's differs from any value
_UNKNOWN = View(*(() if name == "moves" else NODEFAULT for name in _NAMES))  # type: ignore[arg-type]
_encode = msgspec.json.Encoder().encode


class Changes:
    """For one connection. Whatever it gives must be sent."""

    __slots__ = ("_view", "recent")
    # Spectators are shown the very same view one after the other, so that is encoded once.
    _latest: tuple[View | None, View | None, bytes] = (None, None, b"")

    def __init__(self) -> None:
        self._view = _NOTHING
        self.recent = RecentParts()

    def forget(self) -> None:
        """The next frame has every field, whatever the client holds."""
        self._view, self.recent = _UNKNOWN, RecentParts()

    def frame(self, view: View) -> bytes:
        before, self._view, latest = self._view, view, Changes._latest
        if latest[1] is view and latest[0] is before:
            return latest[2]
        known = before.moves
        kept = len(known) if view.moves[: len(known)] == known else 0
        changes: dict[str, Any] = {
            "type": "view",
            "kept": kept,
            "code": view.code,
            "seq": view.seq,
            "phase": view.phase,
            "legal": view.legal,
        }
        changes |= _differences(before, view)
        if "moves" in changes:
            changes["moves"] = view.moves[kept:]
        if view.you:
            self.recent.in_view(changes)
            return _encode(changes)
        frame = _encode(changes)
        Changes._latest = before, view, frame
        return frame

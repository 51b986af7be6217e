"""A table's view as what has changed since the last, for a client that names the feature "once".

The frame has the fields that differ, and `kept`: how many of the last view's `moves` come before its own.
"""

from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec.structs import astuple, fields

from duelhall_shared.recent_parts import RecentParts
from duelhall_shared.replies import View

START = b'{"type":"view","kept":'
_NAMES = View.__struct_fields__
_INDEXES = tuple(range(_NAMES.index("notes")))  # the rest belongs to the frame
_NOTHING = tuple(field.default for field in fields(View))  # a required field's differs from any value
_encode = msgspec.json.Encoder().encode


class Changes:
    """For one connection. Whatever it gives must be sent."""

    __slots__ = ("_values", "_view", "recent")
    # Spectators are shown the very same view one after the other, so that is encoded once.
    _latest: tuple[View | None, View | None, bytes] = (None, None, b"")

    def __init__(self) -> None:
        self._view: View | None = None
        self._values = _NOTHING
        self.recent = RecentParts()

    def forget(self) -> None:
        """The next frame has every field, whatever the client holds."""
        self._view, self._values, self.recent = None, (object(),) * len(_NAMES), RecentParts()

    def frame(self, view: View) -> bytes:
        before, self._view, latest = self._view, view, Changes._latest
        known_values, values = self._values, astuple(view)
        self._values = values
        if latest[1] is view and latest[0] is before:
            return latest[2]
        known = before.moves if before else ()
        kept = len(known) if view.moves[: len(known)] == known else 0
        changes: dict[str, Any] = {
            "type": "view",
            "kept": kept,
            "code": view.code,
            "seq": view.seq,
            "phase": view.phase,
            "legal": view.legal,
        }
        for index in compress(_INDEXES, map(ne, known_values, values)):
            changes[_NAMES[index]] = values[index]
        if "moves" in changes:
            changes["moves"] = view.moves[kept:]
        if view.you:
            self.recent.in_view(changes)
            return _encode(changes)
        frame = _encode(changes)
        Changes._latest = before, view, frame
        return frame

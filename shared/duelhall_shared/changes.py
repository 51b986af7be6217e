"""A table's view as what has changed since the last, for a client that names the feature "once".

The frame has the fields that differ, and `kept`: how many of the last view's `moves` come before its own.
`controls` may be a number, which counts from 0 the lists of them that have come on the connection.
"""

from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec.structs import astuple, fields

from duelhall_shared.replies import View
from duelhall_shared.scene import Control

START = b'{"type":"view","kept":'
_NAMES = View.__struct_fields__
_INDEXES = tuple(range(_NAMES.index("notes")))  # the rest belongs to the frame
_NOTHING = tuple(field.default for field in fields(View))  # a required field's differs from any value
_encode = msgspec.json.Encoder().encode


class Changes:
    """For one connection. Whatever it gives must be sent."""

    __slots__ = ("_controls", "_values", "_view")
    # Spectators are shown the very same view one after the other, so that is encoded once.
    _latest: tuple[View | None, View | None, bytes] = (None, None, b"")

    def __init__(self) -> None:
        self._view: View | None = None
        self._values = _NOTHING
        self._controls: list[tuple[Control, ...]] = []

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
        if "controls" in changes:
            if view.controls in self._controls:
                changes["controls"] = self._controls.index(view.controls)
            else:
                self._controls.append(view.controls)
            return _encode(changes)
        frame = _encode(changes)
        if view.you is None:
            Changes._latest = before, view, frame
        return frame

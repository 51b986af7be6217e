"""The feature "once": whole frames, from what the server sends and what came before on the connection.

web/net/once.js does the same for the page.
"""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_shared.changes import START
from duelhall_shared.once import KEY
from duelhall_shared.replies import View
from duelhall_shared.taps import cell_taps, previews_by_action

_OF_THE_FRAME = ("notes", "calls", "call_count", "now", "more", "id")


class Rebuilder:
    """For one connection."""

    def __init__(self) -> None:
        self._parts: dict[str, dict[str, Any]] = {}
        self._view: dict[str, Any] = {}
        self._numbered: dict[int, object] = {}

    def whole(self, frame: bytes) -> bytes:
        """What it cannot read is left as it is, for whoever decodes it."""
        try:
            if frame.startswith(START):
                return msgspec.json.encode(self._whole_view(json.loads(frame, object_hook=self._restore)))
            if b'"once":"' in frame:
                return msgspec.json.encode(json.loads(frame, object_hook=self._restore))
        except ValueError:
            pass
        return frame

    def _restore(self, part: dict[str, Any]) -> dict[str, Any]:
        key = part.get("once")
        return self._parts.setdefault(key, part) if isinstance(key, str) and KEY.fullmatch(key) else part

    def _recall(self, part: Any) -> Any:
        match part:
            case int():
                return self._numbered[part]
            case [int(number), new]:
                self._numbered[number] = new
                return new
        return part

    def _recall_all(self, changes: dict[str, Any]) -> None:
        """In the order of `recent_parts.py`."""
        holders = [changes.get("board"), *changes.get("panels", ()), changes.get("window"), changes]
        for cue in filter(None, (note.get("cue") for note in changes.get("notes", ()))):
            holders += (cue.get("board"), cue)
        for holder in filter(None, holders):
            for name in filter(holder.__contains__, ("marks", "items")):
                holder[name] = list(map(self._recall, holder[name]))
            for name in filter(holder.__contains__, ("stage", "sound", "choices", "controls")):
                holder[name] = self._recall(holder[name])

    def _whole_view(self, changes: dict[str, Any]) -> View:
        self._recall_all(changes)
        moves = self._view.get("moves", [])[: changes.pop("kept")] + changes.get("moves", [])
        fields = self._view | changes | {"moves": moves}
        self._view = {name: value for name, value in fields.items() if name not in _OF_THE_FRAME}
        view = msgspec.convert(fields, View)
        return replace(
            view,
            taps=None if view.taps is None else cell_taps(view.legal, view.items, view.taps.get("")),
            previews=previews_by_action(view.previews, view.legal, view.rows),
        )

"""Small parts that come again and again at a table, as numbers, for a client that names the feature "once".

Such a part is sent as `[number, part]`, and from then on as its number, so it is not even encoded. A number
may later be given to another part. Clients read them in the order of `in_view`, and then `in_note`.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duelhall_shared.replies import Note
from duelhall_shared.scene import Board

MOST_NUMBERS = 256  # on one connection. With more, it begins afresh at the next frame.


class RecentParts:
    """For one connection. Whatever it gives must be sent, and is good for nothing but encoding."""

    __slots__ = ("_numbers",)

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def in_view(self, fields: dict[str, Any]) -> None:
        """Changes these fields of a view."""
        if len(self._numbers) > MOST_NUMBERS:
            self._numbers.clear()
        if (board := fields.get("board")) and board.marks:
            fields["board"] = self._in_board(board)
        if panels := fields.get("panels"):
            fields["panels"] = [
                replace(one, items=self._each(one.items)) if one.items else one for one in panels
            ]
        if window := fields.get("window"):
            items = self._each(window.items)
            fields["window"] = replace(window, items=items, stage=self._one(window.stage))
        if "choices" in fields:
            fields["choices"] = self._one(fields["choices"])
        if "controls" in fields:
            fields["controls"] = self._one(fields["controls"])

    def in_note(self, note: Note) -> Note:
        if not (cue := note.cue):
            return note
        board = cue.board and self._in_board(cue.board)
        return replace(
            note, cue=replace(cue, board=board, stage=self._one(cue.stage), sound=self._one(cue.sound))
        )

    def _in_board(self, board: Board) -> Board:
        return replace(board, marks=self._each(board.marks))

    def _each(self, parts: Sequence[object]) -> Any:
        return parts and list(map(self._one, parts))

    def _one(self, part: object) -> Any:
        if not part:
            return part
        try:
            number = self._numbers.get(part)
        except TypeError:  # a plug-in has put a list in it
            return part
        if number:
            return number
        number = self._numbers[part] = len(self._numbers) + 1
        return number, part

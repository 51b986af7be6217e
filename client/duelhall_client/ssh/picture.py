"""The canvas, written straight to a visitor. Through Textual's compositor a move costs far more."""

import asyncio
from collections.abc import Callable, Sequence

from textual.geometry import Region
from textual.strip import Strip

from duelhall_client.tui.app import Picture

GATHER_SECONDS = 0.015  # changes that come together are sent together


class DirectPicture(Picture):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write
        self._changed_rows: set[int] = set()

    def refresh_rows(self, rows: Sequence[int]) -> None:
        if rows and not self._changed_rows:
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._send_rows)
        self._changed_rows.update(rows)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual still draws all of it after a resize, and its own copy of the lines would be stale."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in range(crop.y, crop.bottom)]

    def _send_rows(self) -> None:
        canvas, rows, self._changed_rows = self.canvas, sorted(self._changed_rows), set()
        if not self.is_running:
            return
        output = []
        for y in rows:
            if 0 <= y < canvas.height:
                output.append(f"\x1b[{y + 1};1H")
                output += (style.render(text) if style else text for text, style, _ in canvas.segments(y))
        column, row = self.app.cursor_position
        self._write(f"{''.join(output)}\x1b[{row + 1};{column + 1}H")

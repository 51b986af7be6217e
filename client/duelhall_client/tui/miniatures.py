"""Small boards, as pictures in tiles and in the rules."""

from duelhall_client.tui.canvas import Canvas
from duelhall_shared.scene import Board

_INKS = {"X": "X", "O": "O", ".": "faint"}


def miniature_size(board: Board) -> tuple[int, int]:
    return 2 * max(map(len, board.rows), default=0) + 1, len(board.rows)


def draw_miniature(canvas: Canvas, x: int, y: int, board: Board) -> None:
    marks = {mark.at: mark for mark in board.marks}
    for row, holders in enumerate(board.rows):
        for column, holder in enumerate(holders):
            name, at = f"{row + 1},{column + 1}", x + 2 * column + 1
            mark = marks.get(name)
            letter, ink = "·" if holder == "." else holder, _INKS.get(holder, "brown")
            if mark and holder == "." and (mark.ghost or mark.hinted or mark.badge):
                letter, ink = mark.badge or mark.ghost.lower() or "?", "purple"
            canvas.write(at, y + row, letter, ink, "gold" if name in board.line else None, bold=holder != ".")
            edges = "{}" if mark and mark.guarded else "()" if name in board.last else ""
            if edges:
                canvas.write(at - 1, y + row, edges[0], "yellow")
                canvas.write(at + 1, y + row, edges[1], "yellow")

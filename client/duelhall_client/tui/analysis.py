"""The parts of the analysis board: an engine's lines, and moves with variations. Each gives the rows used."""

from collections.abc import Sequence

from duelhall_client.tui.actions import SetValue
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_shared.pages import Lines
from duelhall_shared.scene import Move

_RANK_INKS = ("green", "purple", "grey")  # as on the board
_MOST_INDENT = 4


def draw_lines(canvas: Canvas, room: Box, part: Lines) -> int:
    switch = part.switch
    state = f"{switch.key} {'on' if switch.chosen else f'{switch.label} off'}"
    box = Box(room.right - canvas.measure(state) - 1, room.y, canvas.measure(state) + 1, 1)
    title = part.title + "…" * part.busy
    rows = canvas.paragraphs(room._replace(width=room.width - box.width).beside(1), (title,), "grey")
    focused = canvas.offer(
        ("button", switch.id), box, switch, f"Switch the engine {('on', 'off')[switch.chosen]}"
    )
    canvas.fill(box, "lit" if focused else "bar")
    x = canvas.write(box.x, box.y, "▸" if focused else " ", "yellow")
    canvas.write(x, box.y, state, "green" if switch.chosen else "grey")
    canvas.write(x, box.y, switch.key, "yellow", bold=True)
    room = room.below(rows)
    width = max((len(line.score) for line in part.lines), default=0)
    for rank, (line, ink) in enumerate(zip(part.lines, _RANK_INKS, strict=False)):
        box, moves = Box(room.x, room.y + rank, room.width, 1), "  ".join(line.moves)
        focused = canvas.offer(("line", str(rank)), box, SetValue(part.id, line.action), moves)
        canvas.fill(box, "lit" if focused else "paper")
        x = canvas.write(box.x, box.y, f"{'▸' if focused else ' '}{rank + 1} ", ink, bold=True)
        x = canvas.write(x, box.y, f"{line.score:<{width}} ", line.leader or "plain", bold=True)
        x = canvas.write(x, box.y, line.moves[0], "plain", bold=True, room=box.right - x)
        for move in line.moves[1:]:
            if x + 1 + canvas.measure(move) > box.right:
                break
            x = canvas.write(x + 1, box.y, move, "grey")
    said = canvas.paragraphs(room.beside(1), (part.note,), "dim") if part.note else len(part.lines)
    return rows + max(said, part.slots)


def draw_variations(canvas: Canvas, room: Box, moves: Sequence[Move], current: int, id: str) -> int:
    """As running text, each variation indented on a row of its own. It shows the rows around `current`."""
    placed, x, row = list[tuple[int, int, str]](), 0, 0
    for at, move in enumerate(moves):
        text = f"{move.number or at + 1}.{move.text}{'?' * bool(move.verdict)}"
        indent = min(move.depth, _MOST_INDENT) + bool(move.depth)
        is_break = at and (move.starts or move.depth != moves[at - 1].depth)
        if is_break or (x > indent and x + 1 + canvas.measure(text) > room.width):
            x, row = indent, row + 1
        placed.append((x, row, text))
        x += 1 + canvas.measure(text)
    top = max(0, min(placed[max(0, current - 1)][1] - room.height // 2, row + 1 - room.height))
    for number, (move, (x, y, text)) in enumerate(zip(moves, placed, strict=True), 1):
        if not top <= y < top + room.height:
            continue
        box = Box(room.x + x, room.y + y - top, min(canvas.measure(text) + 1, room.width - x), 1)
        focused = canvas.offer(("move", str(number)), box, SetValue(id, str(number)), move.verdict)
        canvas.write(box.x - 1, box.y, "└" * move.starts, "faint")
        canvas.fill(box, "lit" if focused else "gold" if number == current else "paper")
        x = canvas.write(box.x, box.y, "▶" if number == current else "▸" if focused else " ", "yellow")
        canvas.write(x, box.y, text, move.side, bold=not move.depth, room=box.width - 1)
    return min(row + 1, room.height)

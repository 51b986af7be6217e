"""Rich text and grids as plain lines."""

import textwrap
from collections.abc import Iterable, Sequence

from duelhall_shared.scene import Passage

WIDTH = 74


def prose_lines(passages: Iterable[Passage], width: int = WIDTH) -> tuple[str, ...]:
    """Without the pictures."""
    lines: list[str] = []
    for passage in passages:
        lead = ": ".join(filter(None, (passage.heading, passage.text)))
        lines += textwrap.wrap(lead, width)
        for point in (*passage.points, *(f"{i.label}: {i.detail}" for i in passage.items if i.detail)):
            lines += textwrap.wrap(point, width, initial_indent="- ", subsequent_indent="  ")
    return tuple(lines)


def grid_lines(rows: Sequence[Sequence[str]]) -> tuple[str, ...]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return tuple("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

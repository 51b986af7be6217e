"""Things to press, one to a row or side by side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from duelhall_client.tui.actions import Action
from duelhall_client.tui.canvas import Box, Canvas, Target
from duelhall_shared.pages import Button
from duelhall_shared.scene import Choice, Control

_ROLE_INKS = {"primary": "green", "danger": "red", "back": "grey"}
_SHORTCUTS = {"left": "←", "right": "→", "home": "Home", "end": "End"}


class Chip(NamedTuple):
    target: Target
    action: Action
    key: str
    label: str
    detail: str = ""
    ink: str = "plain"
    bold: bool = False

    def width(self, canvas: Canvas) -> int:
        return canvas.measure(self.label) + canvas.measure(self.key) + bool(self.key) + 2


def chip_of(thing: Button | Choice, urgent: bool = False) -> Chip:
    target, key = ("choice", thing.key), thing.key
    if isinstance(thing, Button):
        target, key = ("button", thing.id), _SHORTCUTS.get(thing.shortcut, thing.key)
    label = thing.label + " ✓" * thing.chosen
    if urgent:
        return Chip(target, thing, key, f"! {label}", thing.detail, "yellow", bold=True)
    ink = "green" if thing.chosen else _ROLE_INKS.get(thing.role, "plain")
    return Chip(target, thing, key, label, thing.detail, ink, bold=thing.role == "primary")


def control_chip(control: Control) -> Chip:
    return Chip(("control", control.command), control, "", control.label, control.command)


def draw_chip(canvas: Canvas, box: Box, chip: Chip, ground: str = "bar") -> None:
    focused = canvas.offer(chip.target, box, chip.action, chip.detail)
    canvas.fill(box, "lit" if focused else ground)
    edges = "▸ " if focused else "  " if canvas.colour or chip.key or chip.label[:1] in "([" else "[]"
    x = canvas.write(box.x, box.y, edges[0], "yellow")
    x = canvas.write(x, box.y, f"{chip.key} " * bool(chip.key), "yellow", bold=True)
    canvas.write(x, box.y, chip.label, chip.ink, bold=chip.bold or focused, room=box.right - x - 1)
    canvas.write(box.right - 1, box.y, edges[1], "yellow")


def draw_chips(canvas: Canvas, room: Box, chips: Iterable[Chip], ground: str = "bar") -> int:
    """Side by side. Gives the rows used."""
    x, y = room.x, room.y
    for chip in chips:
        width = min(room.width, chip.width(canvas))
        if x + width > room.right:
            x, y = room.x, y + 1
        draw_chip(canvas, Box(x, y, width, 1), chip, ground)
        x += width + 1
    return y - room.y + (x > room.x)


def column_widths(canvas: Canvas, chips: Sequence[Chip]) -> tuple[int, int]:
    """Of the keys and the labels."""
    labels = (canvas.measure(chip.label) for chip in chips if chip.detail)
    return max((len(chip.key) for chip in chips), default=1), min(34, max(labels, default=0))


def draw_entry(canvas: Canvas, box: Box, chip: Chip, widths: tuple[int, int], ground: str = "paper") -> None:
    """A row of a menu. The status row tells a detail that is cut."""
    label = max(canvas.measure(chip.label), widths[1] * (box.width > 44))
    detail_x = box.x + widths[0] + label + 4
    is_cut = detail_x + canvas.measure(chip.detail) > box.right
    focused = canvas.offer(chip.target, box, chip.action, chip.detail * is_cut)
    if not canvas.shows(box):
        return
    canvas.fill(box, "lit" if focused else ground)
    x = canvas.write(box.x, box.y, f"{'▸' if focused else ' '}{chip.key:>{widths[0]}} ", "yellow", bold=True)
    canvas.write(x, box.y, chip.label, chip.ink, bold=chip.bold or focused, room=box.right - x)
    if box.right - detail_x > 8 or not is_cut:
        canvas.write(detail_x, box.y, chip.detail, "dim", room=box.right - detail_x)


def draw_entries(canvas: Canvas, room: Box, chips: Sequence[Chip], ground: str = "paper") -> int:
    """One to a row. Gives the rows used."""
    widths = column_widths(canvas, chips)
    for row, chip in enumerate(chips):
        draw_entry(canvas, Box(room.x, room.y + row, room.width, 1), chip, widths, ground)
    return len(chips)


def draw_menu(canvas: Canvas, room: Box, choices: Sequence[Choice]) -> int:
    """A table's choices, scrolled to the focus where they do not all fit. Gives the rows used."""
    chips = list(map(chip_of, choices))
    focus = next((row for row, chip in enumerate(chips) if canvas.focus == chip.target), 0)
    first = max(0, min(focus + 2 - room.height, len(chips) - room.height))
    return draw_entries(canvas, room, chips[first : first + room.height])

"""Pointing at an action in a scene, for a hint or a review."""

import re

from msgspec.structs import replace

from duelhall_server.kit.game import Scene
from duelhall_shared.scene import Arrow, Board, Item, Mark

_CELL = re.compile(r"\d+,\d+")


def cells_of(scene: Scene, action: str) -> tuple[str, ...]:
    """Those that it names, or else those that its preview shows, or else those that stand for it."""
    preview = (scene.previews or {}).get(action)
    tapped = tuple(cell for cell, meant in (scene.taps or {}).items() if meant == action)
    return tuple(_CELL.findall(action)) or (preview.cells if preview else ()) or tapped


def with_marks(board: Board, cells: tuple[str, ...], **changes: object) -> Board:
    marks = {mark.at: mark for mark in board.marks}
    marks |= {cell: replace(marks.get(cell) or Mark(cell), **changes) for cell in cells}
    return replace(board, marks=tuple(marks.values()))


def with_arrow(scene: Scene, action: str, label: str = "", colour: str = "green") -> Scene:
    """An arrow along the cells that the action names, or else a ring around the one that it concerns."""
    cells = tuple(_CELL.findall(action)) or cells_of(scene, action)[:1]
    arrows = (Arrow(cells, label, colour),) if cells else ()
    return replace(scene, board=replace(scene.board, arrows=scene.board.arrows + arrows))


def point_at(scene: Scene, action: str) -> Scene:
    """Marks its cells, and the card or button with which it starts."""

    def marked(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(
            replace(
                item, hinted=item.action == action or bool(item.prefix and action.startswith(item.prefix))
            )
            for item in items
        )

    if scene.board.layout and len(_CELL.findall(action)) > 1:
        scene = with_arrow(scene, action)
    return replace(
        scene,
        board=with_marks(scene.board, cells_of(scene, action), hinted=True),
        panels=tuple(replace(panel, items=marked(panel.items)) for panel in scene.panels),
        window=scene.window and replace(scene.window, items=marked(scene.window.items)),
    )

"""The one way to a game's picture: from the viewer's observation, with whatever its author left out."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duelhall_server.kit.actions import some_of
from duelhall_server.kit.cells import cell_name
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.sides import BySide
from duelhall_shared.scene import Board, Item, Panel, Side
from duelhall_shared.taps import cell_taps

_PROMPT_WIDTH = 60


def draw_scene(game: Game[Any], state: Any, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    """Once a game is over its record is public, so nothing is hidden any more."""
    scene = game.scene(state if over else game.observe(state, viewer), viewer, names, over)
    if game.self_sufficient:
        return scene
    if over or viewer is None or viewer not in game.to_move(state):
        return replace(scene, taps=None)
    return _completed(game, scene, game.observe(state, viewer), game.legal(state, viewer))


def _completed(game: Game[Any], scene: Scene, seen: Any, legal: Sequence[str]) -> Scene:
    """With prompts, a tap for each single cell, and a button for each action that no tap reaches."""
    scene = replace(scene, taps=_by_cell(scene.board, scene.taps or {}, legal))
    items = items_of(scene)
    taps = cell_taps(legal, items, scene.taps)
    reached = {item.action for item in items} | {
        action for cells in taps.values() for action in cells.values()
    }
    buttons = tuple(
        Item(game.describe(seen, action), action=action) for action in legal if action not in reached
    )
    return replace(
        scene,
        prompt=scene.prompt or f"Your move ({some_of(legal, _PROMPT_WIDTH - len('Your move ()'))})",
        tap_prompt=scene.tap_prompt or ("Tap the board" if taps.get("") else "Tap your choice"),
        panels=(*scene.panels, Panel("Your move", items=buttons)) if buttons else scene.panels,
    )


def items_of(scene: Scene) -> list[Item]:
    return [item for part in (*scene.panels, scene.window) if part for item in part.items]


def _by_cell(board: Board, taps: dict[str, str], legal: Sequence[str]) -> dict[str, str]:
    """A cell's own entry counts before its column's, and that before its row's."""
    found = {}
    for row, cells in enumerate(board.rows if taps else (), 1):
        for column in range(1, len(cells) + 1):
            cell = cell_name(row, column)
            action = taps.get(cell) or taps.get(f"*,{column}") or taps.get(f"{row},*")
            if action and action in legal:
                found[cell] = action
    return found

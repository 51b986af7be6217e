"""Checks that a game's pictures and texts fit the smallest terminal, and that every action can be tapped."""

import re
from typing import Any

import msgspec

from duelhall_server.kit.checks.boards import (
    check_board,
    check_cells,
    check_drawing,
    check_letters,
    text_size,
)
from duelhall_server.kit.checks.fault import FITS, NAMES, VIEWERS, Fault, require, who
from duelhall_server.kit.checks.rules import unchanging
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.scenes import draw_scene
from duelhall_shared.prose import prose_lines
from duelhall_shared.scene import Side
from duelhall_shared.taps import cell_taps
from duelhall_shared.text import first_unsafe

PANEL_WIDTH, PANEL_ROWS = 28, 17
WINDOW_WIDTH, WINDOW_ROWS, WINDOW_ITEMS = 76, 14, 7
RULES_LINES = 16


def _check_text(what: str, text: str, most: int) -> None:
    if len(text) > most or first_unsafe(text):
        raise Fault(FITS, f"{what} must be one line of at most {most} characters: {text!r}")


def check_texts(game: Game[Any]) -> None:
    _check_text("the title", game.title, 20)
    _check_text("the blurb", game.blurb, 58)
    passages = game.explain(parse_options(game.options, {}))
    lines = len(prose_lines(passages))
    require(lines <= RULES_LINES, FITS, f"the rules take {lines} lines, and /rules has {RULES_LINES}")
    for board in filter(None, (game.cover, *(passage.board for passage in passages))):
        check_board(board)


def check_scenes(game: Game[Any], state: Any, legal: dict[Side, tuple[str, ...]]) -> None:
    """Also as it is drawn after a resignation, which may come at any time."""
    for viewer, over in (*((viewer, not legal) for viewer in VIEWERS), (None, True)):
        check_scene(game, state, viewer, over, legal.get(viewer, ()) if viewer else ())


def check_scene(game: Game[Any], state: Any, viewer: Side | None, over: bool, legal: tuple[str, ...]) -> None:
    scene = unchanging(game, state, "observe or scene", lambda: draw_scene(game, state, viewer, NAMES, over))
    try:
        msgspec.json.decode(msgspec.json.encode(scene), type=Scene)
    except (TypeError, msgspec.MsgspecError) as error:
        raise Fault(FITS, f"the scene of {who(viewer)} cannot be sent: {error}") from None
    check_board(scene.board)
    _check_text("the prompt", scene.prompt, 60)
    for what in ("status", "info", "tap_prompt"):
        _check_text(f"the {what}", getattr(scene, what), WINDOW_WIDTH)
    _check_panels(scene)
    if window := scene.window:
        for line in (window.title, *window.lines):
            _check_text("a window's text", line, WINDOW_WIDTH)
        fits = len(window.lines) <= WINDOW_ROWS and len(window.items) <= WINDOW_ITEMS
        require(fits, FITS, f"a window holds at most {WINDOW_ROWS} lines and {WINDOW_ITEMS} items")
    previewed = [key for key in scene.previews or () if legal and not key.endswith(" ")]  # no prefixes
    for action in {*(item.action for item in scene.items), *previewed} - {""}:
        require(action in legal, FITS, f"the scene offers {action!r} to {who(viewer)}, who cannot play it")
    check_letters(scene.board, (item.piece for item in scene.items))
    for item in scene.items:
        check_drawing(item.drawing)
    if legal and not over and type(game).buttons is Game.buttons:  # a built-in game may leave some out
        _check_taps(scene, legal)


def _check_taps(scene: Scene, legal: tuple[str, ...]) -> None:
    """Follows every tap that a player can make, from the board and from each item."""
    taps, previews = cell_taps(legal, scene.items, scene.taps), (scene.previews or {}).values()
    check_letters(scene.board, (preview.mark for preview in previews))
    check_cells(scene.board, (cell for preview in previews for cell in preview.cells))
    reached, tapped = {item.action for item in scene.items}, set[str]()
    waiting = ["", *{item.prefix for item in scene.items if item.prefix}]
    for so_far in waiting:
        following = taps.get(so_far, {})
        tapped.update(key for key in following if re.fullmatch(r"\d+,\d+", key))
        waiting += [longer for longer in following.values() if longer in taps]
        reached.update(following.values())
    check_cells(scene.board, tapped)
    is_typable = len(set(map(scene.board.label, tapped))) == len(tapped)
    require(is_typable, FITS, "two cells that can be chosen have the same label")
    for action in legal:
        require(action in reached, FITS, f"no tap and no button plays {action!r}")


def _check_panels(scene: Scene) -> None:
    if scene.board.style == "cards" or scene.window:  # there they are drawn as hands, or as buttons
        return
    rows = sum(1 + len(panel.meters) + len(panel.lines) + len(panel.items) for panel in scene.panels)
    for board in filter(None, (panel.board for panel in scene.panels)):
        check_board(board)
        width, height = text_size(board)
        require(width <= PANEL_WIDTH, FITS, f"a panel's board takes {width} columns of {PANEL_WIDTH}")
        rows += height
    hint = "an action that no cell or item stands for takes one"
    require(rows <= PANEL_ROWS, FITS, f"the panels take {rows} rows of {PANEL_ROWS} ({hint})")
    for panel in scene.panels:
        for line in (panel.title, *panel.lines, *(item.label for item in panel.items)):
            _check_text("a panel's text", line, PANEL_WIDTH)

"""The one way to a game's picture: from the viewer's observation, with whatever its author left out."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from duelhall_server.kit.actions import some_of, spellings_of
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Scene, Setup
from duelhall_server.kit.labels import labels_in
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.sides import BySide
from duelhall_shared.part import Side
from duelhall_shared.scene import Board, Item, Panel, Preview
from duelhall_shared.taps import cell_taps, taps_by_cell

_PROMPT_WIDTH = 60
_SAMPLE_MOVES = 6


def draw_scene(game: Game[Any], state: Any, viewer: Side | None, names: BySide[str], over: bool) -> Scene:
    """Once a game is over its record is public, so nothing is hidden any more."""
    seen = state if over else game.observe(state, viewer)
    scene = game.scene(seen, viewer, names, over)
    if over or viewer is None or viewer not in game.to_move(state):
        return replace(scene, taps=None) if scene.taps else scene
    return _completed(game, scene, seen, viewer)


def _completed(game: Game[Any], scene: Scene, seen: Any, side: Side) -> Scene:
    """With prompts, a tap for each single cell, and a button for each action that no tap reaches."""
    if scene.taps:
        scene = replace(scene, taps=taps_by_cell(scene.board, scene.taps, game.legal(seen, side)))
    if not (scene.prompt and scene.tap_prompt):
        legal = game.legal(seen, side)
        on_board = cell_taps(legal, scene.items, scene.taps).get("")
        scene = replace(
            scene,
            prompt=scene.prompt or _prompt(game, scene, seen, legal),
            tap_prompt=scene.tap_prompt or _tap_prompt(on_board),
        )
    if actions := game.buttons(seen, side, scene):
        buttons = tuple(
            Item(labels_in(scene).write(game.describe(seen, action), only=action), action=action)
            for action in actions
        )
        scene = replace(scene, panels=(*scene.panels, Panel("Your move", items=buttons)))
    return scene


def _prompt(game: Game[Any], scene: Scene, seen: Any, legal: Sequence[str]) -> str:
    """With secrets the notation may say less than the action, so that is shown itself."""
    which = -1 if game.has_secrets else 0
    examples = [spellings_of(game, seen, action, labels_in(scene))[which] for action in legal[:8]]
    return f"Your move ({some_of(examples, _PROMPT_WIDTH - len('Your move ()'))})"


def _tap_prompt(first_taps: dict[str, str] | None) -> str:
    if not first_taps:
        return "Tap your choice"
    are_beginnings = all(leads_to.endswith(" ") for leads_to in first_taps.values())
    return "Tap a piece and then its goal, or drag it" if are_beginnings else "Tap the board"


@cache
def landing(mark: str) -> dict[str, Preview]:
    """Any cell shows this mark while it is pointed at. The dict is shared: copy it to add to it."""
    return {"": Preview(mark=mark)}


@cache
def sample_board(game: Game[Any], cards: str) -> Board:
    """A picture of a game, for lists: its cover, or else the board after a few seeded moves."""
    try:
        return game.cover or _after_some_moves(game, cards)
    except Exception:  # one game's fault must not take Home away. Its tables show it, and so do the checks
        return Board((".",))


def _after_some_moves(game: Game[Any], cards: str) -> Board:
    chance, random = KeyedChance(b"sample"), Random(0)
    state = game.start(Setup(parse_options(game.options, {}), game.version, cards=cards), chance).state
    for _ in range(_SAMPLE_MOVES):
        if game.result(state) is None:
            side = game.to_move(state)[0]
            state = game.apply(state, side, random.choice(game.legal(state, side)), chance).state
    return draw_scene(game, state, None, BySide("X", "O"), True).board

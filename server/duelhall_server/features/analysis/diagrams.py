"""A position with nothing hidden, on which the side to move can be played."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from duelhall_server.bots.jobs import LineMove
from duelhall_server.features.analysis.sources import Source
from duelhall_server.kit import referee
from duelhall_server.kit.brain import Line
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.pointing import cells_of, point_at, with_arrow, with_marks
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.table.view_parts import with_side_names
from duelhall_shared.pages import Diagram
from duelhall_shared.replies import SeatView
from duelhall_shared.scene import Item, Side
from duelhall_shared.taps import cell_taps, previews_by_action

PLAY_ID = "move"
_COLOURS = ("green", "purple", "grey")  # of the best moves, in their order
_BETTER = "blue"  # of the review's line, which is none of those


def draw_position(source: Source, best: Sequence[Line], with_findings: bool) -> Diagram:
    tree, id, steps = source.tree, source.node, source.steps
    game, names, state = tree.game, steps.names(id), tree.state(id)
    scene, taps = _open_scene(game, state, names), None
    if movers := referee.to_move(game, tree.nodes[tree.open_position(id)].ply.position):
        played = _played_by(game, state, movers[0], names, scene)
        if not (played.window and steps.is_of_game(id + 1)):  # it would cover the move that brought it
            scene, taps = played, cell_taps(game.legal(state, movers[0]), played.items, played.taps)
    if steps.is_of_game(id) and steps.is_joint(id):
        window = _open_scene(game, tree.state(steps.outline.before[id]), names).window
        window = window and replace(window, items=_only_shown(window.items), stage=None, lines=())
        scene = replace(scene, window=window or scene.window)
    if scene.board.layout and not game.has_secrets:  # or it would turn round with each move
        fixed = draw_scene(game, state, SIDES[source.where.flip != source.played_o], names, True)
        scene = replace(scene, board=replace(scene.board, layout=fixed.board.layout))
    scene = (with_findings and _with_better_line(source, scene)) or _with_best(scene, best)
    seats = tuple(  # whoever began as X has the first
        SeatView(names[side], side, 0, points=scene.points[side] if scene.points else None)
        for side in (SIDES[::-1] if steps.outline.is_swapped[id] else SIDES)
        if steps.has_names or scene.points or game.sides.x != "X"
    )
    diagram = Diagram(scene.board, scene.info, with_side_names(seats, game), scene.panels, scene.window)
    if taps is None:
        return diagram
    previews = previews_by_action(scene.previews, game.legal(state, movers[0]), scene.board.rows)
    return replace(diagram, id=PLAY_ID, taps=taps, previews=previews)


def can_turn(game: Game[Any], state: Any) -> bool:
    x, o = (draw_scene(game, state, side, game.sides, True).board.layout for side in SIDES)
    return x != o and not game.has_secrets


def _open_scene(game: Game[Any], state: Any, names: BySide[str]) -> Scene:
    """With each side's panels as that side saw them."""
    scene = draw_scene(game, state, None, names, True)
    own = {
        side: [panel for panel in draw_scene(game, state, side, names, True).panels if panel.side == side]
        for side in SIDES
        if any(panel.side == side for panel in scene.panels)
    }
    panels = [*(panel for panel in scene.panels if panel.side is None), *chain(*own.values())]
    return replace(scene, panels=tuple(replace(panel, items=_only_shown(panel.items)) for panel in panels))


def _played_by(game: Game[Any], state: Any, side: Side, names: BySide[str], open_scene: Scene) -> Scene:
    """What can be chosen comes first, and so stands next to the board."""
    scene = draw_scene(game, state, side, names, False)
    own = (panel for panel in scene.panels if panel.side in (side, None))
    others = (panel for panel in open_scene.panels if panel.side not in (side, None))
    return replace(scene, panels=(*own, *others), window=scene.window and replace(scene.window, stage=None))


def _only_shown(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(replace(item, action="", prefix="", why="") for item in items)


def _with_best(scene: Scene, best: Sequence[Line]) -> Scene:
    if best:  # the card or the button of the very best
        scene = replace(point_at(scene, best[0].action), board=scene.board)
    shown = set()
    for rank, (line, colour) in enumerate(zip(best, _COLOURS, strict=False), 1):
        if (cells := cells_of(scene, line.action)) not in shown:
            scene = with_arrow(scene, line.action, str(rank), colour)
            shown.add(cells)
    return scene


def _with_better_line(source: Source, scene: Scene) -> Scene | None:
    """At a mistake of the game, or on the way along what would have been better."""
    study, id = source.study, source.node
    if study and source.better:
        line = study.lines[source.steps.game_line[source.where.step or 0]]
        return _numbered(scene, line, source.better.index(id)) if id != source.better[-1] else None
    if not (study and id in study.lines):
        return None
    before = _open_scene(source.tree.game, source.tree.state(id - 1), source.steps.names(id))
    if scene.board.layout:  # the rest of the line would start from pieces that are not there
        return with_arrow(scene, study.lines[id][0].action, colour=_BETTER)
    # On a board that has changed its size, the line's cells are elsewhere now, or gone.
    return _numbered(scene, study.lines[id], 0) if _size(before) == _size(scene) else None


def _size(scene: Scene) -> list[int]:
    return [len(row) for row in scene.board.rows]


def _numbered(scene: Scene, line: tuple[LineMove, ...], played: int) -> Scene:
    if scene.board.layout:  # which piece would stand there is not known
        for number, move in list(enumerate(line, 1))[played : played + len(_COLOURS)]:
            scene = with_arrow(scene, move.action, str(number), _BETTER)
        return scene
    scene = point_at(scene, line[played].action)
    board = scene.board
    for number, move in reversed(list(enumerate(line, 1))[played:]):
        for cell in cells_of(scene, move.action)[-1:]:
            row, column = map(int, cell.split(","))
            if board.rows[row - 1][column - 1] == ".":
                board = with_marks(board, (cell,), ghost=move.side, badge=str(number))
    return replace(scene, board=board)

"""A reviewed game as the steps that a reader goes through, each with its picture and its words."""

from itertools import chain
from typing import Any

from msgspec.structs import replace

from duelhall_server.bots import review
from duelhall_server.bots.jobs import LineMove
from duelhall_server.features.analysis.studies import Study
from duelhall_server.kit.game import Game, Scene
from duelhall_server.kit.labels import describe_action, name_move
from duelhall_server.kit.pointing import cells_of, point_at, with_marks
from duelhall_server.kit.record import Player, sides_credited
from duelhall_server.kit.rulings import Ruling
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.table.rounds import with_names
from duelhall_server.table.view_parts import with_side_names
from duelhall_shared.pages import Diagram
from duelhall_shared.replies import SeatView
from duelhall_shared.scene import Item, Move


class Steps:
    """Step 0 is the start. Actions that belong to one decision, such as a minigame's, are one step."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.plies = [ply for ply in study.plies if not ply.step.same_decision]  # the last of each step

    def step_of(self, number: int) -> int:
        return next(step for step, ply in enumerate(self.plies) if ply.number >= number)

    def is_swapped(self, step: int) -> bool:
        return sum(ply.step.swap for ply in self.study.plies[: self.plies[step].number + 1]) % 2 == 1

    def players(self, step: int) -> BySide[Player]:
        x, o = self.study.record.players["X"], self.study.record.players["O"]
        return BySide(o, x) if self.is_swapped(step) else BySide(x, o)

    def names(self, step: int) -> BySide[str]:
        players = self.players(step)
        return BySide(players.x.name, players.o.name)

    def is_joint(self, step: int) -> bool:
        """Whether both sides chose at once, or time chose for them."""
        ply, game = self.plies[step], self.study.rules
        if not (isinstance(ply.move, str) or ply.move is Ruling.TIME_UP) or not step:
            return False
        return len(game.to_move(self.plies[step - 1].position.state)) > 1

    def text(self, step: int) -> str:
        ply, game = self.plies[step], self.study.rules
        if self.is_joint(step):
            return "both choose"
        if not isinstance(ply.move, str):
            return ply.action
        return name_move(game, self.study.plies[ply.number - 1].position.state, ply.side, ply.move)

    def moves(self) -> tuple[Move, ...]:
        def verdict(number: int) -> str:
            found = self.study.review.findings.get(number)
            return "" if found is None else "mistake" if found.threw_away else "missed win"

        moves, is_swapped, sides = [], self.is_swapped(0), sides_credited(self.study.plies)
        for step, ply in list(enumerate(self.plies))[1:]:
            seat = int((ply.side == "O") != is_swapped)
            moves.append(Move(sides[ply.number], self.text(step), verdict(ply.number), seat))
            is_swapped ^= ply.step.swap
        return tuple(moves)

    def standings(self) -> tuple[float | None, ...]:
        """Who stood better after each step, for the one who had X at the end."""
        study, values = self.study, list[float | None]([0.0])
        swaps = sum(ply.step.swap for ply in self.plies[1:])
        for ply in self.plies[1:]:
            sign = (1 if ply.side == "X" else -1) * (-1) ** swaps
            swaps -= ply.step.swap
            if result := ply.position.result:
                values.append({"X": 1.0, "O": -1.0, None: 0.0}[result.winner])
            elif ply.number in study.questions and ply.number not in study.answers:
                values.append(None)
            elif (weight := review.weight_played(ply, study.answers)) is not None:
                values.append(round(sign * weight, 2))
            else:  # luck, which the engine does not weigh
                values.append(values[-1])
        return tuple(values)

    def remarks(self, step: int) -> list[str]:
        if not step:
            return ["The start.", *self._told(0)]
        study, ply, game = self.study, self.plies[step], self.study.rules
        name = self.names(step - 1)[ply.side]
        before = study.plies[ply.number - 1].position.state
        did = describe_action(game, before, ply.side, ply.move) if isinstance(ply.move, str) else ply.action
        lines = [] if self.is_joint(step) else [f"{name} ({game.sides[ply.side]}): {did}"]
        lines += self._told(step)
        if finding := study.review.findings.get(ply.number):
            whose = f"{name}'s {'mistake' if finding.threw_away else 'chance'}."
            lines.append(f"{whose} {review.describe(game, study.plies, study.review, finding)}")
            if len(line := study.lines.get(ply.number, ())) > 1:
                lines.append(f"The line: {', then '.join(move.words for move in line)}.")
        return lines

    def _told(self, step: int) -> list[str]:
        names = self.names(max(0, step - 1))
        texts = (tell.text for tell in self.plies[step].step.tells if tell.text and not tell.only)
        return [with_names(text, names) for text in texts]

    def diagram(self, step: int) -> Diagram:
        ply, names = self.plies[step], self.names(step)
        scene = self._open_scene(ply.position.state, names)
        window = None
        if self.is_joint(step):
            window = self._open_scene(self.plies[step - 1].position.state, names).window
            window = window and replace(window, items=_only_shown(window.items), stage=None, lines=())
        if line := self.study.lines.get(ply.number):
            before = self._open_scene(self.study.plies[ply.number - 1].position.state, names)
            if _size(before) == _size(scene):  # or the line's cells are elsewhere now, or gone
                scene = _with_line(scene, line, 0)
        return _diagram(self.study.rules, replace(scene, window=window), names, self.is_swapped(step))

    def line_diagram(self, step: int, played: int) -> Diagram:
        """From before the step, with so many moves of the better line played and the others numbered."""
        number, names = self.plies[step].number, self.names(step - 1)
        line = self.study.lines[number]
        state = line[played - 1].after if played else self.study.plies[number - 1].position.state
        scene = replace(_with_line(self._open_scene(state, names), line, played), window=None)
        return _diagram(self.study.rules, scene, names, self.is_swapped(step - 1))

    def _open_scene(self, state: object, names: BySide[str]) -> Scene:
        """With each side's panels as that side saw them."""
        game = self.study.rules
        scene = draw_scene(game, state, None, names, True)
        own = {
            side: [panel for panel in draw_scene(game, state, side, names, True).panels if panel.side == side]
            for side in SIDES
            if any(panel.side == side for panel in scene.panels)
        }
        panels = [*(panel for panel in scene.panels if panel.side is None), *chain(*own.values())]
        return replace(scene, panels=tuple(panels))


def _size(scene: Scene) -> list[int]:
    return [len(row) for row in scene.board.rows]


def _only_shown(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(replace(item, action="", prefix="", why="") for item in items)


def _with_line(scene: Scene, line: tuple[LineMove, ...], played: int) -> Scene:
    if played < len(line):
        scene = point_at(scene, line[played].action)
    board = scene.board
    for number, move in reversed(list(enumerate(line, 1))[played:]):
        for cell in cells_of(scene, move.action)[-1:]:
            row, column = map(int, cell.split(","))
            if board.rows[row - 1][column - 1] == ".":
                board = with_marks(board, (cell,), ghost=move.side, badge=str(number))
    return replace(scene, board=board)


def _diagram(game: Game[Any], scene: Scene, names: BySide[str], is_swapped: bool) -> Diagram:
    """Whoever began as X has the first seat."""
    seats = tuple(
        SeatView(names[side], side, 0, points=scene.points[side] if scene.points else None)
        for side in (SIDES[::-1] if is_swapped else SIDES)
    )
    panels = tuple(replace(panel, items=_only_shown(panel.items)) for panel in scene.panels)
    return Diagram(scene.board, scene.info, with_side_names(seats, game), panels, scene.window)

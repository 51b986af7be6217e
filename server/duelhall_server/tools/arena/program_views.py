"""The views that a program gets in the arena, drawn from a table as the server's are."""

from typing import Any

from duelhall_server.kit import referee
from duelhall_server.kit.game import Game, Setup, Step
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Move
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Round, Score, Seat, Table, Talk
from duelhall_server.table.view_parts import (
    last_move_in_words,
    listed_moves,
    move_entry,
    seat_views,
    with_points,
)
from duelhall_shared.replies import View
from duelhall_shared.scene import Side


class ProgramViews:
    """Follows one game of `selfplay.play_game`."""

    def __init__(self, game: Game[Any], setup: Setup, seats: tuple[Seat, Seat], number: int) -> None:
        self._game = game
        spec = TableSpec(game.name, setup.options)
        self._table = Table("", spec, seats, Score(), Round(number), Talk(), "", "playing", seq=1)

    def started(self, position: Position) -> None:
        self._table.round.position = position

    def moved(self, side: Side, move: Move, position: Position, step: Step[Any]) -> None:
        table, current = self._table, self._table.round
        assert current.position is not None
        current.moves += (move_entry(table, self._game, current.position, table.seat_of(side), move, step),)
        current.position = position
        table.seq += not step.same_decision
        if step.swap:
            current.x_seat = 1 - current.x_seat

    def view(self, side: Side) -> View:
        table, game, position = self._table, self._game, self._table.round.position
        assert position is not None
        scene = draw_scene(game, position.state, side, table.names(), False)
        return View(
            code=None,
            game=game.name,
            seq=table.seq,
            phase="playing",
            awaiting=True,
            turn=referee.turn(game, position),
            you=side,
            to_move=game.to_move(position.state),
            rows=scene.board.rows,
            legal=game.legal(position.state, side),
            result=None,
            title=game.title,
            seats=with_points(seat_views(table), scene),
            round=table.round.number,
            played=last_move_in_words(table, game),
            info=scene.info,
            board=scene.board,
            panels=scene.panels,
            window=scene.window,
            moves=listed_moves(table),
        )

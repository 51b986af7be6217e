"""The parts of a view that follow from the table alone. The server and the arena both draw with them."""

from typing import Any

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit import referee, rulings
from duelhall_server.kit.game import Game, Scene, Step
from duelhall_server.kit.labels import notate_action
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ruling
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table import clocks
from duelhall_server.table.state import Played, Seat, Table
from duelhall_shared.replies import SeatView
from duelhall_shared.scene import Move


def move_entry(
    table: Table, game: Game[Any], before: Position, seat: int, move: rulings.Move, step: Step[Any]
) -> Played:
    """A move as the round keeps it, with what may be shown of it."""
    named = referee.named_side(game, before, table.side_of(seat), move)
    if not isinstance(move, str):
        return Played(table.seq, seat, "", True, named, move)
    told = step.same_decision or (bool(step.tells) and any(tell.text for tell in step.tells))
    notation = notate_action(game, before.state, table.side_of(seat), move)
    return Played(table.seq, seat, move, told, named, None, None if notation == move else notation)


def last_move_in_words(table: Table, game: Game[Any]) -> str:
    last = table.round.moves[-1] if table.round.moves else None
    if last is None or last.told or last.notation == "":  # an empty notation keeps a secret
        return ""
    if table.round.undone and last.seq < table.seq - 1:  # an undo has uncovered it, and it is no news
        return ""
    return f"{table.seats[last.seat].name} plays {last.notation or last.action}."


class MoveList:
    """A table's list of moves, which it adds to as they come."""

    __slots__ = ("_listed", "_played", "_x_seat")

    def __init__(self) -> None:
        self._played: tuple[Played, ...] = ()
        self._listed: tuple[Move, ...] = ()
        self._x_seat = 0

    def at(self, table: Table) -> tuple[Move, ...]:
        """A choice that is still open is nobody's business yet."""
        current, known, moves = table.round, len(self._played), []
        if current.moves[:known] != self._played or current.x_seat != self._x_seat:
            known = 0
        x_seat = current.x_seat
        for played in reversed(current.moves[known:]):
            x_seat ^= played.ruling is Ruling.EXCHANGE  # it hands over a side with its moves; a straw stays
            text = played.action if played.notation is None else played.notation
            if played.seq < table.seq and (text or played.ruling is Ruling.PASS):
                moves.append(Move("X" if played.seat == x_seat else "O", text or "pass", "", played.seat))
        if known and x_seat != self._x_seat:  # the earlier ones have changed sides
            return listed_moves(table)
        listed = (self._listed if known else ()) + tuple(reversed(moves))
        if not current.moves or current.moves[-1].seq < table.seq:
            self._played, self._listed, self._x_seat = current.moves, listed, current.x_seat
        return listed


def listed_moves(table: Table) -> tuple[Move, ...]:
    return MoveList().at(table)


def seat_views(table: Table) -> tuple[SeatView, ...]:
    return with_side_names(_seat_views(table), load_game(table.spec.game))


def with_side_names(seats: tuple[SeatView, ...], game: Game[Any]) -> tuple[SeatView, ...]:
    if game.sides is Game.sides:
        return seats
    return tuple(replace(one, side_name=game.sides[one.side]) for one in seats)


def _seat_views(table: Table) -> tuple[SeatView, ...]:
    current, wins = table.round, table.score.wins
    flags = clocks.flag_times(table)
    return tuple(
        SeatView(
            name=seat.name,
            side=table.side_of(index),
            wins=wins[index],
            bot=_bot_shown(seat),
            away=seat.away,
            clock=current.clocks.left[index] if current.clocks and not seat.bot else None,
            clock_ends=flags.get(index),
            rating=current.ratings[index].shown,
            rating_change=current.ratings[index].change,
            program=seat.is_program,
            warming_up=bool(seat.bot) and current.bot_is_light,
        )
        for index, seat in enumerate(table.seats)
        if not seat.empty
    )


def _bot_shown(seat: Seat) -> str | None:
    return SPARRING if seat.persona and seat.persona.id == SPARRING else seat.bot


def with_points(seats: tuple[SeatView, ...], scene: Scene | None) -> tuple[SeatView, ...]:
    points = scene.points if scene else None
    return tuple(replace(one, points=points[one.side]) for one in seats) if points else seats

"""The parts of a table's views that most moves leave alone, kept from one move to the next."""

from collections.abc import Hashable
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.hall.calls import table_address
from duelhall_server.table.aids import last_decision
from duelhall_server.table.spec import terms_in_words
from duelhall_server.table.state import Person, Table
from duelhall_server.table.view_parts import MoveList, seat_views
from duelhall_server.ui.feature import Features
from duelhall_shared.replies import SeatView, View
from duelhall_shared.scene import Control

_ANYBODY = Person(0, "")


def _likeness(table: Table) -> bytes:
    """Its spec, seats and switches, less what tells only whose they are."""
    seats = [replace(seat, name="", claim_at=None, person=seat.person and _ANYBODY) for seat in table.seats]
    return msgspec.json.encode((replace(table.spec, cards="", ref=""), seats, table.switches))


@lru_cache(maxsize=256)
def _controls_of_alike(*_: Hashable) -> dict[Hashable, tuple[Control, ...]]:
    """Tables that are alike fill it together: most see too few moves to gain by one of their own."""
    return {}


class TableMemo:
    """It holds for as long as the table has the same spec, seats and switches."""

    __slots__ = (
        "_commands", "_controls", "_seats", "_setting", "address", "blank_view", "game", "kind", "moves",
        "terms",
    )  # fmt: skip

    def __init__(self, features: Features, table: Table) -> None:
        spec, commands = table.spec, features.commands
        self.game, self.kind = load_game(spec.game), features.kind_of(table)
        self.address, self.terms = table_address(table.code), terms_in_words(spec)
        self.blank_view = View(
            table.code, spec.game, 0, "waiting", False, 0, None, (), (), (), None, spec.variant.title
        )
        self.moves = MoveList()
        self._setting = (table.spec, table.seats, table.switches)
        self._commands, self._controls = commands, _controls_of_alike(commands, self.game, _likeness(table))
        self._seats: tuple[object, tuple[SeatView, ...]] = (None, ())

    def holds_for(self, table: Table) -> bool:
        spec = table.spec
        return self._setting == (spec, table.seats, table.switches) and self.game is load_game(spec.game)

    def seats(self, table: Table) -> tuple[SeatView, ...]:
        current = table.round
        if current.clocks:
            return seat_views(table)
        key = (current.number, current.x_seat, table.score, current.ratings, current.bot_is_light)
        if key != self._seats[0]:
            self._seats = key, seat_views(table)
        return self._seats[1]

    def controls(self, table: Table, seat: int | None, is_to_move: bool) -> tuple[Control, ...]:
        """The key has all else that a control's need may ask of the table."""
        current = table.round
        key: tuple[object, ...] = (seat, table.stage, current.number > 1, current.number > 0)
        if seat is not None and table.stage == "playing":
            key += (
                is_to_move,
                current.both_have_moved,
                last_decision(table, seat) is None,
                current.draw_offer,
                current.stalled,
                current.used.powers,
                current.seal.terms.get("cheats"),
            )
        controls = self._controls.get(key)
        if controls is None:
            controls = self._controls[key] = self._commands.controls_at(table, seat)
        return controls

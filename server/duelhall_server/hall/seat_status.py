"""What a table wants of a seat's player, as the store keeps it for those who look elsewhere."""

from duelhall_server.store.seats import Status
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.rounds import waits_in_vain
from duelhall_server.table.seeks import stored_seeks
from duelhall_server.table.shelving import has_its_game
from duelhall_server.table.state import Table
from duelhall_server.table.timeouts import deadline_of


def seat_state(table: Table, index: int) -> tuple[Status | None, float | None]:
    """With its deadline."""
    seat = table.seats[index]
    if seat.person is None:
        return None, None
    return ("left", None) if seat.left else state_if_away(table, index) if seat.away else ("here", None)


def state_if_away(table: Table, index: int) -> tuple[Status, float | None]:
    if not has_its_game(table):
        return "their_turn", None
    deadline = deadline_of(table, table.holder if table.spec.one_screen else index)
    return _status(table, index, deadline is not None), deadline


def _status(table: Table, index: int, has_deadline: bool) -> Status:
    current, other = table.round, table.seats[1 - index]
    if current.result:
        return "invited" if current.rematches[1 - index] and not other.left else "over"
    if (
        table.is_duo
        and 1 - index in (current.draw_offer, current.undo_request)
        and not table.seats[index].called
    ):
        return "offer"
    if table.seats[index].called:
        return "round" if table.spec.binding else "called"
    if stored_seeks(table) == "":
        return "paused"
    if current.position is None:
        return "ready" if table.full and not other.away else "waiting"
    if table.spec.exercise and not current.has_moved(index):
        return "opened"
    if not (table.is_duo or table.spec.binding):  # a bot can wait
        return "your_turn" if has_deadline else "solo"
    if waits_in_vain(table, index):
        return "stalled"
    return "your_turn" if index in seats_to_move(table) else "their_turn"

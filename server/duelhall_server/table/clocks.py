"""The players' clocks."""

from duelhall_server.games.registry import load_game
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.spec import clock_days, clock_seconds
from duelhall_server.table.state import Clocks, Table


def seats_to_move(table: Table) -> list[int]:
    position = table.round.position
    if table.stage != "playing" or position is None:
        return []
    return list(map(table.seat_of, load_game(table.spec.game).to_move(position.state)))


def running_seats(table: Table) -> list[int]:
    """A bot's clock never runs, and no clock does during a decision with a time limit of its own."""
    if table.round.clocks is None or table.round.deadline:
        return []
    return [seat for seat in seats_to_move(table) if not table.seats[seat].bot]


def flag_times(table: Table) -> dict[int, float]:
    """When each running clock reaches zero."""
    clocks = table.round.clocks
    return {seat: clocks.since + clocks.left[seat] for seat in running_seats(table)} if clocks else {}


def charge(draft: Draft, mover: int, turn_ended: bool, same_decision: bool) -> None:
    table, clocks = draft.table, draft.round.clocks
    assert clocks is not None
    left, spent = clocks.left, max(0.0, draft.now - clocks.since)
    for seat in running_seats(table):
        left = put(left, seat, round(max(0.0, left[seat] - spent), 3))
    start, added = clock_seconds(table.spec.clock)
    if clock_days(table.spec.clock) and not same_decision:
        left = (left[0] and start, left[1] and start)  # one that has run out stays so
    elif turn_ended and not table.seats[mover].bot:
        left = put(left, mover, left[mover] + added)
    draft.round.clocks = Clocks(left, draft.now)

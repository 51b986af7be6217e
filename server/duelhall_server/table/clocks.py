"""The players' clocks, and when a table next needs attention."""

from duelhall_server.games.registry import load_game
from duelhall_server.kit import referee
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.state import Table
from duelhall_server.table.terms import clock_seconds


def running_seats(table: Table) -> list[int]:
    """A bot's clock never runs, and no clock does during a decision with a time limit of its own."""
    if table.clocks is None or table.stage != "playing" or table.position is None or table.deadline:
        return []
    seats = [table.seat_of(side) for side in referee.to_move(load_game(table.game), table.position)]
    return [seat for seat in seats if not table.seats[seat].bot]


def flag_times(table: Table) -> dict[int, float]:
    clocks = table.clocks
    return {seat: table.clock_since + clocks[seat] for seat in running_seats(table)} if clocks else {}


def charge_clocks(draft: Draft) -> None:
    table = draft.table
    assert table.clocks is not None
    spent = max(0.0, draft.now - table.clock_since)
    for seat in running_seats(table):
        table.clocks = put(table.clocks, seat, round(max(0.0, table.clocks[seat] - spent), 3))
    table.clock_since = draft.now


def add_increment(draft: Draft, seat: int) -> None:
    table = draft.table
    assert table.clocks is not None
    if not table.seats[seat].bot:
        table.clocks = put(table.clocks, seat, table.clocks[seat] + clock_seconds(table.terms["clock"])[1])


def next_timeout(table: Table) -> float:
    """When a `Tick` would next change something."""
    soonest, seats = table.expires_at, table.seats
    for moment in (table.deadline, table.bot_offer_at, seats[0].claim_at, seats[-1].claim_at):
        if moment is not None and moment < soonest:
            soonest = moment
    return min([soonest, *flag_times(table).values()]) if table.clocks else soonest

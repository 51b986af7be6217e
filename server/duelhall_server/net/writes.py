"""From a table's change to what the store must commit for it."""

from duelhall_server.kit.rulings import Ending, Ruling
from duelhall_server.store.events import Listing, Seating, Write
from duelhall_server.store.results import Finished
from duelhall_server.table.clocks import next_timeout
from duelhall_server.table.log import write_row
from duelhall_server.table.state import Table
from duelhall_server.table.terms import is_public


def write_for(before: Table | None, after: Table, position: int, same_timeout: bool = False) -> Write:
    """`same_timeout`: the caller knows that `next_timeout` is the same for both."""
    whole, body = write_row(before, after)
    if before is None:
        return Write(after.code, position, whole, body, _listing(after), _seatings(None, after))
    ended = after.stage != before.stage and before.in_game and after.position and after.position.result
    finished = _finished(after) if ended else None
    if (
        same_timeout
        and after.seats is before.seats
        and after.bot_due == before.bot_due
        and after.game is before.game
    ):
        return Write(after.code, position, whole, body, None, (), finished)
    return Write(after.code, position, whole, body, _listing(after), _seatings(before, after), finished)


def _due(table: Table) -> float | None:
    if table.stage == "closed":
        return None
    timeout = next_timeout(table)
    return timeout if table.bot_due is None else min(timeout, table.bot_due)


def _players(table: Table) -> tuple[int, int | None]:
    first, second = table.seats[0].person, table.seats[1].person if len(table.seats) == 2 else None
    assert first is not None
    return first.id, second.id if second else None


def _listing(table: Table) -> Listing:
    host = table.seats[0]
    stage: str = table.stage
    if table.seeking and not host.away:
        stage = "seeking"
    elif stage not in ("waiting", "closed"):
        stage = (
            "idle"
            if any(seat.left for seat in table.seats) or all(s.away or s.bot for s in table.seats)
            else "active"
        )
    names = " v ".join(seat.name for seat in table.seats)
    node = host.person.node if host.person else ""
    listed = is_public(table) and not (stage == "waiting" and host.away)
    return Listing(table.game, stage, listed, node, *_players(table), names, _due(table))


def _seatings(before: Table | None, after: Table) -> tuple[Seating, ...]:
    were = [not seat.left for seat in before.seats] if before else []
    return tuple(
        Seating(seat.person.id, not seat.left, after.last_ids[index], seat.person.epoch)
        for index, seat in enumerate(after.seats)
        if seat.person and (index < len(were) and were[index]) == seat.left
    )


def _finished(table: Table) -> Finished:
    assert table.position and table.position.result
    result, last = table.position.result, table.moves[-1]
    winner = None if result.winner is None else table.seat_of(result.winner)
    honest = not any(table.powers_used) and result.ending is not Ending.HACK
    never_came = (
        table.quick
        and result.ending in (Ending.ABANDONMENT, Ending.TIME)
        and not any(
            move.seat == last.seat and move.action not in [r.value for r in Ruling] for move in table.moves
        )
    )
    return Finished(
        table.round,
        table.game,
        _players(table),
        (table.seats[0].name, table.seats[1].name),
        winner,
        result.reason,
        rated=table.quick and not never_came,
        against_level=table.bot if honest else None,
    )

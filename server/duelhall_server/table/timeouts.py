"""What happens by itself when its time comes."""

import math

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import clocks, forfeits, rounds, seating
from duelhall_server.table.commands import Tick
from duelhall_server.table.draft import Draft
from duelhall_server.table.spec import NO_CLOCK, clock_days
from duelhall_server.table.state import Table


def _expires_at(table: Table) -> float:
    """A game stalls only once, and one with a clock of days never: that clock ends it."""
    waits_on = table.stage == "playing" and (table.round.stalled or clock_days(table.spec.clock))
    return math.inf if waits_on else table.expires_at


def next_timeout(table: Table) -> float:
    """When a `Tick` would next change something."""
    soonest, (first, second), current = _expires_at(table), table.seats, table.round
    of_table = (table.patient_until, table.forfeit_at, first.claim_at, second.claim_at)
    for moment in (current.deadline, current.abort_at, *of_table):
        if moment is not None and moment < soonest:
            soonest = moment
    return min([soonest, *clocks.flag_times(table).values()]) if current.clocks else soonest


def tick(draft: Draft, _: Tick) -> None:
    table, current = draft.table, draft.round

    def is_due(moment: float | None) -> bool:
        return moment is not None and moment <= draft.now

    if table.stage == "closed":
        return
    if is_due(current.deadline):
        if table.stage == "sealing":
            rounds.start(draft)
        else:
            rounds.advance(draft, 0, Ruling.TIME_UP)
    if is_due(current.abort_at):
        late = min(clocks.seats_to_move(table), key=current.has_moved)
        draft.say(f"{draft.name(late)} has not made a first move in time.")
        rounds.advance(draft, late, Ruling.ABORT)
    flags = clocks.flag_times(table)
    if flags and is_due(min(flags.values())):
        rounds.advance(draft, min(flags, key=flags.__getitem__), Ruling.OUT_OF_TIME)
    for index, seat in enumerate(table.seats):
        if is_due(seat.claim_at):
            draft.change_seat(index, claim_at=None, forfeitable=True)
            if table.stage == "playing":
                patient = "Keep the game for later" if table.spec.clock == NO_CLOCK else "Wait on"
                draft.tell(1 - index, f"{seat.name} is still away. {patient}, or claim the win.")
    if is_due(table.forfeit_at):
        forfeits.time_is_up(draft)
    if is_due(table.patient_until):
        table.patient_until, table.nobody_came = None, True
        draft.say("Nobody has come yet. You can wait on, or play a bot instead.")
    if is_due(_expires_at(table)):
        _expire(draft)


def _expire(draft: Draft) -> None:
    """It decides and closes no game under way."""
    table = draft.table
    if table.stage != "playing":
        draft.say("This table was left alone for too long, and has closed.")
        seating.close(draft, expired=True)
        return
    draft.round.stalled = True
    for seat in (0, 1):
        if seating.can_claim(table, seat):
            draft.tell(seat, f"{draft.name(1 - seat)} has long been silent. Claim the win, or call it off.")


def deadline_of(table: Table, seat: int) -> float | None:
    """When this seat loses its game, or its say in a decision, unless it acts."""
    current = table.round
    moments = [table.forfeit_at] if table.forfeit_at and seat in forfeits.about_to_forfeit(table) else []
    if seat in clocks.seats_to_move(table):
        moments += filter(None, (current.deadline, current.abort_at, clocks.flag_times(table).get(seat)))
    return min(moments, default=None)

"""What happens by itself when its time comes."""

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import clocks, forfeits, rounds, seating
from duelhall_server.table.commands import Tick
from duelhall_server.table.draft import Draft
from duelhall_server.table.spec import DAY_SECONDS, NO_CLOCK, clock_days
from duelhall_server.table.state import Table


def _closes_at(table: Table) -> float:
    """A table with a clock of days outlasts that clock."""
    days = clock_days(table.spec.clock)
    if not days:
        return table.expires_at
    return max([table.expires_at + days * DAY_SECONDS, *clocks.flag_times(table).values()])


def next_timeout(table: Table) -> float:
    """When a `Tick` would next change something."""
    soonest, (first, second), current = _closes_at(table), table.seats, table.round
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
        late = min(_seats_to_move(draft), key=current.has_moved)
        draft.say(f"{draft.name(late)} has not made a first move in time.")
        rounds.advance(draft, late, Ruling.ABORT)
    flags = clocks.flag_times(table)
    if flags and is_due(min(flags.values())):
        rounds.advance(draft, min(flags, key=flags.__getitem__), Ruling.OUT_OF_TIME)
        if clock_days(table.spec.clock):  # so that both can still come and see how it ended
            table.expires_at = draft.now + draft.world.expire_seconds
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
    if is_due(_closes_at(table)):
        if table.stage == "playing":
            rounds.advance(
                draft, 1 - table.bot_seat if table.bot else _seats_to_move(draft)[0], Ruling.ABANDON
            )
        draft.say("This table was left alone for too long, and has closed.")
        seating.close(draft)


def _seats_to_move(draft: Draft) -> list[int]:
    return [draft.table.seat_of(side) for side in draft.game.to_move(draft.position.state)]

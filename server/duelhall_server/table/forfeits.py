"""A binding table: its one game gets a result, whoever stays away or stalls."""

from msgspec.structs import replace

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import rounds, seating
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.commands import Forfeit, MakeFinal, Release
from duelhall_server.table.draft import Draft
from duelhall_server.table.spec import NO_CLOCK, Allowance, TableSpec
from duelhall_server.table.state import Table


def made_binding(spec: TableSpec, forfeit_seconds: float | None) -> TableSpec:
    forbids: tuple[Allowance, ...] = ("abort", "aids", "claim", "rematch")
    return replace(spec, binding=True, forfeit_seconds=forfeit_seconds, forbids=forbids)


def follow(draft: Draft, seq_before: int) -> None:
    """After every command: sets the time for a forfeit, and frees the seats that nobody will return to."""
    table, seconds = draft.table, draft.table.spec.forfeit_seconds
    if table.stage == "waiting":
        return
    if seconds is None or not _keeping_others_waiting(table):
        table.forfeit_at = None
    elif table.forfeit_at is None or table.seq != seq_before:
        table.forfeit_at = max(draft.now, draft.round.cues_until) + seconds
    if table.stage == "over":
        for index, seat in enumerate(table.seats):
            if seat.called or seat.stepped_away:
                draft.change_seat(index, left=True)
        if all(seat.left or seat.bot for seat in table.seats):
            seating.close(draft)


def _keeping_others_waiting(table: Table) -> list[int]:
    """Somebody who is present may use all of their clock, where there is one."""
    if table.round.deadline:
        return []
    people = [index for index in seats_to_move(table) if not table.seats[index].bot]
    away = [index for index in people if table.seats[index].away]
    return away or (people if table.spec.clock == NO_CLOCK else [])


def about_to_forfeit(table: Table) -> list[int]:
    """The seats that lose at `forfeit_at`."""
    if table.stage == "waiting":
        return [index for index, seat in enumerate(table.seats) if seat.called]
    return _keeping_others_waiting(table)


def time_is_up(draft: Draft) -> None:
    table, late = draft.table, about_to_forfeit(draft.table)
    table.forfeit_at = None
    if table.stage == "waiting":
        draft.say(f"{' and '.join(map(draft.name, late))} did not come in time.")
        if len(late) == 1:
            _lose(draft, late[0])
        else:
            seating.close(draft)
    elif late:
        draft.say(f"{draft.name(late[0])} did not move in time.")
        _lose(draft, late[0])


def forfeit(draft: Draft, command: Forfeit) -> None:
    if draft.table.stage not in ("over", "closed"):
        draft.say(f"{draft.name(command.seat)} forfeits the game.")
        _lose(draft, command.seat)


def release(draft: Draft, command: Release) -> None:
    index = draft.table.seat_held_by(command.player)
    if index is not None and draft.table.stage == "over":
        draft.change_seat(index, left=True)


def make_final(draft: Draft, _: MakeFinal) -> None:
    draft.table.spec = replace(draft.table.spec, is_final=True)


def _lose(draft: Draft, seat: int) -> None:
    seating.start_at_once(draft)
    rounds.advance(draft, seat, Ruling.ABANDON)

"""From a table's decision to what the store must commit for it."""

import math
from functools import partial

import msgspec

from duelhall_server.games.registry import variant_name, variant_title
from duelhall_server.hall.hooks import NO_HOOKS, FollowUp, Hooks
from duelhall_server.hall.seat_status import seat_state
from duelhall_server.store import notices
from duelhall_server.store.events import FinishedGame, Listing, Write
from duelhall_server.store.opponents import Meeting
from duelhall_server.store.results import ONE_SCREEN, keep_card_list
from duelhall_server.store.seats import SeatChange
from duelhall_server.table.decide import Decision
from duelhall_server.table.events import ClosedUnplayed, GameFinished
from duelhall_server.table.log import change_row, snapshot_row
from duelhall_server.table.namesakes import marked
from duelhall_server.table.records import table_record
from duelhall_server.table.sealing import cards_hash
from duelhall_server.table.seeks import stored_seeks
from duelhall_server.table.shelving import has_its_game
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Table
from duelhall_server.table.timeouts import next_timeout

SNAPSHOT_EVERY = 128  # rows. The ones before are then deleted, so no log is longer or slower to load.
_encode = msgspec.json.Encoder().encode


def write_for(
    before: Table | None,
    decision: Decision,
    position: int,
    hooks: Hooks = NO_HOOKS,
    has_rivals: bool = False,
    same_timeout: bool = False,
    snapshot: bool = False,
) -> Write:
    """`same_timeout`: the caller knows that `next_timeout` is the same for both tables."""
    after = decision.table
    # A guest who gives their seat back leaves nothing in the log.
    is_freed = before is not None and after.stage == "waiting" and before.full and not after.full
    snapshot = snapshot or is_freed or position % SNAPSHOT_EVERY == 0
    body = snapshot_row(after) if snapshot or before is None else change_row(before, after)
    listing: Listing | None = None
    seats: tuple[SeatChange, ...] = ()
    if before is None or after.seats is not before.seats or after.seats[0].away or after.seats[1].away:
        listing, seats = _listing(after), _seat_changes(before, after)
    elif (
        not same_timeout
        or after.round.bot_due != before.round.bot_due
        or after.spec is not before.spec
        or (after.spec.listed and after.stage != before.stage)
    ):
        listing = _listing(after)
    finished: FinishedGame | None = None
    follow_ups: tuple[FollowUp, ...] = ()
    for event in decision.events:
        if type(event) is GameFinished:
            finished = _finished(after, event)
            follow_ups += tuple(work for hook in hooks.finished for work in hook(after, event))
        elif type(event) is ClosedUnplayed:
            follow_ups += tuple(work for hook in hooks.closed_unplayed for work in hook(after))
            follow_ups += _tell_of_expiry(after) if event.expired else ()
    if finished and finished.card_list:
        follow_ups += (partial(keep_card_list, hashed=finished.card_list, cards=after.spec.cards),)
    return Write(after.code, position, snapshot, body, listing, seats, finished, follow_ups, has_rivals)


def _listing(table: Table) -> Listing:
    host = table.seats[0]
    stage: str = table.stage
    if seeks := stored_seeks(table):
        stage = "seeking"
    elif stage not in ("waiting", "closed"):
        idle = any(seat.left for seat in table.seats) or all(seat.away or seat.bot for seat in table.seats)
        stage = "idle" if idle else "over" if stage == "over" and table.spec.listed else "active"
    elif stage == "waiting" and table.full and table.spec.listed:
        stage = "idle"  # there is neither a seat to take nor a game to watch
    # Without its game it is due at once, to be shelved.
    timeout, bot_due = next_timeout(table) if has_its_game(table) else 0.0, table.round.bot_due
    due = timeout if bot_due is None else min(timeout, bot_due)
    return Listing(
        game=variant_name(table.spec.game, table.spec.options),
        stage=stage,
        public=table.spec.listed and not (stage == "waiting" and host.away),
        node=host.person.node if host.person and not host.away else "",
        names=_names(table),
        due=None if stage == "closed" or due == math.inf else due,
        seeks=seeks,
        closed_at=table.expires_at if stage == "closed" else None,
    )


def _names(table: Table) -> str:
    if exercise := table.spec.exercise:
        return "Lesson" if exercise.source == "lesson" else "Puzzle"
    return " v ".join(marked(seat.name, seat.is_program) for seat in table.seats if not seat.empty)


def _seat_changes(before: Table | None, after: Table) -> tuple[SeatChange, ...]:
    changes = []
    for index, seat in enumerate(after.seats[: 1 if after.spec.one_screen else 2]):
        was = before.seats[index].person if before else None
        person, state = seat.person or was, seat_state(after, index)
        if person and not (before and was and state == seat_state(before, index)):
            changes.append(SeatChange(index, person.id, *state, not was, person.epoch, after.last_ids[index]))
    return tuple(changes)


def _tell_of_expiry(table: Table) -> tuple[FollowUp, ...]:
    what = "seek" if table.spec.seeks else "table"
    title = variant_title(variant_name(table.spec.game, table.spec.options))
    text = f"Your {what} for {title} has expired: no game came of it."
    return tuple(
        partial(notices.add, player=seat.person.id, text=text) for seat in table.seats if seat.person
    )


def _meeting(table: Table, winner: int | None) -> Meeting | None:
    """For the two players' running score. Its terms are kept, to challenge on again."""
    first, second, spec = table.seats[0].person, table.seats[1].person, table.spec
    if first is None or second is None or first.id == second.id:
        return None
    terms = _encode(TableSpec(spec.game, spec.options, clock=spec.clock, rated=spec.rated)).decode()
    return Meeting((first.id, second.id), winner, spec.game, terms)


def _finished(table: Table, event: GameFinished) -> FinishedGame:
    (first, second), in_history = table.seats, table.spec.allows("history")
    people = (first.person, None if table.spec.one_screen else second.person)
    return FinishedGame(
        number=table.round.number,
        game=variant_name(table.spec.game, table.spec.options),
        names=(marked(first.name, first.is_program), marked(second.name, second.is_program)),
        winner=event.winner,
        reason=event.result.reason,
        meeting=_meeting(table, event.winner),
        record=_encode(table_record(table)).decode(),
        card_list=cards_hash(table.spec.cards) if table.spec.cards else None,
        exercise=not in_history,
        marks=", ".join(filter(None, (table.spec.one_screen and ONE_SCREEN, table.marks))),
        players=tuple(person.id if person and in_history else None for person in people),
        public=table.spec.listed,
    )

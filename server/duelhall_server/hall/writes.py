"""From a table's decision to what the store must commit for it."""

from functools import partial

import msgspec

from duelhall_server.games.registry import load_game
from duelhall_server.hall import exercises, results
from duelhall_server.hall.kinds import stored_seeks
from duelhall_server.hall.tournament_results import result_follow_ups
from duelhall_server.kit import referee
from duelhall_server.store.events import FinishedGame, Listing, Write
from duelhall_server.store.opponents import Meeting
from duelhall_server.store.results import keep_card_list
from duelhall_server.store.seats import SeatChange, Status
from duelhall_server.table.decide import Decision
from duelhall_server.table.events import GameFinished
from duelhall_server.table.log import change_row, snapshot_row
from duelhall_server.table.namesakes import marked
from duelhall_server.table.records import table_record
from duelhall_server.table.sealing import cards_hash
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
    has_rivals: bool = False,
    same_timeout: bool = False,
    snapshot: bool = False,
) -> Write:
    """`same_timeout`: the caller knows that `next_timeout` is the same for both tables."""
    after = decision.table
    snapshot = snapshot or position % SNAPSHOT_EVERY == 0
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
    follow_ups: results.FollowUps = ()
    for event in decision.events:
        if type(event) is GameFinished:
            finished = _finished(after, event)
            follow_ups = exercises.follow_ups(after) if after.spec.start else results.follow_ups(after, event)
    if after.spec.binding:
        follow_ups += result_follow_ups(before, decision)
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
    return Listing(
        game=table.spec.game,
        stage=stage,
        public=table.spec.listed and not (stage == "waiting" and host.away),
        node=host.person.node if host.person and not host.away else "",
        names=" v ".join(marked(seat.name, seat.is_program) for seat in table.seats if not seat.empty),
        due=None if stage == "closed" else timeout if bot_due is None else min(timeout, bot_due),
        seeks=seeks,
    )


def _seat_changes(before: Table | None, after: Table) -> tuple[SeatChange, ...]:
    changes = []
    for index, seat in enumerate(after.seats[: 1 if after.spec.one_screen else 2]):
        was = before.seats[index].person if before else None
        person, status = seat.person or was, seat_status(after, index)
        if person and not (before and was and status == seat_status(before, index)):
            changes.append(SeatChange(index, person.id, status, not was, person.epoch, after.last_ids[index]))
    return tuple(changes)


def seat_status(table: Table, index: int, as_if_away: bool = False) -> Status | None:
    seat, position = table.seats[index], table.round.position
    if seat.person is None:
        return None
    if seat.left or not (seat.away or as_if_away):
        return "left" if seat.left else "here"
    if seat.called and not (position and position.result):
        return "called"
    if stored_seeks(table) == "":
        return "paused"
    if position is None:
        return "ready" if table.full and not table.seats[1 - index].away else "waiting"
    if position.result:
        return "invited" if table.round.rematches[1 - index] and not table.seats[1 - index].left else "over"
    if not has_its_game(table):
        return "their_turn"
    if table.spec.exercise:  # nobody waits for a move there
        return "exercise"
    mine = table.side_of(index) in referee.to_move(load_game(table.spec.game), position)
    return "your_turn" if mine or table.spec.one_screen else "their_turn"


def _meeting(table: Table, winner: int | None) -> Meeting | None:
    """For the two players' running score. Its terms are kept, to challenge on again."""
    first, second, spec = table.seats[0].person, table.seats[1].person, table.spec
    if first is None or second is None or first.id == second.id:
        return None
    terms = _encode(TableSpec(spec.game, spec.options, clock=spec.clock, rated=spec.rated)).decode()
    return Meeting((first.id, second.id), winner, spec.game, terms)


def _finished(table: Table, event: GameFinished) -> FinishedGame:
    first, second = table.seats
    return FinishedGame(
        number=table.round.number,
        game=table.spec.game,
        names=(marked(first.name, first.is_program), marked(second.name, second.is_program)),
        winner=event.winner,
        reason=event.result.reason,
        meeting=_meeting(table, event.winner),
        record=_encode(table_record(table)).decode(),
        card_list=cards_hash(table.spec.cards) if table.spec.cards else None,
        exercise=table.spec.exercise is not None,
    )

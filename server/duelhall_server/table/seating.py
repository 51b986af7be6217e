"""Opening a table, sitting down, coming and going."""

from collections.abc import Sequence

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.levels import Level, Persona
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import one_screen, rematch, rounds
from duelhall_server.table.bot_seat import seat_bot
from duelhall_server.table.commands import Arrive, ClaimWin, Depart, Leave, Sit
from duelhall_server.table.draft import Draft, World, put
from duelhall_server.table.events import ClosedUnplayed
from duelhall_server.table.namesakes import seat_name, skeleton
from duelhall_server.table.sealing import CHEATS_ARE_ON, cheats_allowed
from duelhall_server.table.spec import NO_CLOCK, TableSpec, clock_days, needs_both_there
from duelhall_server.table.state import PLAYERS, SPECTATORS, Person, Round, Score, Seat, Table, Talk
from duelhall_shared.errors import Code, Refusal

MID_GAME = "You are in the middle of a game. Finish it, resign, or step away to Home."
ABOUT_TO_START = "Your game here is about to start, and it counts. Wait for it, or step away to Home."
Occupant = Person | Level | Persona | None


def open_table(
    code: str,
    spec: TableSpec,
    occupants: tuple[Occupant, Occupant],
    now: float,
    world: World,
    ids: Sequence[int] = (),
    blocking: tuple[bool, bool] = (False, False),
) -> Table:
    """A person without a `node` is away, and is called. `ids` are of the messages that asked, by seat."""
    blank = Table(code, spec, (Seat(), Seat()), Score(), Round(), Talk(), world.new_secret())
    draft = Draft(blank, now, world)
    table = draft.table
    table.switches = world.switches
    if spec.cheats and "cheats" in world.switches.off:
        draft.say("The host has switched cheats off.")
    draft.put_off_expiry()
    table.patient_until = None if spec.patience is None else now + spec.patience
    table.forfeit_at = None if spec.forfeit_seconds is None else now + spec.forfeit_seconds
    for index, occupant in enumerate(occupants):
        if isinstance(occupant, Person):
            _seat_person(draft, index, occupant, ids[index] if index < len(ids) else 0)
            is_away = not occupant.node
            draft.change_seat(
                index, away=is_away, stepped_away=is_away, called=is_away, blocking=blocking[index]
            )
        elif occupant is not None:
            seat_bot(draft, index, occupant)
    if spec.one_screen:
        opener = table.seats[0]
        partner = spec.one_screen + " 2" * (skeleton(spec.one_screen) == skeleton(opener.name))
        table.seats = (opener, replace(opener, name=partner))
    _begin_when_ready(draft)
    return table


def _seat_person(draft: Draft, index: int, person: Person, id: int) -> None:
    table = draft.table
    opponent = table.seats[1 - index].person
    table.seats = put(table.seats, index, Seat(seat_name(person, opponent), person))
    table.heard = put(table.heard, index, table.talk.count)
    table.last_ids = put(table.last_ids, index, id)
    if opponent is not None:
        draft.change_seat(1 - index, name=seat_name(opponent, person))


def _begin_when_ready(draft: Draft) -> None:
    """No clock of minutes starts against somebody who is not there."""
    table = draft.table
    if table.stage != "waiting" or not table.full:
        return
    table.patient_until = None
    if table.spec.binding:
        _begin_once_both_have_come(draft)
    elif not needs_both_there(table.spec.clock) or not any(seat.away for seat in table.seats):
        rounds.open_round(draft)


def _begin_once_both_have_come(draft: Draft) -> None:
    """Whoever came first and has wandered off since is called back."""
    table = draft.table
    if table.spec.forfeit_seconds is not None and any(seat.called for seat in table.seats):
        return
    for index, seat in enumerate(table.seats):
        draft.change_seat(index, called=seat.away)
    rounds.open_round(draft)


def start_at_once(draft: Draft) -> None:
    """So that a game that has not begun can be lost."""
    if draft.table.stage == "waiting":
        rounds.open_round(draft)
    if draft.table.stage == "sealing":
        rounds.start(draft)


def no_free_seat(table: Table) -> Refusal:
    return Refusal(
        Code.TABLE_FULL, f"Table {table.code} has no free seat. To watch, type /watch {table.code}."
    )


def sit(draft: Draft, newcomer: Sit) -> None:
    table, person = draft.table, newcomer.person
    if table.stage == "closed":
        raise Refusal(Code.UNKNOWN_CODE, f"Table {table.code} has closed. Ask for a new invitation.")
    reserved = table.spec.reserved
    free = [index for index in (0, 1) if table.seats[index].empty and reserved[index] in (None, person.id)]
    if (own := table.seat_held_by(person.id)) is not None and not table.full:
        reason = f"{draft.name(own)} opened table {table.code}. Join it under another nickname."
        raise Refusal(Code.OWN_TABLE, reason)
    spec = newcomer.spec or table.spec
    needs_host = spec.seeks and not clock_days(spec.clock)
    if not free or (needs_host and any(seat.away for seat in table.seats)):
        raise no_free_seat(table)
    index, table.spec, draft.game = free[0], spec, load_game(spec.game)
    _seat_person(draft, index, person, newcomer.id or 0)
    draft.put_off_expiry()
    host = table.seats[1 - index]
    if host.empty:
        return
    draft.say(f"{draft.name(index)} sits down opposite {host.name}.")
    if cheats_allowed(table):
        draft.say(CHEATS_ARE_ON, to=PLAYERS)
    if host.away:
        draft.change_seat(1 - index, claim_at=_claim_time(draft, host.stepped_away), forfeitable=False)
        _tell_others(draft, 1 - index, f"{host.name} is away for now.")
    _begin_when_ready(draft)


def arrive(draft: Draft, arrival: Arrive) -> None:
    table, person = draft.table, arrival.person
    index = table.seat_held_by(person.id)
    if index is None:
        raise Refusal(Code.UNKNOWN_CODE, f"You are no longer at table {table.code}.")
    check_epoch(table.seats[index], person.epoch)
    if table.seats[index].away and not table.seats[index].called:
        _tell_others(draft, index, f"{draft.name(index)} is back.")
    name = seat_name(person, table.seats[1 - index].person)
    draft.change_seat(
        index,
        person=person,
        name=name,
        away=False,
        stepped_away=False,
        called=False,
        claim_at=None,
        forfeitable=False,
    )
    if table.stage == "sealing":
        rounds.start_when_sealed(draft)
    elif table.stage == "playing" and table.spec.one_screen:  # either of the two may be looking
        one_screen.drop_curtain(draft)
    _begin_when_ready(draft)
    rematch.begin_when_agreed(draft)


def check_epoch(seat: Seat, epoch: int) -> None:
    if seat.person and epoch < seat.person.epoch:
        raise superseded()


def superseded() -> Refusal:
    return Refusal(Code.NOT_ALLOWED, "A newer connection of yours has taken over.")


def depart(draft: Draft, departure: Depart) -> None:
    table = draft.table
    index = table.seat_held_by(departure.player)
    if index is None:
        return
    seat, on_purpose = table.seats[index], departure.on_purpose
    if seat.person and seat.person.epoch > departure.epoch:
        return
    claim_at = _claim_time(draft, on_purpose) if table.seats[1 - index].person else None
    if seat.away:
        if on_purpose and claim_at is None:
            draft.change_seat(index, stepped_away=True, claim_at=None, forfeitable=False)
        return
    draft.change_seat(index, away=True, stepped_away=on_purpose, claim_at=claim_at)
    table.heard = put(table.heard, index, max(table.heard[index], departure.heard))
    _tell_others(
        draft, index, f"{seat.name} {'has stepped' if on_purpose else 'is'} away. Their seat is kept."
    )


def _claim_time(draft: Draft, stepped_away: bool) -> float | None:
    clock = draft.table.spec.clock
    adjourned = clock_days(clock) or (stepped_away and clock == NO_CLOCK)
    return (
        None if adjourned or not draft.table.spec.allows("claim") else draft.now + draft.world.claim_seconds
    )


def can_claim(table: Table, seat: int) -> bool:
    is_gone = table.seats[1 - seat].forfeitable or rounds.waits_in_vain(table, seat)
    return table.stage == "playing" and is_gone and table.spec.allows("claim")


def claim_win(draft: Draft, seat: int, _: ClaimWin) -> None:
    if not can_claim(draft.table, seat):
        raise Refusal(
            Code.NOT_ALLOWED, "The win can be claimed once your opponent has been away for a while."
        )
    rounds.advance(draft, 1 - seat, Ruling.ABANDON)


def leave(draft: Draft, index: int, leaving: Leave) -> None:
    table = draft.table
    still_alone = table.stage == "waiting" and not table.full
    if (leaving.only_between_games and table.in_game) or (leaving.only_waiting and not still_alone):
        raise Refusal(Code.NOT_ALLOWED, MID_GAME)
    if leaving.only_between_games and table.spec.binding and table.stage == "waiting":
        raise Refusal(Code.NOT_ALLOWED, ABOUT_TO_START)
    if table.stage == "sealing" or table.spec.binding:
        start_at_once(draft)
    if table.stage == "playing":
        is_off = leaving.calls_off and not table.is_duo and table.spec.allows("abort")
        rounds.advance(draft, index, Ruling.ABORT if is_off else Ruling.RESIGN)
    if table.stage == "waiting" and table.full and index == 1 and table.spec.reserved[1] is None:
        table.seats = put(table.seats, 1, Seat())  # the host's invitation is good again
        table.talk = Talk(table.talk.count)  # which is not for the next guest to read
        _tell_others(draft, index, "Your guest has left the table.")
        return
    _tell_others(draft, index, f"{draft.name(index)} has left the table.")
    draft.change_seat(index, left=True, claim_at=None)
    if table.stage == "waiting" or all(seat.left or seat.bot for seat in table.seats):
        close(draft)


def close(draft: Draft, expired: bool = False) -> None:
    table = draft.table
    if table.stage == "waiting":
        draft.events += (ClosedUnplayed(expired),)
    table.stage, table.expires_at = "closed", draft.now
    table.patient_until = draft.round.deadline = draft.round.bot_due = None
    for index, seat in enumerate(table.seats):
        if not seat.empty:
            draft.change_seat(index, left=True, claim_at=None)


def _tell_others(draft: Draft, index: int, text: str) -> None:
    draft.say(text, to=SPECTATORS | 1 << (1 - index))

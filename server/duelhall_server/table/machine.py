"""The table's one entry: (table, input, now) to the next table."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import botplay, clocks, endmenu, lines, rounds, seating
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.inputs import (
    AddEntropy,
    Arrive,
    BotMove,
    BotVerdict,
    Depart,
    FromSeat,
    Input,
    Leave,
    Play,
    Sit,
    Tick,
    Typed,
    World,
)
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.text import fold


class Decision(Struct, frozen=True, gc=False):
    table: Table  # the very same object where nothing has changed
    service: tuple[str, str] | None = None
    chatted: bool = False
    refusal: Refusal | None = None  # the change only closes the question that was answered wrongly


def decide(table: Table, happening: Input, now: float, world: World) -> Decision:
    """Raises a Refusal, or gives the next table. What is overdue needs its `Tick` first."""
    draft = Draft(table, now, world)
    after = draft.table
    if not isinstance(happening, FromSeat):
        _from_outside(draft, happening)
        return Decision(table if after == table else after)

    seat = table.seat_held_by(happening.player)
    if seat is None:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat at this table.")
    seating.check_epoch(table.seats[seat], happening.epoch)
    if happening.id and happening.id <= table.last_ids[seat]:
        return Decision(table)
    try:
        _HANDLERS[type(happening)](draft, seat, happening)
    except Refusal as refusal:
        if table.seats[seat].dialog != "column":
            raise
        draft = Draft(table, now, world)
        draft.change_seat(seat, dialog="", row="")
        return Decision(draft.table, refusal=refusal)
    if after.seq == table.seq and after == table:
        return Decision(table, draft.service)
    if happening.id:
        after.last_ids = put(after.last_ids, seat, happening.id)
    if after.chat and after.chat[-1].n > after.heard[seat]:
        after.heard = put(after.heard, seat, table.said if after.chat[-1].speaker != seat else after.said)
    # Moved in steps, so that most inputs leave the stored due time alone.
    if after.expires_at - now < 0.9 * world.expire_seconds:
        after.expires_at = now + world.expire_seconds
    return Decision(after, draft.service, draft.chatted)


def _add_entropy(draft: Draft, seat: int, entropy: AddEntropy) -> None:
    table = draft.table
    if table.stage == "sealing" and entropy.commitment == table.commitment and not table.entropy[seat]:
        table.entropy = put(table.entropy, seat, entropy.value)
        rounds.start_when_ready(draft)


def _from_outside(draft: Draft, happening: Sit | Arrive | Depart | Tick | BotMove | BotVerdict) -> None:
    match happening:
        case BotMove():
            botplay.take_move(draft, happening)
        case BotVerdict():
            botplay.take_verdict(draft, happening)
        case Sit():
            seating.sit(draft, happening)
        case Arrive():
            seating.arrive(draft, happening.person)
        case Depart():
            seating.depart(draft, happening)
        case Tick():
            _tick(draft)


def _play(draft: Draft, seat: int, play: Play) -> None:
    table = draft.table
    if play.seq != table.seq or (table.moves and table.moves[-1].seq == play.seq):
        if _was_applied(draft, seat, play):
            return
        lines.check_seq(table, play.seq)
    if table.stage == "playing":
        if table.seats[seat].dialog not in ("", "message"):
            draft.change_seat(seat, dialog="", row="")
        lines.take_action(draft, seat, play.action)
    elif table.stage == "over":
        endmenu.choose(draft, seat, fold(play.action))
    elif not _was_applied(draft, seat, play):
        raise invalid_move("The game has not started yet")


_HANDLERS: dict[type[FromSeat], Callable[[Draft, int, Any], None]] = {
    Play: _play,
    Typed: lines.take_line,
    AddEntropy: _add_entropy,
    Leave: seating.leave,
}


def _was_applied(draft: Draft, seat: int, play: Play) -> bool:
    table = draft.table
    done = [m.action for m in table.earlier_moves + table.moves if (m.seq, m.seat) == (play.seq, seat)]
    if play.seq == table.seq:
        done = done[-1:]  # a hold may be changed, and changed back
    if not done or play.action in done:
        return bool(done)
    try:
        return draft.game.parse(play.action) in done
    except Refusal:
        return False


def _tick(draft: Draft) -> None:
    table, now = draft.table, draft.now
    if table.stage == "closed":
        return
    if table.deadline is not None and table.deadline <= now:
        if table.stage == "sealing":
            rounds.start(draft)
        else:
            rounds.advance(draft, 0, Ruling.TIME_UP)
    flags = clocks.flag_times(table)
    if flags and min(flags.values()) <= now:
        rounds.advance(draft, min(flags, key=flags.__getitem__), Ruling.OUT_OF_TIME)
    for index, seat in enumerate(table.seats):
        if seat.claim_at is not None and seat.claim_at <= now:
            draft.change_seat(index, claim_at=None, forfeitable=True)
            if table.stage == "playing":
                draft.tell(1 - index, f"{seat.name} is still away. Wait on, or /claim the win.")
    if table.bot_offer_at is not None and table.bot_offer_at <= now:
        table.bot_offer_at, table.bot_offered = None, True
        draft.say("Nobody has come yet. You can wait on, or play a bot instead.")
    if table.expires_at <= now:
        if table.stage == "playing":
            idle = [table.seat_of(side) for side in draft.game.to_move(draft.position.state)]
            rounds.advance(draft, 0 if table.bot else idle[0], Ruling.ABANDON)
        draft.say("This table was left alone for too long, and has closed.")
        seating.close(draft)

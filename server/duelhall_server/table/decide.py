"""The table's one entry: a table and a command give the next table and its events."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import (
    aids,
    bot_moves,
    chat,
    commands,
    exercises,
    forfeits,
    moderation,
    offers,
    one_screen,
    powers,
    reloading,
    rematch,
    rounds,
    seating,
    shelving,
    timeouts,
)
from duelhall_server.table.clocks import seats_to_move
from duelhall_server.table.commands import Command, FromSeat, Play, SeatCommand
from duelhall_server.table.draft import Draft, World, put
from duelhall_server.table.events import Event, GameFinished
from duelhall_server.table.state import Rematch, Table
from duelhall_shared.errors import Code, Refusal


class Decision(Struct, frozen=True, gc=False):
    table: Table  # the very same object where nothing has changed
    events: tuple[Event, ...] = ()

    @property
    def finished(self) -> GameFinished | None:
        return next((event for event in self.events if type(event) is GameFinished), None)


_FROM_SEAT: dict[type[SeatCommand], Callable[[Draft, int, Any], None]] = {
    Play: rounds.play,
    commands.Pass: rounds.skip_turn,
    commands.Resign: lambda draft, seat, _: rounds.advance(draft, seat, Ruling.RESIGN),
    commands.Abort: rounds.abort,
    commands.ClaimWin: seating.claim_win,
    commands.OfferDraw: offers.offer_draw,
    commands.AnswerDraw: offers.answer_draw,
    commands.TakeHint: aids.take_hint,
    commands.Undo: aids.ask_to_undo,
    commands.AnswerUndo: aids.answer_undo,
    commands.RaiseCurtain: one_screen.raise_curtain,
    commands.UsePower: powers.use_power,
    commands.AskToCheat: powers.ask_to_cheat,
    commands.FairPlay: powers.switch_cheats_off,
    commands.Chat: chat.send_message,
    commands.Prank: chat.prank,
    commands.Mute: chat.mute,
    commands.Block: chat.block,
    commands.AddEntropy: rounds.add_entropy,
    commands.Leave: seating.leave,
    Rematch: rematch.ask,
}
_FROM_OUTSIDE: dict[type[Command], Callable[[Draft, Any], None]] = {
    commands.Sit: seating.sit,
    commands.Arrive: seating.arrive,
    commands.Depart: seating.depart,
    commands.Forfeit: forfeits.forfeit,
    commands.Release: forfeits.release,
    commands.MakeFinal: forfeits.make_final,
    commands.Renew: lambda draft, _: draft.put_off_expiry(),
    commands.Close: moderation.close,
    commands.ShowRatings: rounds.show_ratings,
    commands.Reload: reloading.reload,
    commands.Tick: timeouts.tick,
    commands.BotMove: bot_moves.take_move,
    commands.CoachAnswers: exercises.take_answer,
    commands.BotAnswersDraw: bot_moves.take_answer,
}
# These answer one decision, and mean something else at the next.
_ANSWERS = (Play, commands.Pass, commands.AnswerDraw, commands.AnswerUndo, commands.TakeHint, Rematch)


def decide(table: Table, command: Command, now: float, world: World) -> Decision:
    """Raises a Refusal, or gives the next table. What is overdue needs its `Tick` first."""
    draft = Draft(table, now, world)
    after = draft.table
    if table.shelved:
        shelving.take_back(draft)
    if world.switches.number > table.switches.number and table.stage != "closed":
        moderation.follow_switches(draft)
    if type(command) is not FromSeat:
        _FROM_OUTSIDE[type(command)](draft, command)
        if after.spec.binding:
            forfeits.follow(draft, table.seq)
        return Decision(table) if after == table else Decision(after, draft.events)

    seat, wanted = table.seat_held_by(command.player), command.command
    if seat is None:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat at this table.")
    seating.check_epoch(table.seats[seat], command.epoch)
    if command.id and command.id <= table.last_ids[seat]:
        return Decision(table)
    moves = table.round.moves
    if command.seq != table.seq or (moves and moves[-1].seq == command.seq):
        if _was_applied(table, seat, command):
            return Decision(table)
        if isinstance(wanted, _ANSWERS):
            check_seq(table, command.seq)
    _FROM_SEAT[type(wanted)](draft, seat, wanted)
    if after.spec.binding:
        forfeits.follow(draft, table.seq)
    if after.seq == table.seq and after == table:
        return Decision(table)
    if command.id:
        after.last_ids = (
            (command.id, command.id) if table.spec.one_screen else put(after.last_ids, seat, command.id)
        )
    if after.talk.chat and (last := after.talk.chat[-1]).n > after.heard[seat]:
        after.heard = put(after.heard, seat, last.n if last.speaker == seat else table.talk.count)
    # In a game, only the one who is awaited breaks the silence. A move has done so already.
    if after.seq == table.seq and (after.stage != "playing" or seat in seats_to_move(after)):
        draft.put_off_expiry()
    return Decision(after, draft.events)


def check_seq(table: Table, seq: int | None) -> None:
    if seq is not None and seq != table.seq:
        raise Refusal(Code.STALE, "The table has moved on since you saw it. Look again.")


def _was_applied(table: Table, seat: int, sent: FromSeat) -> bool:
    command, previous = sent.command, table.round.previous
    if type(command) is Rematch:
        asked = replace(command, strength=None)
        return previous is not None and (previous.seq, previous.rematch) == (sent.seq, asked)
    if type(command) is not Play or not command.may_be_resent:
        return False
    moves = (previous.last_moves if previous else ()) + table.round.moves
    done = [played.move for played in moves if played.seq == sent.seq and played.seat == seat]
    # Within one decision only the last counts: a hold may be changed, and changed back.
    return command.action in (done[-1:] if sent.seq == table.seq else done)

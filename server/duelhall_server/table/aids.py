"""Hints, and taking a move back. A game with either is assisted, and clears no rung."""

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.given_position import begin
from duelhall_server.kit.labels import describe_action
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ruling, is_turn
from duelhall_server.kit.sides import SIDES
from duelhall_server.table import rounds
from duelhall_server.table.commands import AnswerUndo, TakeHint, Undo
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import hack_succeeds, is_hack_drawn
from duelhall_server.table.state import Clocks, Hint, Table
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.part import Side


def _why_no_aids(table: Table, aids: str) -> str:
    if table.stage != "playing":
        return f"{aids} for a game under way."
    if table.spec.rated:
        return f"{aids} not allowed in a rated game."
    return "" if table.spec.allows("aids") else f"{aids} off at this table."


def why_no_hint(table: Table) -> str:
    """Empty where the table allows one."""
    return _why_no_aids(table, "Hints are") or "Hints are for games against a bot." * (not table.bot)


def take_hint(draft: Draft, seat: int, hint: TakeHint) -> None:
    if reason := why_no_hint(draft.table):
        raise Refusal(Code.NOT_ALLOWED, reason)
    rounds.check_turn(draft.table, draft.game, seat)
    state, side = draft.position.state, draft.table.side_of(seat)
    if hint.action not in draft.game.legal(state, side):
        raise Refusal(Code.STALE, "The table has moved on since you asked. Ask again.")
    draft.round.hint = Hint(draft.table.seq, seat, hint.action)
    _mark_assisted(draft)  # first, since a small screen shows the last note alone
    draft.tell(seat, f"Hint: {describe_action(draft.game, state, side, hint.action)}.")


def _mark_assisted(draft: Draft) -> None:
    if not draft.round.assisted:
        draft.round.assisted = True
        counts = draft.table.bot and not draft.table.spec.start
        draft.say("This game is now assisted" + (", and counts in no progress." if counts else "."))


def last_decision(table: Table, seat: int) -> int | None:
    """The `seq` of the one that an undo takes back. At one screen, that of whoever moved last."""
    for played in reversed(table.round.moves):
        if played.ruling is Ruling.EXCHANGE:
            return None
        if (played.seat == seat or table.spec.one_screen) and played.seq < table.seq and is_turn(played.move):
            return played.seq
    return None


def _moves_to_keep(table: Table, seat: int) -> int | None:
    seq = last_decision(table, seat)
    return next((index for index, played in enumerate(table.round.moves) if played.seq == seq), None)


def why_no_undo(table: Table, seat: int) -> str:
    """Empty where the table allows one."""
    return _why_no_aids(table, "Undo is") or "You have no move to take back." * (
        last_decision(table, seat) is None
    )


def undoes_at_once(table: Table, seat: int) -> bool:
    """There is a move to take back, and nobody to ask."""
    return not table.is_duo and not why_no_undo(table, seat)


def ask_to_undo(draft: Draft, seat: int, _: Undo) -> None:
    table, current = draft.table, draft.round
    if current.undo_request == 1 - seat:
        _undo(draft, 1 - seat)
    elif reason := why_no_undo(table, seat):
        raise Refusal(Code.NOT_ALLOWED, reason)
    elif not table.is_duo:
        _undo(draft, seat)
    elif current.used.undo_seqs[seat] == table.seq:
        raise Refusal(Code.NOT_ALLOWED, "You have already asked to take this move back.")
    else:
        current.undo_request = seat
        current.used = replace(current.used, undo_seqs=put(current.used.undo_seqs, seat, table.seq))
        draft.say(f"{draft.name(seat)} asks to take a move back.")


def answer_undo(draft: Draft, seat: int, answer: AnswerUndo) -> None:
    if draft.round.undo_request != 1 - seat:
        raise invalid_move("Nobody has asked to take a move back")
    if answer.accept:
        _undo(draft, 1 - seat)
    else:
        draft.round.undo_request = None
        draft.say(f"{draft.name(seat)} says that the move stands.")


def _undo(draft: Draft, seat: int) -> None:
    table, current = draft.table, draft.round
    kept = _moves_to_keep(table, seat)
    assert kept is not None
    if current.clocks:  # a move of schema 0002 does not have them
        current.clocks = Clocks(current.moves[kept].clocks or current.clocks.left, draft.now)
    name = draft.name(current.moves[kept].seat if table.spec.one_screen else seat)
    play_again(draft, kept)
    current.undone += 1
    current.undo_request = current.draw_offer = None
    table.seq += 1
    draft.put_off_expiry()
    draft.say(f"{name} takes a move back.")
    _mark_assisted(draft)
    rounds.open_decision(draft)


def play_again(draft: Draft, kept: int) -> list[tuple[Position, Side]]:
    """From the start, with the same key: the nth draw of each kind is what it was, so nothing is rerolled.

    Gives the position before each move, and who made it.
    """
    table, current, game = draft.table, draft.round, draft.game
    tossed = tuple(draw for draw in current.chance if draw[0] == "toss")
    chance, start = KeyedChance(bytes.fromhex(current.seal.key), tossed), table.spec.start
    step = begin(game, table.setup(), start and start.state, chance)
    position, hack_turn, before = Position(step.state), 0, []
    assert current.lineup is not None and current.lineup.x.seat is not None
    x_seat = current.lineup.x.seat ^ step.swap
    for played in current.moves[:kept]:
        side, by_bot = SIDES[played.seat != x_seat], table.seats[played.seat].bot and not played.ruling
        if by_bot and is_hack_drawn(current.seal.terms, game, position, hack_turn):
            hack_turn = referee.turn(game, position)
            hack_succeeds(chance)
        before.append((position, side))
        position, step = referee.play(game, position, side, played.move, chance)
        x_seat ^= step.swap
    current.position, current.moves, current.chance = position, current.moves[:kept], (*tossed, *chance.drawn)
    current.x_seat = x_seat
    current.used = replace(current.used, hack_turn=hack_turn)
    return before

"""A bot at the table: its answers, which pass the same checks as anyone's."""

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import banter, offers, rounds
from duelhall_server.table.commands import AnswerDraw, BotAnswersDraw, BotMove
from duelhall_server.table.draft import Draft
from duelhall_server.table.sealing import hack_succeeds, is_hack_drawn
from duelhall_server.table.shows import hack


def take_move(draft: Draft, move: BotMove) -> None:
    table, current, seat = draft.table, draft.round, draft.table.bot_seat
    if table.stage != "playing" or (move.seq, move.moves) != (table.seq, len(current.moves)):
        return
    if move.had_engine is False and not current.bot_is_light:
        current.bot_is_light = current.bot_was_light = True
        draft.say(
            f"{draft.name(seat)} is still warming up, so it plays weakly, and this game counts nowhere."
        )
    elif move.had_engine and current.bot_is_light:
        current.bot_is_light, current.bot_was_light = False, True
        draft.say(f"{draft.name(seat)} has warmed up, and now plays at full strength.")
    state = draft.position.state
    alone, turn = len(draft.game.to_move(state)) == 1, referee.turn(draft.game, draft.position)
    if is_hack_drawn(current.seal.terms, draft.game, draft.position, current.used.hack_turn):
        current.used = replace(current.used, hack_turn=turn)
        chance = draft.chance()
        succeeded = hack_succeeds(chance)
        current.chance += tuple(chance.drawn)
        if succeeded:
            draft.say(f"{draft.name(seat)} breaks into the server and rewrites the result.", hack.BREAK_IN)
            rounds.advance(draft, seat, Ruling.HACK)
            return
    rounds.advance(draft, seat, move.action)
    if alone:
        banter.react_to_own_move(draft)


def take_answer(draft: Draft, answer: BotAnswersDraw) -> None:
    table = draft.table
    if not table.bot or draft.round.draw_offer is None or answer.seq != table.seq:
        return
    offers.answer_draw(draft, table.bot_seat, AnswerDraw(answer.accept))
    if not answer.accept:
        banter.speak(draft, "no_draw")
        rounds.schedule_bot(draft)

"""A bot at the table: its seat, and its answers, which pass the same checks as anyone's."""

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.levels import Level
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import banter, offers, rounds
from duelhall_server.table.commands import AnswerDraw, BotAnswersDraw, BotMove
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.sealing import cheats_allowed, hack_succeeds
from duelhall_server.table.shows import hack
from duelhall_server.table.state import Seat


def seat_bot(draft: Draft, seat: int, level: Level) -> None:
    table = draft.table
    name = "Coach" if table.spec.exercise else draft.dice.choice(draft.world.characters[level].names)
    table.seats = put(table.seats, seat, Seat(name, bot=level))
    if table.spec.cheats and not cheats_allowed(table):
        draft.say(f"{draft.name(seat)} does not play with cheats, so they are off.")


def take_move(draft: Draft, move: BotMove) -> None:
    table, current, seat = draft.table, draft.round, draft.table.bot_seat
    if table.stage != "playing" or (move.seq, move.moves) != (table.seq, len(current.moves)):
        return
    state = draft.position.state
    alone, turn = len(draft.game.to_move(state)) == 1, referee.turn(draft.game, draft.position)
    if current.seal.terms["hack"] and alone and current.used.hack_turn != turn:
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

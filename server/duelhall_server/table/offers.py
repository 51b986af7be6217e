"""Offers of a draw. One stands until the opponent answers it or moves."""

from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import rounds
from duelhall_server.table.commands import AnswerDraw, OfferDraw
from duelhall_server.table.draft import Draft, put
from duelhall_shared.errors import Code, Refusal, invalid_move


def offer_draw(draft: Draft, seat: int, _: OfferDraw) -> None:
    current = draft.round
    rounds.check_playing(draft.table)
    if not draft.table.spec.allows("draw"):
        raise Refusal(Code.NOT_ALLOWED, "No draw can be agreed at this table.")
    if current.draw_offer == 1 - seat or draft.table.spec.one_screen:
        rounds.advance(draft, seat, Ruling.AGREE_DRAW)
        return
    turn, used = referee.turn(draft.game, draft.position), current.used
    if used.offer_turns[seat] == turn:
        raise Refusal(Code.NOT_ALLOWED, "You have already offered a draw this turn.")
    current.draw_offer, current.used = seat, replace(used, offer_turns=put(used.offer_turns, seat, turn))
    draft.say(f"{draft.name(seat)} offers a draw.")
    if draft.table.bot:
        rounds.schedule_bot(draft)


def answer_draw(draft: Draft, seat: int, answer: AnswerDraw) -> None:
    if draft.round.draw_offer != 1 - seat:
        raise invalid_move("No draw is on offer")
    if answer.accept:
        rounds.advance(draft, seat, Ruling.AGREE_DRAW)
    else:
        draft.round.draw_offer = None
        draft.say(f"{draft.name(seat)} declines the draw.")

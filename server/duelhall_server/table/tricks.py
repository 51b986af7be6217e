"""Besides moves: passes, draw offers, claims and the powerful commands."""

from duelhall_server.kit import referee
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import banter, rounds
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.state import PLAYERS
from duelhall_server.table.terms import INCORRUPTIBLE, cheats_allowed
from duelhall_shared.errors import Code, Refusal, invalid_move


def skip_turn(draft: Draft, seat: int) -> None:
    draft.say(f"{draft.name(seat)} passes.")
    rounds.advance(draft, seat, Ruling.PASS)


def offer_draw(draft: Draft, seat: int) -> None:
    table = draft.table
    if table.offer == 1 - seat:
        answer_offer(draft, seat, accepted=True)
        return
    turn = draft.game.turn(draft.position.state)
    if table.offered_turns[seat] == turn:
        raise Refusal(Code.NOT_ALLOWED, "You have already offered a draw this turn.")
    table.offer, table.offered_turns = seat, put(table.offered_turns, seat, turn)
    draft.say(f"{draft.name(seat)} offers a draw.")
    if table.bot:
        rounds.schedule_bot(draft)


def answer_offer(draft: Draft, seat: int, accepted: bool) -> None:
    if accepted:
        rounds.advance(draft, seat, Ruling.AGREE_DRAW)
    else:
        draft.table.offer = None
        draft.say(f"{draft.name(seat)} declines the draw.")


def claim_win(draft: Draft, seat: int) -> None:
    rounds.advance(draft, 1 - seat, Ruling.ABANDON)


def switch_cheats_off(draft: Draft, seat: int) -> None:
    draft.table.asked = {**draft.table.asked, "cheats": False}
    draft.say(f"{draft.name(seat)} asks for fair play: cheats are off at this table for good.", to=PLAYERS)


def open_powers(draft: Draft, seat: int) -> None:
    table = draft.table
    if table.bot in INCORRUPTIBLE:
        banter.speak(draft, "no_cheats")
        draft.tell(seat, f"Cheats are off against {draft.name(1)}.")
        return
    _check_power(draft, seat)
    draft.change_seat(seat, dialog="power")


def use_power(draft: Draft, seat: int, power: str) -> None:
    _check_power(draft, seat)
    table = draft.table
    table.powers_used = put(table.powers_used, seat, True)
    draft.say(f"{draft.name(seat)} invokes 49;3: {power}!")
    rounds.advance(draft, seat, Ruling(power))
    if Ruling(power) is Ruling.EXCHANGE:
        names = table.names()
        draft.say(f"The sides are exchanged: {names.x} plays X and {names.o} plays O.")


def _check_power(draft: Draft, seat: int) -> None:
    table = draft.table
    if not cheats_allowed(table):
        raise Refusal(Code.NOT_ALLOWED, "Cheats are off at this table.")
    if table.side_of(seat) not in referee.to_move(draft.game, draft.position):
        raise invalid_move("49;3 opens only on your own turn")
    if table.powers_used[seat]:
        raise Refusal(Code.NOT_ALLOWED, "You have used your one powerful command of this game.")

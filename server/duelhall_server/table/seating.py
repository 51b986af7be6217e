"""Opening a table, sitting down, coming and going."""

from collections.abc import Mapping
from typing import Any

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import Level
from duelhall_server.kit.rulings import Ruling
from duelhall_server.table import rounds
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.inputs import Depart, Leave, Sit, World
from duelhall_server.table.names import seat_name
from duelhall_server.table.state import PLAYERS, SPECTATORS, Person, Seat, Table
from duelhall_server.table.terms import cheats_allowed, split_options
from duelhall_shared.errors import Code, Refusal

MID_GAME = "You are in the middle of a game. Finish it, or /resign."


def open_table(
    code: str,
    game: Game[Any],
    given: Mapping[str, object],
    opener: Sit,
    now: float,
    world: World,
    *,
    bot: Level | None = None,
    quick: bool = False,
) -> Table:
    cards = world.cards_for(game.name)
    options, asked = split_options(game, given, cards)
    seat = Seat(seat_name(opener.person, None), opener.person)
    blank = Table(code, game.name, options, asked, (seat,), world.new_secret(), quick=quick, cards=cards)
    draft = Draft(blank, now, world)
    table = draft.table
    table.last_ids = (opener.id or 0, 0)
    table.expires_at = now + world.expire_seconds
    if quick:
        table.bot_offer_at = now + world.bot_offer_seconds
    if bot:
        seat_bot(draft, bot)
        rounds.seal(draft)
    return table


def seat_bot(draft: Draft, level: Level) -> None:
    table = draft.table
    table.seats = (table.seats[0], Seat(draft.dice.choice(CHARACTERS[level].names), bot=level))
    if table.asked.get("cheats") and not cheats_allowed(table):
        draft.say(f"{draft.name(1)} does not play with cheats, so they are off.")


def sit(draft: Draft, newcomer: Sit) -> None:
    table, person = draft.table, newcomer.person
    host = table.seats[0]
    if table.stage == "closed":
        raise Refusal(Code.UNKNOWN_CODE, f"Table {table.code} has closed. Ask for a new invitation.")
    if table.stage != "waiting" or (table.quick and host.away):
        raise Refusal(Code.TABLE_FULL, f"Table {table.code} has no free seat. You can still watch it.")
    assert host.person is not None
    if host.person.id == person.id:
        raise Refusal(
            Code.OWN_TABLE, f"{host.name} opened table {table.code}. Join it under another nickname."
        )
    table.seats = (host, Seat(seat_name(person, host.person), person))
    table.heard = put(table.heard, 1, table.said)
    table.last_ids = put(table.last_ids, 1, newcomer.id or 0)
    draft.change_seat(0, name=seat_name(host.person, person))
    draft.say(f"{draft.name(1)} sits down opposite {draft.name(0)}.")
    if cheats_allowed(table):
        draft.say("Cheats are on (try 49;3). Either of you can switch them off with /fairplay.", to=PLAYERS)
    if host.away:
        draft.change_seat(0, claim_at=draft.now + draft.world.claim_seconds)
        _tell_others(draft, 0, f"{draft.name(0)} is away for now.")
    rounds.seal(draft)


def arrive(draft: Draft, person: Person) -> None:
    table = draft.table
    index = table.seat_held_by(person.id)
    if index is None:
        raise Refusal(Code.UNKNOWN_CODE, f"You are no longer at table {table.code}.")
    check_epoch(table.seats[index], person.epoch)
    if table.seats[index].away:
        _tell_others(draft, index, f"{draft.name(index)} is back.")
    opponent = table.seats[1 - index].person if len(table.seats) == 2 else None
    draft.change_seat(
        index, person=person, name=seat_name(person, opponent), away=False, claim_at=None, forfeitable=False
    )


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
    seat = table.seats[index]
    if seat.away or (seat.person and seat.person.epoch > departure.epoch):
        return
    has_opponent = len(table.seats) == 2 and not table.bot
    claim_at = draft.now + draft.world.claim_seconds if has_opponent else None
    draft.change_seat(index, away=True, claim_at=claim_at)
    table.heard = put(table.heard, index, max(table.heard[index], departure.heard))
    _tell_others(draft, index, f"{seat.name} is away. Their seat is kept.")


def leave(draft: Draft, index: int, leaving: Leave | None = None) -> None:
    table = draft.table
    if leaving and (
        (leaving.only_between_games and table.in_game) or (leaving.only_waiting and table.stage != "waiting")
    ):
        raise Refusal(Code.NOT_ALLOWED, MID_GAME)
    if table.stage == "sealing":
        rounds.start(draft)
    if table.stage == "playing":
        rounds.advance(draft, index, Ruling.RESIGN)
    draft.change_seat(index, left=True, claim_at=None, dialog="")
    if len(table.seats) == 2 and table.seats[1 - index].dialog == "game":
        draft.change_seat(1 - index, dialog="")
    _tell_others(draft, index, f"{draft.name(index)} has left the table.")
    if all(seat.left or seat.bot for seat in table.seats):
        close(draft)


def close(draft: Draft) -> None:
    table = draft.table
    table.stage = "closed"
    table.deadline = table.bot_due = table.bot_offer_at = None
    for index in range(len(table.seats)):
        draft.change_seat(index, left=True, claim_at=None)


def _tell_others(draft: Draft, index: int, text: str) -> None:
    draft.say(text, to=SPECTATORS | 1 << (1 - index))

"""Deleting a player: their name and words go, and their opponents keep the games.

`duel admin` does this in one transaction, beside any running server, whose next write then finds its
position in the log taken.
"""

import secrets
import time

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from duelhall_server.bots.characters import CAST
from duelhall_server.hall.archive import read_game
from duelhall_server.hall.names import DELETED_NAME
from duelhall_server.hall.tournaments import storage
from duelhall_server.hall.writes import write_for
from duelhall_server.kit.sides import BySide
from duelhall_server.store import credentials, events, exercises, moderation, results, seats
from duelhall_server.table.commands import FromSeat, Leave
from duelhall_server.table.decide import Decision, decide
from duelhall_server.table.draft import World, put
from duelhall_server.table.log import read_rows, read_without_game
from duelhall_server.table.sealing import cards_hash
from duelhall_server.table.shelving import has_its_game
from duelhall_server.table.state import Table, Talk
from duelhall_shared.errors import Refusal


def erase(connection: Connection, player: int) -> None:
    for row in seats.all_tables(connection, player):
        moderation.reconnect_viewers(connection, row.code)
        if row.opponent is None:
            moderation.delete_table(connection, row.code)
        else:
            _rename_in_games(connection, row.code, row.seat)
            _rewrite_log(connection, row.code, row.seat)
    storage.forget_player(connection, player, moderation.uptime_now(connection))
    credentials.forget_player(connection, player)
    exercises.forget(connection, player)
    moderation.forget_player(connection, player)


def _rename_in_games(connection: Connection, code: str, seat: int) -> None:
    for number in moderation.game_numbers(connection, code):
        found = read_game(connection, code, number)
        assert found is not None
        record, cards = found
        players = {
            side: replace(who, name=DELETED_NAME) if who.seat == seat else who
            for side, who in record.players.items()
        }
        if cards:
            results.keep_card_list(connection, cards_hash(cards), cards)
        moderation.change_game(
            connection,
            code,
            number,
            record=msgspec.json.encode(replace(record, players=players)).decode(),
            card_list=cards_hash(cards) if cards else None,
            **{f"name{seat}": DELETED_NAME},
        )


def _rewrite_log(connection: Connection, code: str, seat: int) -> None:
    """The player leaves, and one snapshot without them replaces all rows."""
    rows = events.load(connection, code)
    try:
        before = read_rows(None, [row[1:] for row in rows])
    except Refusal:  # without its game it cannot be resigned: the name still goes
        before = read_without_game(None, [row[1:] for row in rows])
    decision, person = Decision(_anonymous(before, seat)), before.seats[seat].person
    if person and not before.seats[seat].left and has_its_game(before):
        world = World(lambda: secrets.token_hex(32), lambda game: "", CAST)
        now = moderation.uptime_now(connection)
        decision = decide(decision.table, FromSeat(person.id, person.epoch, Leave()), now, world)
    position = rows[-1][0] + 1
    write = write_for(before, decision, position, snapshot=True)
    events.append(connection, [write], time.time())
    moderation.delete_rows_before(connection, code, position)


def _anonymous(table: Table, seat: int) -> Table:
    """Notes may name the player, so all of them go."""
    old, lineup = table.seats[seat], table.round.lineup
    person = old.person and replace(old.person, name=DELETED_NAME, decks={})
    if lineup:
        x, o = (replace(who, name=DELETED_NAME) if who.seat == seat else who for who in (lineup.x, lineup.o))
        lineup = BySide(x, o)
    return replace(
        table,
        seats=put(table.seats, seat, replace(old, name=DELETED_NAME, person=person)),
        round=replace(table.round, lineup=lineup),
        talk=Talk(table.talk.count, (), tuple(said for said in table.talk.chat if said.speaker != seat)),
    )

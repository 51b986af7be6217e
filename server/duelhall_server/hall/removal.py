"""Banning or deleting a player, whose opponents keep their games, and closing a table.

The host marks the player's row, and then does the rest in short transactions, beside any running server.
The mark goes last, so that a server finishes what a crash has left.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, select, update

from duelhall_server.bots.characters import CAST
from duelhall_server.hall.archive import record_of, store_record
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.live_table import is_rated
from duelhall_server.hall.names import DELETED_NAME
from duelhall_server.hall.writes import write_for
from duelhall_server.kit.sides import BySide
from duelhall_server.store import events, game_counts, moderation, opponents, people, results, seats
from duelhall_server.store.database import Conflict, Database
from duelhall_server.store.moderation import RECONNECT
from duelhall_server.store.schema import (
    blocks,
    devices,
    games,
    notices,
    players,
    rows_of,
    tables,
)
from duelhall_server.table.commands import Close, FromSeat, Leave
from duelhall_server.table.decide import Decision, decide
from duelhall_server.table.draft import World, put
from duelhall_server.table.log import read_rows, read_without_game
from duelhall_server.table.shelving import has_its_game
from duelhall_server.table.state import Table, Talk
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import quoted

SLICE_SECONDS, PAUSE_SECONDS = 0.004, 0.012
_GAMES_AT_ONCE = 10
_WORLD = World(lambda: secrets.token_hex(32), lambda game: "", CAST)
_forget_core_rows = rows_of(
    blocks.c.player,
    blocks.c.blocked,
    notices.c.player,
    notices.c.about,
    devices.c.player,
)


def ban(connection: Connection, player: int) -> None:
    moderation.dismiss(connection, player, "The host has banned you.", banned=True, removal="ban")


def unban(connection: Connection, player: int, hooks: Hooks) -> None:
    people.change(connection, player, banned=False, removal=None)
    for hook in hooks.banned:
        hook(connection, player, False)


def erase(connection: Connection, player: int) -> None:
    """Only their number stays."""
    texts = {"name": "", "address": "", "place": "", "decks": "{}"}
    unset = dict.fromkeys(("table_code", "watching", "name_key", "preferences", "client"))
    why = "The host has deleted your data."
    moderation.dismiss(connection, player, why, removal="erase", seen_at=0, owns_name=False, **texts, **unset)
    _forget_core_rows(connection, player)
    opponents.forget(connection, player)


def close_table(connection: Connection, hooks: Hooks, code: str) -> None:
    """A `Conflict` means that a move came first."""
    rows = events.load(connection, code)
    before = read_rows(None, [logged[1:] for logged in rows]) if rows else None
    if before is None or before.stage == "closed":
        raise Refusal(Code.UNKNOWN_CODE, f"No table {quoted(code)} is open.")
    decision = decide(before, Close(), moderation.uptime_now(connection), _WORLD)
    for viewer in seats.viewers(connection, code):
        people.change(connection, viewer)
    write = write_for(before, decision, rows[-1][0] + 1, hooks, snapshot=True)
    events.append_from_outside(connection, write)


def left_unfinished(connection: Connection, since: float) -> Sequence[int]:
    """Marked players on whom nobody has worked since then, by the store's wall clock."""
    is_left = (players.c.removal > "", func.coalesce(players.c.touched_at, 0) < since)
    return connection.scalars(select(players.c.id).where(*is_left).limit(10)).all()


async def finish(database: Database, hooks: Hooks, player: int) -> None:
    while True:
        with contextlib.suppress(Conflict):  # a server has just written to the same table
            if (done := await database.run(_work_a_slice, hooks, player)) is not None:
                break
        await asyncio.sleep(PAUSE_SECONDS)
    if done == "erase":
        await database.scrub()
    await database.run(_unmark, player, done)


def _unmark(connection: Connection, player: int, done: str) -> None:
    connection.execute(
        update(players).where(players.c.id == player, players.c.removal == done).values(removal=None)
    )


def _work_a_slice(connection: Connection, hooks: Hooks, player: int) -> str | None:
    """Once all is done, gives what that was."""
    removal: str = connection.scalar(select(players.c.removal).where(players.c.id == player)) or ""
    until = time.monotonic() + SLICE_SECONDS
    if removal == "ban":  # first, or the end of a game could have a tournament pair them again
        for on_ban in hooks.banned:
            on_ban(connection, player, True)
    while removal and (row := seats.any_table(connection, player, only_open=removal == "ban")):
        if removal == "ban":
            _leave(connection, hooks, row, erases=False)
        else:
            _erase_at(connection, hooks, row)
        if time.monotonic() > until:
            people.change(connection, player)
            return None
    if removal == "erase":
        for forget in (_forget_core_rows, opponents.forget, game_counts.forget, *hooks.erased):
            forget(connection, player)
    people.change(connection, player)
    return removal


def _erase_at(connection: Connection, hooks: Hooks, row: Any) -> None:
    """One step at one table. Its row in `seats` goes last."""
    name, at_table = games.c[f"name{row.seat}"], games.c.code == row.code
    if row.status != "left":
        _leave(connection, hooks, row, erases=True)
    elif row.opponent is None:  # nobody else has anything there
        some = select(games.c.number).where(at_table).limit(20 * _GAMES_AT_ONCE)
        if not connection.execute(delete(games).where(at_table, games.c.number.in_(some))).rowcount:
            for viewer in seats.viewers(connection, row.code):
                moderation.dismiss(connection, viewer, RECONNECT, table_code=None)
            connection.execute(delete(tables).where(tables.c.code == row.code))
    elif numbers := connection.scalars(
        select(games.c.number).where(at_table, name != DELETED_NAME).limit(_GAMES_AT_ONCE)
    ).all():
        for number in numbers:
            _rename_in_game(connection, results.find_game(connection, code=row.code, number=number), row.seat)
    else:
        _leave(connection, hooks, row, erases=True)
        seats.forget(connection, row.code, row.seat)


def _rename_in_game(connection: Connection, game: Any, seat: int) -> None:
    renamed = {f"name{seat}": DELETED_NAME, f"player{seat}": None}
    try:
        record, cards = record_of(connection, game)
    except Refusal:  # it is only in a log that nothing here can read, and goes with that
        game_counts.forget_at(connection, [game.code])
        connection.execute(delete(games).where(games.c.code == game.code, games.c.number == game.number))
        return
    named = {
        side: replace(who, name=DELETED_NAME) if who.seat == seat else who
        for side, who in record.players.items()
    }
    store_record(connection, game, replace(record, players=named), cards, **renamed)


def _leave(connection: Connection, hooks: Hooks, row: Any, erases: bool) -> None:
    """Gives the seat up. Where it `erases`, a snapshot without the player replaces the log."""
    seats.mark_left(connection, row.code, row.seat)
    rows = events.load(connection, row.code)
    if not rows:  # the log has gone with time
        connection.execute(update(tables).where(tables.c.code == row.code).values(names=""))
        return
    try:
        before = read_rows(None, [logged[1:] for logged in rows])
    except Refusal:
        before = read_without_game(None, [logged[1:] for logged in rows])
    table, seat = _anonymous(before, row.seat) if erases else before, before.seats[row.seat]
    if seat.person and not seat.left and has_its_game(before):
        leaving = FromSeat(seat.person.id, seat.person.epoch, Leave())
        now = moderation.uptime_now(connection)
        decision = decide(table, leaving, now, _WORLD)
        for read_ratings in hooks.seat_ratings if decision.finished and is_rated(table) else ():
            (shown,) = read_ratings(connection, [(decision.table, decision.finished)])
            decision = Decision(decide(decision.table, shown, now, _WORLD).table, decision.events)
    else:  # without its game, nothing can be resigned
        decision = Decision(
            replace(table, seats=put(table.seats, row.seat, replace(table.seats[row.seat], left=True)))
        )
    position = rows[-1][0] + 1
    write = write_for(before, decision, position, hooks, snapshot=True)
    events.append_from_outside(connection, write)
    if erases and row.status == "left":  # by now each game has its own record
        events.blank_rows(connection, row.code, before=position)
    for viewer in seats.viewers(connection, row.code):
        people.change(connection, viewer)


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

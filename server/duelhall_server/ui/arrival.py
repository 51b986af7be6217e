"""`hello`: who the player is, and putting them back where they were."""

import contextlib
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.hall.calls import table_address
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player, Quota
from duelhall_server.table.seeks import is_seeking
from duelhall_server.table.state import Table
from duelhall_server.ui import router
from duelhall_server.ui.agenda import answer_summons, read_waiting, stay_on_page
from duelhall_server.ui.place import HOME, Place, watch_address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.requests import Hello, Start


class Arrival(Struct, frozen=True):
    """A `hello` with a `start`, for the feature that starts games."""

    start: Start
    table: Table | None  # that the last connection was looking at, from a seat


async def sign_in(hall: Hall, hello: Hello, address: str, quota: Quota) -> tuple[Player, Any]:
    """The player, and their row in the store."""
    token, row = hello.token or "", await hall.players.find(hello.token)
    for admit in hall.hooks.admits:
        admit(hall.settings, row)
    if row is None:
        if hello.login or (token and hello.name is None):
            quota.spend("wrong codes")
            raise Refusal(Code.BAD_NAME, "This server does not know that key.")
        token, row = await hall.players.register(hello, address, quota)
    else:
        hall.players.check_may_connect(row.id, row.banned, quota)
        quota.charge("reconnections")
        if hello.start and not hello.start.take_over:
            _check_own_table(await _seated_at(hall, row), hello.start, hall)
        row = await hall.players.come_back(token, hello, address)
    return hall.players.player_for(row, token, quota, hello.entropy), row


async def _seated_at(hall: Hall, row: Any) -> Table | None:
    """The table that the player was looking at, if they have a seat there."""
    try:
        table = await hall.tables.ask(row.table_code) if row.table_code else None
    except Refusal as refusal:
        if refusal.code not in (Code.UNKNOWN_CODE, Code.UNKNOWN_GAME):
            raise
        return None
    return table if table and table.seat_held_by(row.id) is not None else None


def _check_own_table(table: Table | None, start: Start, hall: Hall) -> None:
    """A second terminal is likelier to want the free seat than to throw the first terminal out."""
    if table is None or table.stage != "waiting" or table.full or is_seeking(table):
        return
    host = table.seats[0]
    present = not host.away and host.person is not None and host.person.node in hall.clock.live_nodes
    if present or (start.mode == "join" and read_invitation(start.code or "")[1] == table.code):
        reason = f"{host.name} is already waiting for a game of {table.spec.variant.title}."
        raise Refusal(Code.OWN_TABLE, reason, table=table.code)


async def take_place(session: Session, row: Any, hello: Hello | None) -> Refusal | None:
    """Brings the player to a table or a page. Gives the reason if `hello` could not be followed."""
    hall, player = session.hall, session.player
    table = await _seated_at(hall, row)
    stored = msgspec.json.decode(row.place or "{}", type=Place)
    session.stored, session.place = (row.table_code, stored), Place(step=stored.step)
    if table and (seat := table.seat_held_by(row.id)) is not None:
        player.last_id = max(player.last_id, table.last_ids[seat])
        if stored.prompt and stored.prompt.takes_one_line and table.last_ids[seat] > stored.prompt.id:
            stored = replace(stored, prompt=None)  # it was answered just before a crash
    problem = None
    try:
        if hello and hello.start:
            await _start(session, table, hello.start, stored)
        else:
            await _restore(session, table, row.table_code, stored, hello)
        if hello and hello.address and not hello.start:
            if is_elsewhere := hello.address != _address_of(session):
                await router.open_address(session, hello.address)
            if row.touched_at and (is_elsewhere or hello.whole_chat):  # more than a broken connection
                await stay_on_page(session)
    except Refusal as refusal:
        if refusal.code == Code.UNAVAILABLE or (refusal.code in RETRIED and not (hello and hello.start)):
            raise
        problem = refusal if hello and (hello.start or hello.address) else None
        if problem is None and refusal.code == Code.UNKNOWN_GAME:
            session.tell(refusal.reason)
        if player.live is None and table and await _seated_at(hall, row):
            await _arrive(session, Arrival(Start(), table))
    if row.touched_at:  # nothing waits for a newcomer
        if session.screen is None or not session.screen.lists_calls:
            await read_waiting(session)
        with contextlib.suppress(Refusal):  # the call is answered again at its next change
            await answer_summons(session)
    await router.settle(session)
    return problem


def _address_of(session: Session) -> str:
    live, at = session.player.live, watch_address if session.player.seat is None else table_address
    return session.place.page or (at(live.code) if live else HOME)


async def _restore(
    session: Session, table: Table | None, code: str | None, stored: Place, hello: Hello | None
) -> None:
    seating, player = session.hall.seating, session.player
    if table is not None:
        after = hello.after if hello else None
        heard = (after.n if after.code == table.code else 0) if after else None
        await seating.resume(player, table.code, heard, whole_chat=bool(hello and hello.whole_chat))
        session.place = replace(session.place, prompt=stored.prompt)
    else:
        seating.look_away(player)
        session.close_page()
        if code is not None:
            await seating.watch(player, code)
    if stored.page:
        await router.go(session, stored.page)


async def _start(session: Session, table: Table | None, start: Start, stored: Place) -> None:
    if table and (start.take_over or read_invitation(start.code or "")[1] == table.code):
        await session.hall.seating.resume(session.player, table.code, whole_chat=True)
        session.place = replace(session.place, prompt=stored.prompt)
    else:
        await _arrive(session, Arrival(start, table))


async def _arrive(session: Session, arrival: Arrival) -> None:
    await router.carry_out(session, await session.features.handlers[Arrival](session, arrival))

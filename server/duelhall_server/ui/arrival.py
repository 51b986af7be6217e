"""`hello`: who the player is, and putting them back where they were."""

from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.hall.challenges import KEPT_SECONDS, OPEN_SECONDS
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.kinds import has_standing_seek, is_seeking
from duelhall_server.hall.player import Player, Quota
from duelhall_server.kit.sparring import find_bot
from duelhall_server.table.state import Table
from duelhall_server.ui import router
from duelhall_server.ui.challenge_news import tell_of_challenges
from duelhall_server.ui.other_tables import answer_call
from duelhall_server.ui.pages.resume import resume_address
from duelhall_server.ui.place import HOME, Place, table_address, watch_address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, as_texts, check_fixed_options, next_step, spec_for
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.requests import Hello, Start


async def sign_in(hall: Hall, hello: Hello, address: str, quota: Quota) -> tuple[Player, Any]:
    """The player, and their row in the store."""
    token, row = hello.token or "", await hall.players.find(hello.token)
    if row is None:
        if token and hello.name is None:
            quota.spend("wrong codes")
            raise Refusal(Code.BAD_NAME, "This server does not know that key.")
        token, row = await hall.players.register(hello.name, address, quota)
    else:
        hall.players.check_may_connect(row, quota)
        if hello.start and not hello.start.take_over:
            _check_own_table(await _seated_at(hall, row), hello.start, hall)
        row = await hall.players.come_back(row, address, hello.attempt)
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
    present = not host.away and host.person is not None and host.person.node in hall.cluster.live_nodes
    if present or (start.mode == "join" and read_invitation(start.code or "")[1] == table.code):
        reason = f"{host.name} is already waiting for a game of {load_game(table.spec.game).title}."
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
        if hello and hello.address and not hello.start and hello.address != _address_of(session):
            await router.open_address(session, hello.address)
        if not (hello and hello.start) and row.touched_at:
            await answer_call(session)
    except Refusal as refusal:
        if refusal.code == Code.UNAVAILABLE or (refusal.code in RETRIED and not (hello and hello.start)):
            raise
        problem = refusal if hello and (hello.start or hello.address) else None
        if problem is None and refusal.code == Code.UNKNOWN_GAME:
            session.tell(refusal.reason)
        if player.live is None and table and await _seated_at(hall, row):
            await _offer_to_resume(session, table, Wish())
    await router.settle(session)
    if row.alerted_at and hall.clock.store_wall_time < row.alerted_at + OPEN_SECONDS + KEPT_SECONDS:
        await tell_of_challenges(session)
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
        if not session.draws_pages:
            return
    else:
        seating.look_away(player)
        session.close_page()
        if code is not None:
            await seating.watch(player, code)
    if stored.page:
        await router.go(session, stored.page)


async def _start(session: Session, table: Table | None, start: Start, stored: Place) -> None:
    seating, player = session.hall.seating, session.player
    wish = await _checked_wish(session, start)
    if table and (start.take_over or wish.code == table.code):
        await seating.resume(player, table.code, whole_chat=True)
        session.place = replace(session.place, prompt=stored.prompt)
    elif table and _is_worth_resuming(table, wish):
        await _offer_to_resume(session, table, wish)
    else:
        if table and has_standing_seek(table):
            await seating.stay_away(player, table.code, on_purpose=True)
        elif table:
            await seating.give_up(player, table.code, only_between_games=True)
        await router.carry_out(session, next_step(wish))


async def _offer_to_resume(session: Session, table: Table, wish: Wish) -> None:
    await session.hall.seating.stay_away(session.player, table.code, on_purpose=False)
    await router.go(session, resume_address(table.code, wish))


async def _checked_wish(session: Session, start: Start) -> Wish:
    """Refuses a wish that cannot come true, before anything is given up for it."""
    seating, player = session.hall.seating, session.player
    game = find_game(start.game).name if start.game else None
    wish = Wish("invite" if start.mode == "duo" else start.mode, game, options=as_texts(start.options))
    if game:
        spec_for(session, wish)
    check_fixed_options(wish)
    if start.code and (report := await session.hall.tournaments.find(start.code, player.quota)):
        return replace(wish, code=report.tournament.code)
    table = await seating.find(player, start.code) if start.code else None
    if table and start.mode == "join" and table.seat_held_by(player.person.id) is None:
        await seating.check_may_sit(player, table)
    return replace(wish, bot=find_bot(start.bot) if start.bot else None, code=table.code if table else None)


def _is_worth_resuming(table: Table, wish: Wish) -> bool:
    has_company = not table.bot and not any(seat.left for seat in table.seats)
    is_due = table.spec.binding and table.stage == "waiting"
    return table.in_game or is_due or (wish.mode is None and has_company and not is_seeking(table))

"""`hello`: who the player is, and putting them back where they were."""

import hmac
import secrets
import time
from typing import Any

import msgspec

from duelhall_server.games.registry import load_game
from duelhall_server.lobby import desk, opening, sitting
from duelhall_server.lobby.screen import HOME, go_home
from duelhall_server.net.node import Node
from duelhall_server.net.visitor import Place, Visitor, Wish
from duelhall_server.net.wire import Wire
from duelhall_server.store import people
from duelhall_server.table.inputs import Leave
from duelhall_server.table.names import check_name
from duelhall_server.table.state import Person, Table
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.replies import TOKEN_PREFIX
from duelhall_shared.requests import Hello, Start


def same_secret(given: str | None, wanted: str) -> bool:
    return hmac.compare_digest((given or "").encode(), wanted.encode())


def check_password(node: Node, address: str, given: str | None) -> None:
    if node.settings.password:
        node.limits.check(address, "wrong codes")
        if not same_secret(given, node.settings.password):
            node.limits.spend(address, "wrong codes")
            raise Refusal(
                Code.BAD_PASSWORD, "That is not the password." if given else "This server has a password."
            )


async def sign_in(node: Node, wire: Wire, hello: Hello, address: str, base: str) -> tuple[Visitor, Any]:
    """The visitor, and their row in the store."""
    check_password(node, address, hello.password)
    token, run = hello.token or "", node.database.run
    row = await run(people.find, token) if token else None
    if row is None:
        if token and hello.name is None:
            node.limits.spend(address, "wrong codes")
            raise Refusal(Code.BAD_NAME, "This server does not know that key.")
        name = check_name(hello.name, node.settings.name_length)
        node.limits.spend(address, "new players")
        token = TOKEN_PREFIX + secrets.token_urlsafe(24)
        row = await run(people.register, token, name, address, time.time())
    elif row.banned:
        raise Refusal(Code.BANNED, "The host has banned you from this server.")
    else:
        if hello.start and not hello.start.take_over:
            _check_own_table(await _open_table(node, row), hello.start, node)
        row = await run(people.come_back, row.id, address, time.time())
    decks = msgspec.json.decode(row.decks, type=dict[str, str])
    person = Person(row.id, row.name, row.epoch, node.id, hello.entropy, decks)
    visitor = Visitor(node, wire, person, token, address, hello.base or base)
    visitor.is_owner = bool(node.reach.owner_key) and same_secret(hello.owner_key, node.reach.owner_key)
    visitor.last_id = row.last_id
    return visitor, row


async def _open_table(node: Node, row: Any) -> Table | None:
    if row.table_code is None:
        return None
    table = (await node.table(row.table_code).ask()).table
    return table if table.seat_held_by(row.id) is not None else None


def _check_own_table(table: Table | None, start: Start, node: Node) -> None:
    """A second terminal is likelier to want the free seat than to throw the first terminal out."""
    if table is None or table.stage != "waiting" or table.quick:
        return
    host = table.seats[0]
    present = not host.away and host.person is not None and host.person.node in node.clock.live_nodes
    if present or (start.mode == "join" and read_invitation(start.code or "")[1] == table.code):
        title = load_game(table.game).title
        reason = f"{host.name} is already waiting for a game of {title}."
        raise Refusal(Code.OWN_TABLE, reason, table=table.code)


async def take_place(visitor: Visitor, row: Any, hello: Hello | None) -> Refusal | None:
    """Seats the visitor or draws their menu. Gives the reason if `hello.start` could not be followed."""
    table = await _open_table(visitor.node, row)
    seat = table.seat_held_by(row.id) if table else None
    if table and seat is not None:
        visitor.last_id = max(visitor.last_id, table.last_ids[seat])
    stored = msgspec.json.decode(row.place or "{}", type=Place)
    problem = None
    try:
        if hello and hello.start:
            await _start(visitor, table, hello.start)
        elif table:
            after = hello.after if hello else None
            heard = (after.n if after.code == table.code else 0) if after else None
            await sitting.come_back(visitor, table.code, heard, whole_chat=bool(hello and hello.whole_chat))
        else:
            if stored.watching:
                await sitting.watch(visitor, stored.watching)
            visitor.place = stored if stored.screen != "resume" else Place(HOME)
        await desk.draw_screen(visitor)
    except Refusal as refusal:
        if refusal.code == Code.UNAVAILABLE:
            raise
        problem = refusal if hello and hello.start else None
        go_home(visitor)
        if table and visitor.live is None and await _open_table(visitor.node, row):
            visitor.place = Place("resume", subject=table.code)
        await desk.draw_screen(visitor)
    if visitor.seat is None and visitor.place not in (stored, Place(HOME) if not row.place else None):
        await desk.store_place(visitor, None)
    return problem


async def _start(visitor: Visitor, table: Table | None, start: Start) -> None:
    wanted = await opening.checked_wish(
        visitor, Wish(start.mode, start.game, start.bot, start.code, start.options)
    )
    if table and (start.take_over or wanted.code == table.code):
        return await sitting.come_back(visitor, table.code, whole_chat=True)
    visitor.place = Place(HOME, wanted)
    if table and _worth_resuming(table, wanted):
        visitor.place = Place("resume", wanted, table.code)
        return None
    if table:
        await visitor.node.table(table.code).ask(Leave(visitor.person.id, visitor.person.epoch, None, True))
    return await opening.follow_wish(visitor, None)


def _worth_resuming(table: Table, wanted: Wish) -> bool:
    if table.in_game:
        return True
    has_company = not table.bot and not any(seat.left for seat in table.seats)
    return wanted.mode is None and has_company and not table.seeking

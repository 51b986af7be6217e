"""Getting a player to a table: opening one, joining, watching, coming back, and quick matches."""

import asyncio
import contextlib
import secrets
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import Level
from duelhall_server.net import botturns
from duelhall_server.net.live import LiveTable
from duelhall_server.net.visitor import Visitor
from duelhall_server.net.writes import write_for
from duelhall_server.store import directory, people
from duelhall_server.store.database import Conflict, StoreError, Superseded
from duelhall_server.table.inputs import Arrive, Leave, Sit
from duelhall_server.table.machine import decide
from duelhall_server.table.seating import MID_GAME, open_table, superseded
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import CODE_ALPHABET, CODE_LENGTH, is_code, read_invitation
from duelhall_shared.text import quoted


def check_not_playing(visitor: Visitor) -> None:
    table = visitor.table
    # Among several nodes the cache may be behind; `leave` asks the log.
    if table and visitor.seat is not None and table.in_game and not visitor.node.clustered:
        raise Refusal(Code.NOT_ALLOWED, MID_GAME)


async def leave(visitor: Visitor, only_waiting: bool = False) -> None:
    if visitor.live is not None and visitor.seat is not None:
        person = visitor.person
        leaving = Leave(person.id, person.epoch, None, only_between_games=True, only_waiting=only_waiting)
        await visitor.live.ask(leaving, visitor)
    visitor.detach()


async def open_new(
    visitor: Visitor,
    game: Game[Any],
    options: Mapping[str, object],
    request_id: int | None,
    bot: Level | None = None,
    quick: bool = False,
) -> None:
    node = visitor.node
    check_not_playing(visitor)

    def draft() -> Table:
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        opener = Sit(visitor.person, request_id)
        return open_table(code, game, options, opener, node.clock.now(), node.world, bot=bot, quick=quick)

    table = draft()  # first, so that a bad option costs nobody their old table
    node.limits.spend(visitor.address, "new tables")
    await leave(visitor)
    while True:
        committed: asyncio.Future[StoreError | None] = asyncio.get_running_loop().create_future()
        node.committer.append(write_for(None, table, 0), committed.set_result)
        failure = await asyncio.shield(committed)
        if failure is None:
            break
        if isinstance(failure, Superseded):
            raise superseded()
        if not isinstance(failure, Conflict):
            raise failure
        table = draft()  # that code was taken
    live = node.table(table.code)
    if live.table is None and live.stale:
        live.adopt(table, 0)
        live.stale = False
    visitor.attach(live, 0, 0, 0)
    live.submit(None)  # sets its timer
    if table.bot_due is not None:
        botturns.take_turn(live)


async def find_table(visitor: Visitor, invitation: str) -> Table:
    limits, code = visitor.node.limits, read_invitation(invitation)[1]
    limits.check(visitor.address, "wrong codes")
    try:
        if not is_code(code):
            reason = f"There is no table {quoted(code)}: a code has {CODE_LENGTH} letters and digits."
            raise Refusal(Code.UNKNOWN_CODE, reason)
        return (await visitor.node.table(code).ask()).table
    except Refusal as refusal:
        if refusal.code == Code.UNKNOWN_CODE:
            limits.spend(visitor.address, "wrong codes")
        raise


async def check_may_sit(visitor: Visitor, table: Table) -> None:
    """So that a refusal comes before the old table is left."""
    node, host = visitor.node, table.seats[0].person
    decide(table, Sit(visitor.person), node.clock.now(), node.world)
    assert host is not None
    if await node.database.run(people.are_blocked, visitor.person.id, host.id):
        raise Refusal(Code.NOT_ALLOWED, "One of you has blocked the other. /unblock lifts your own blocks.")


async def join(visitor: Visitor, invitation: str, request_id: int | None) -> None:
    table = await find_table(visitor, invitation)
    if table.seat_held_by(visitor.person.id) is not None and table.stage != "waiting":
        await come_back(visitor, table.code)
        return
    check_not_playing(visitor)
    await check_may_sit(visitor, table)
    await leave(visitor)
    await _sit(visitor, table.code, request_id)


async def _sit(visitor: Visitor, code: str, request_id: int | None) -> None:
    table = (await visitor.node.table(code).ask(Sit(visitor.person, request_id))).table
    await _view(visitor, table, 1, table.heard[1], 0)


async def watch(visitor: Visitor, invitation: str) -> None:
    table = await find_table(visitor, invitation)
    if table.seat_held_by(visitor.person.id) is not None:
        raise Refusal(Code.NOT_ALLOWED, "You sit at that table yourself.")
    await leave(visitor)
    await _view(visitor, table, None, table.said, table.said)
    visitor.place = replace(visitor.place, watching=table.code)


async def come_back(visitor: Visitor, code: str, heard: int | None = None, whole_chat: bool = False) -> None:
    """`heard` is the client's own word on what it has seen. Without it, the seat's memory serves."""
    table = (await visitor.node.table(code).ask(Arrive(visitor.person))).table
    seat = table.seat_held_by(visitor.person.id)
    assert seat is not None
    visitor.last_id = max(visitor.last_id, table.last_ids[seat])
    if heard is not None:
        live = await _view(visitor, table, seat, heard, heard)
    else:
        live = await _view(visitor, table, seat, table.said, 0 if whole_chat else table.heard[seat])
    if table.bot_due is not None:
        botturns.take_turn(live)


async def _view(visitor: Visitor, table: Table, seat: int | None, heard: int, chat_heard: int) -> LiveTable:
    live = visitor.node.table(table.code)
    visitor.attach(live, seat, heard, chat_heard)
    if live.table is None:
        await live.ask(None, visitor)
    return live


async def seek(visitor: Visitor, game: Game[Any], request_id: int | None) -> None:
    """The queue is the set of waiting quick tables, so the log decides every pairing."""
    table = visitor.table
    if table and visitor.seat is not None and table.seeking and table.game == game.name:
        return None
    await leave(visitor)
    for code in await _seekers(visitor, game.name, None):
        with contextlib.suppress(Refusal):
            return await _sit(visitor, code, request_id)
    await open_new(visitor, game, {}, request_id, quick=True)


async def has_older_seeker(visitor: Visitor) -> bool:
    """Two who came at the same instant each opened a table. The later one then moves."""
    table = visitor.table
    return table is not None and table.seeking and bool(await _seekers(visitor, table.game, table.code))


async def _seekers(visitor: Visitor, game: str, own: str | None) -> list[str]:
    node = visitor.node
    return await node.database.run(directory.seekers, game, visitor.person.id, node.clock.live_nodes, own)

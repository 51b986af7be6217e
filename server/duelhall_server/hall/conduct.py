"""What players can do about each other: blocks and reports."""

import time
from collections.abc import Collection

from duelhall_server.hall.challenges import Challenges
from duelhall_server.hall.player import Player
from duelhall_server.hall.tables import Tables
from duelhall_server.logs import log
from duelhall_server.store import people, seats
from duelhall_server.store.database import Database
from duelhall_server.table.commands import Block
from duelhall_server.table.state import Person, Table
from duelhall_shared.errors import RETRIED, Code, Refusal

REPORTED_CHAT = 30
MOST_BLOCKS = 1000


class Conduct:
    def __init__(self, tables: Tables, database: Database, challenges: Challenges) -> None:
        self._challenges = challenges
        self._tables = tables
        self._database = database

    async def block(self, player: Player) -> Person:
        _, opponent = await self._opponent(player, "/block")
        await self.block_player(player, opponent.id)
        return opponent

    async def block_player(self, player: Player, other: int) -> None:
        if other == player.person.id:
            raise Refusal(Code.NOT_ALLOWED, "You cannot block yourself.")
        if len(await self.blocked(player)) >= MOST_BLOCKS:
            raise Refusal(
                Code.NOT_ALLOWED, f"The limit is {MOST_BLOCKS} blocks. /me lists them, to lift one."
            )
        await self._database.run(people.block, player.person.id, other)
        await self._challenges.end_between(player, other)
        await self._tell_tables(player, {other}, Block(True))

    async def blocked(self, player: Player) -> dict[int, str]:
        return await self._database.read(people.blocked_by, player.person.id)

    async def unblock(self, player: Player, only: int | None = None) -> int:
        """The tables first: if that fails, asking again still knows whom it is about."""
        blocked = {other for other in await self.blocked(player) if only in (None, other)}
        if not blocked:
            return 0
        await self._tell_tables(player, blocked, Block(False))
        return await self._database.run(people.unblock, player.person.id, only)

    async def report(self, player: Player, reason: str) -> Person:
        table, opponent = await self._opponent(player, "/report")
        player.quota.spend("chat")
        chat = table.talk.chat
        await self._database.run(
            people.report,
            code=table.code,
            reporter=player.person.id,
            said=chat[-1].n if chat else 0,
            reported=opponent.id,
            at=time.time(),
            reason=reason,
            chat="\n".join(f"{said.by}: {said.text}" for said in chat[-REPORTED_CHAT:]),
        )
        log.info("report", table=table.code, reporter=player.person.id)
        return opponent

    async def _opponent(self, player: Player, command: str) -> tuple[Table, Person]:
        """The person opposite, or else the last one that the player sat with."""
        table = player.table if player.seat is not None else None
        if table is None or not all(seat.person for seat in table.seats):
            code = player.last_duo or await self._database.read(seats.last_duo, player.person.id)
            table = await self._tables.ask(code) if code else None
        for seat in table.seats if table else ():
            if table and seat.person and seat.person.id != player.person.id:
                return table, seat.person
        raise Refusal(Code.NOT_ALLOWED, f"{command} needs a person opposite you, now or earlier.")

    async def _tell_tables(self, player: Player, opponents: Collection[int], block: Block) -> None:
        for row in await self._database.read(seats.open_tables, player.person.id):
            if row.opponent in opponents:
                try:
                    await self._tables.live(row.code).ask(player.from_seat(block), player.client)
                except Refusal as refusal:  # unless the store failed, the table has just closed
                    if refusal.code in RETRIED:
                        raise
